package rule

import (
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/check/policy"
	"ctxjournal/internal/check/resolve"
	"ctxjournal/internal/check/snapshot"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/report"
	"ctxjournal/internal/text"
)

var anchorMissing = Rule{
	Name:        report.AnchorMissing,
	Summary:     "A link names a heading that its file lacks",
	Remedy:      "Link to a heading that the file has.",
	Details:     "It is an error if the Markdown file once had the heading, and a warning otherwise. A link to a folder means its README.",
	Destination: checkAnchor,
}

func checkAnchor(p *Pass, link resolve.Route, file string) {
	d := p.Doc
	written := link.Anchor.In(d.Content)
	anchor := strings.TrimPrefix(strings.ToLower(mention.Decode(written)), "user-content-")
	if !namesHeading(anchor) {
		return
	}
	file = pageShownFor(p.Now, file)
	if !markdown.IsFile(file) {
		return
	}
	content, readable := p.Now.Text(file)
	holds := func(content string) bool { return d.OutlineOf(content).Has(anchor) }
	r := d.Part(link.Mention, link.Anchor, file)
	if !readable || holds(content) || !p.History.LostSince(p.Base, r, holds, file) {
		return
	}
	whole := d.Part(link.Mention, markdown.Span{Start: link.Start, End: link.Anchor.End}, file)
	f := report.Finding{Rule: report.AnchorMissing, Severity: report.Warning, Target: whole.Written(), Message: file + " has no heading #" + written}
	if like := d.OutlineOf(content).Like(anchor); like != "" {
		f.Message, f.Candidates = f.Message+"; GitHub spells it #"+like, []string{file + "#" + like}
		p.report(policy.Candidate{Route: whole, Resembles: like}, f)
		return
	}
	lost, proven := p.History.FindLoss(r, file, func(content string) bool { return d.OutlineOf(content).Like(anchor) != "" })
	if proven {
		f.Severity, f.Commit, f.Message = report.Error, lost.Commit, f.Message+since(lost.Commit)
		before := d.OutlineOf(lost.Before)
		renamed := retitled(before.Headings, d.OutlineOf(lost.After).Headings, before.Like(anchor))
		if renamed != "" && d.OutlineOf(content).Has(renamed) {
			f.Message, f.Candidates = f.Message+"; #"+renamed+" took its place", []string{file + "#" + renamed}
		}
	}
	p.report(policy.Candidate{Route: whole, Proven: proven}, f)
}

// pageShownFor returns the file that a link to a path shows: for a folder, that is its README.
func pageShownFor(now *snapshot.Snapshot, name string) string {
	for _, child := range now.Children(name) {
		base := path.Base(child)
		if markdown.IsFile(base) && strings.EqualFold(strings.TrimSuffix(base, path.Ext(base)), "readme") {
			actual, _ := now.Locate(child)
			return actual
		}
	}
	return name
}

// otherAnchor is one that names a line, a footnote or some text to search for.
var otherAnchor = text.Pattern(`^l\d+(?:$|[-c])|^fn(?:ref)?-|:~:`)

// namesHeading rules out the anchors that a host gives every file, and placeholders.
func namesHeading(anchor string) bool {
	return !slices.Contains([]string{"", "top", "readme"}, anchor) && mention.PlaceholderAt(anchor) < 0 && !otherAnchor().MatchString(anchor)
}

// retitled returns the new heading that stands where a lost one stood, between the same two others.
func retitled(before, after []string, lost string) string {
	before, after = slices.Concat([]string{"^"}, before, []string{"$"}), slices.Concat([]string{"^"}, after, []string{"$"})
	i := slices.Index(before, lost)
	if i < 0 {
		return ""
	}
	j := slices.Index(after, before[i-1]) + 1
	sameNeighbours := j > 0 && j+1 < len(after) && after[j+1] == before[i+1]
	if !sameNeighbours || slices.Contains(before, after[j]) {
		return ""
	}
	return after[j]
}

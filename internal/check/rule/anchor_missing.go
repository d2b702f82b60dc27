package rule

import (
	"slices"
	"strings"

	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/check/policy"
	"ctxjournal/internal/check/resolve"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/report"
	"ctxjournal/internal/text"
)

var anchorMissing = Rule{
	Name:        report.AnchorMissing,
	Summary:     "A link names a heading that its file lacks",
	Remedy:      "Link to a heading that the file has.",
	Details:     "It is an error if the Markdown file once had the heading, and else a warning.",
	Destination: checkAnchor,
}

func checkAnchor(p *Pass, link resolve.Route, file string) {
	d := p.Doc
	written := link.Anchor.In(d.Content)
	anchor := strings.TrimPrefix(strings.ToLower(mention.Decode(written)), "user-content-")
	if !markdown.IsFile(file) || !namesHeading(anchor) {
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
	lost, proven := p.History.FindLoss(r, file, holds)
	if proven {
		f.Severity, f.Commit, f.Message = report.Error, lost.Commit, f.Message+since(lost.Commit)
		renamed := retitled(d.OutlineOf(lost.Before).Headings, d.OutlineOf(lost.After).Headings, anchor)
		if renamed != "" && d.OutlineOf(content).Has(renamed) {
			f.Message, f.Candidates = f.Message+"; #"+renamed+" took its place", []string{file + "#" + renamed}
		}
	}
	p.report(policy.Candidate{Route: whole, Proven: proven}, f)
}

var lineAnchor = text.Pattern(`^l\d`)

// namesHeading rules out the anchors that a host gives every file, and placeholders.
func namesHeading(anchor string) bool {
	return !slices.Contains([]string{"", "top", "readme"}, anchor) && mention.PlaceholderAt(anchor) < 0 && !lineAnchor().MatchString(anchor)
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

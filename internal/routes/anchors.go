package routes

import (
	"slices"
	"strings"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/report"
	"ctxjournal/internal/text"
)

// outline is the anchors of one version of a Markdown file.
type outline struct{ headings, named []string }

func outlineOf(content string) outline {
	headings, named := markdown.Anchors(content)
	return outline{headings, named}
}

// has allows for the ways in which renderers differ: in the hyphens that punctuation and emoji leave behind.
func (o outline) has(anchor string) bool {
	same := func(other string) bool { return looseAnchor(other) == looseAnchor(anchor) }
	return slices.Contains(o.headings, anchor) || slices.Contains(o.named, anchor) || slices.ContainsFunc(o.headings, same)
}

func looseAnchor(anchor string) string {
	return strings.NewReplacer("-", "", "_", "", ".", "", "\ufe0f", "").Replace(anchor)
}

var lineAnchor = text.Pattern(`^l\d+`)

// judgeAnchor checks that the Markdown file which a link leads to has the heading that it names.
func (c *checker) judgeAnchor(d *document, m *mention, file string) {
	anchor := strings.TrimPrefix(strings.ToLower(decode(m.anchor.In(d.content))), "user-content-")
	if anchor == "" || anchor == "top" || anchor == "readme" || !isMarkdown(file) || d.template != "" || placeholderAt(anchor) >= 0 {
		return
	}
	now, known := c.outlines[file]
	if !known {
		content, err := c.now.read(file)
		if err != nil {
			return
		}
		now = outlineOf(content)
		c.outlines[file] = now
	}
	holds := func(content string) bool { return outlineOf(content).has(anchor) }
	if now.has(anchor) || lineAnchor().MatchString(anchor) || matchesAny(c.Config.Ignore, file) || !c.isNewLoss(d, m.anchor, []string{file}, holds) {
		return
	}
	span := markdown.Span{Start: m.Start, End: m.anchor.End}
	f := report.Finding{Rule: report.AnchorMissing, Severity: report.Warning, Target: span.In(d.content)}
	f.Message = file + " has no heading #" + m.anchor.In(d.content)
	if lost, proven := c.findLoss(d, m.anchor, file, holds); proven {
		f.Commit, f.Message = lost.commit, f.Message+" since "+describeChange(lost.commit)
		if !m.in.dated {
			f.Severity = report.Error
		}
		if renamed := retitled(outlineOf(lost.before).headings, outlineOf(lost.after).headings, anchor); renamed != "" && now.has(renamed) {
			f.Message, f.Candidates = f.Message+"; #"+renamed+" took its place", []string{file + "#" + renamed}
		}
	}
	c.add(d, span, f, nil)
}

// retitled returns the new heading that stands where a lost one stood, between the same two others.
func retitled(before, after []string, lost string) string {
	before, after = slices.Concat([]string{"^"}, before, []string{"$"}), slices.Concat([]string{"^"}, after, []string{"$"})
	i := slices.Index(before, lost)
	if i < 0 {
		return ""
	}
	j := slices.Index(after, before[i-1]) + 1
	if j == 0 || j+1 >= len(after) || after[j+1] != before[i+1] || slices.Contains(before, after[j]) {
		return ""
	}
	return after[j]
}

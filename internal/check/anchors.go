package check

import (
	"slices"
	"strings"

	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/report"
	"ctxjournal/internal/text"
)

// outline is the anchors of one version of a Markdown file.
type outline struct {
	headings []string
	anchors  map[string]bool // in loose form
}

func (c *checker) outlineOf(content string) outline {
	o, known := c.outlines[content]
	if !known {
		headings, named := markdown.Anchors(content)
		o = outline{headings, map[string]bool{}}
		for _, anchor := range slices.Concat(headings, named) {
			o.anchors[looseAnchor(anchor)] = true
		}
		c.outlines[content] = o
	}
	return o
}

// has allows for the ways in which renderers differ: in the hyphens that punctuation and emoji leave behind.
func (o outline) has(anchor string) bool {
	return o.anchors[looseAnchor(anchor)]
}

func looseAnchor(anchor string) string {
	return strings.Join(strings.FieldsFunc(anchor, func(c rune) bool { return strings.ContainsRune("-_.\ufe0f", c) }), "")
}

var lineAnchor = text.Pattern(`^l\d+`)

// judgeAnchor checks that the Markdown file which a link leads to has the heading that it names.
func (c *checker) judgeAnchor(d *document, m *mention.Mention, file string) {
	anchor := strings.TrimPrefix(strings.ToLower(mention.Decode(m.Anchor.In(d.Content))), "user-content-")
	if anchor == "" || anchor == "top" || anchor == "readme" || !mention.IsMarkdown(file) || !d.isAboutThisProject() || mention.PlaceholderAt(anchor) >= 0 {
		return
	}
	content, readable := c.current(file)
	if !readable {
		return
	}
	now := c.outlineOf(content)
	holds := func(content string) bool { return c.outlineOf(content).has(anchor) }
	if now.has(anchor) || lineAnchor().MatchString(anchor) || matchesAny(c.Config.Ignore, file) || !c.isNewLoss(d, m.Anchor, []string{file}, holds) {
		return
	}
	span := markdown.Span{Start: m.Start, End: m.Anchor.End}
	f := report.Finding{Rule: report.AnchorMissing, Severity: report.Warning, Target: span.In(d.Content)}
	f.Message = file + " has no heading #" + m.Anchor.In(d.Content)
	if lost, proven := c.findLoss(d, m.Anchor, file, holds); proven {
		f.Commit, f.Message = lost.commit, f.Message+" since "+describeChange(lost.commit)
		if !m.Passage.Dated {
			f.Severity = report.Error
		}
		if renamed := retitled(c.outlineOf(lost.before).headings, c.outlineOf(lost.after).headings, anchor); renamed != "" && now.has(renamed) {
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

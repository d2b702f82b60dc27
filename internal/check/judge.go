package check

import (
	"slices"
	"strings"

	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/report"
)

// outcome is what came of judging a mention.
type outcome int

const (
	unknown outcome = iota // it names nothing, and may not be meant to
	sound
	reported
)

func (c *checker) judgeDocument(d *document) {
	c.unreadable(d)
	if reason := d.reasonToLimit(); reason != "" {
		c.passOver(d.name, reason)
	}
	c.judgeScopes(d)
	for _, m := range d.Mentions {
		if !d.IsIgnored(m.Span) {
			c.judgeNested(d, m)
		}
	}
	for _, call := range d.Commands {
		if !d.IsIgnored(call.Span) && d.isAboutThisProject() {
			c.judgeCommand(d, call)
		}
	}
}

// judgeNested judges a mention and then, where that settles nothing, the other ways to read its bytes.
func (c *checker) judgeNested(d *document, m *mention.Mention) outcome {
	result := c.judge(d, m)
	if result == reported || result == sound && m.Form != mention.AsLink {
		return result
	}
	settled := 0
	for _, inner := range m.Inner {
		if inner.Start >= settled && c.judgeNested(d, inner) != unknown {
			settled = inner.End
		}
	}
	return result
}

func (c *checker) judge(d *document, m *mention.Mention) outcome {
	if m.Path == "" {
		c.judgeAnchor(d, m, d.name)
		return sound
	}
	if d.IsRemote(m) {
		return unknown
	}
	r := c.resolve(d, m)
	// A bare name that some reading finds is fine: README.md and package.json are in many folders.
	if r.found != 0 && (r.found < 0 || r.isDeep() || r.IsAddress()) && c.judgeLost(r) {
		return reported
	}
	if r.found < 0 {
		return unknown
	}
	actual, _ := c.now.locate(r.readings[r.found].path)
	if c.now.untracked[actual] && c.judgeUntracked(r, r.readings[r.found]) {
		return reported
	}
	c.judgeAnchor(d, m, actual)
	c.judgeDirectory(r, actual)
	return sound
}

// judgeLost reports a route whose likeliest reading names nothing, if there is reason to.
func (c *checker) judgeLost(r route) bool {
	if !r.mayBePath() || c.isTitle(r.doc, r.Mention) || c.hangsFromFile(r) {
		return false
	}
	if v, proven := c.prove(r); proven {
		return c.accuse(r, v)
	}
	return r.found < 0 && r.doc.isAboutThisProject() && !r.Pattern && c.judgeMissing(r)
}

// mayBePath rules out what history could match by chance: a URL's path, a plain word, or a name in a code sample.
func (r route) mayBePath() bool {
	switch {
	case r.IsAddress():
		return true
	case strings.HasPrefix(r.Path, "/"):
		return r.Form != mention.AsSample && r.isDeep() && mention.HasExtension(r.name)
	case r.Form == mention.AsWord:
		return r.IsFolder() || mention.HasExtension(r.name) || r.isDeep()
	case r.Form == mention.AsSample || r.Form == mention.AsPrefix:
		return r.isDeep() || !r.Passage.Code
	}
	return true
}

// isExcused reports whether a setting names the route, as written or by any reading.
func (c *checker) isExcused(r route) bool {
	return len(c.Config.Ignore) > 0 && (matchesAny(c.Config.Ignore, r.name) ||
		slices.ContainsFunc(r.readings, func(one reading) bool { return matchesAny(c.Config.Ignore, one.path) }))
}

// add keeps a finding, with the splices that repair it.
func (c *checker) add(d *document, span markdown.Span, f report.Finding, fixes []splice) {
	f.File = d.name
	c.findings = append(c.findings, f.At(d.Content, span.Start, span.End))
	c.fixes[d] = append(c.fixes[d], fixes...)
}

package policy

import (
	"path"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/check/resolve"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/report"
)

// targetExceptions are for what a route names inside its file: a line or a heading.
var targetExceptions = []Exception{
	{
		ID:      "line-of-the-past",
		Why:     "A dated entry, a changelog or an account of past work gives line numbers as they were then.",
		Effect:  Silence,
		Rules:   []report.Rule{report.LineMissing},
		Applies: func(c *Candidate) bool { return c.Passage.Dated || c.Passage.Changelog || c.Passage.Story },
	},
	{
		ID:     "line-example",
		Why:    "A line number in an example, or in a code block of a skill or a prompt, only shows how to cite a line.",
		Effect: Silence,
		Rules:  []report.Rule{report.LineMissing},
		Applies: func(c *Candidate) bool {
			return c.words().onlyShow() || c.inSkill() && c.Passage.Code
		},
	},
	{
		ID:     "line-of-another-file",
		Why:    "The file never had that line, and a name with no folder, a code block, a rule, a skill or a prompt may mean another file.",
		Effect: Silence,
		Rules:  []report.Rule{report.LineMissing},
		Applies: func(c *Candidate) bool {
			isSurelyThisFile := c.IsAddress() || c.IsDeep() && !c.Passage.Code && c.Doc.IsProjectSpecific()
			return !c.Proven && !isSurelyThisFile
		},
	},
	{
		ID:      "skill-anchor",
		Why:     "A skill is read by an agent and not on GitHub, so an anchor in it need only have the words of its heading.",
		Effect:  Silence,
		Rules:   []report.Rule{report.AnchorMissing},
		Applies: func(c *Candidate) bool { return c.Resembles != "" && c.inSkill() },
	},
	{
		ID:     "site-anchor",
		Why:    "A web site makes anchors in its own way, so a link from llms.txt, or to a page with front matter, may differ from GitHub's in its punctuation.",
		Effect: Silence,
		Rules:  []report.Rule{report.AnchorMissing},
		Applies: func(c *Candidate) bool {
			return c.Resembles != "" && (c.Doc.Kind == agents.Index || c.leadsToSitePage())
		},
	},
}

func (c *Candidate) leadsToSitePage() bool {
	content, _ := c.Doc.Now.Text(c.Name)
	hasFrontMatter := markdown.FindFrontMatter(content).End > 0
	return path.Ext(c.Name) == ".mdx" || hasFrontMatter && !resolve.IsContext(c.Name)
}

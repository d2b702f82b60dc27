package policy

import (
	"path"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/check/resolve"
)

// promptExceptions are for subagents, commands and prompts, on top of those for skills.
// Many come in packs that were written for any project, and nobody reads them before they are committed.
var promptExceptions = []Exception{
	{
		ID:      "prompt-example",
		Why:     "The prompt names a path that was never here and does not look like a typo, so it is an example or a file to create.",
		Effect:  Silence,
		Rules:   missing,
		NoLinks: true,
		Applies: func(c *Candidate) bool {
			isSlip := c.Likeness == resolve.Typo && path.Ext(c.Resembles) == path.Ext(c.Name) && !c.Passage.Code
			return c.inPrompt() && c.To == "" && !c.Exact && !isSlip
		},
	},
}

func (c *Candidate) inPrompt() bool { return c.Doc.Kind == agents.Prompt }

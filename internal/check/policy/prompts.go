package policy

import (
	"path"
	"strings"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/check/resolve"
	"ctxjournal/internal/check/snapshot"
)

// promptExceptions are for subagents, commands and prompts, and for what a skill names outside its own folder.
// Many come in packs that were written for any project, and nobody reads them before they are committed.
var promptExceptions = []Exception{
	{
		ID:      "prompt-example",
		Why:     "The prompt or skill names a path outside its own folder that was not here when it was written. Unless that is a typo or a long path that the project once had, it is an example, another project's, or a file to create.",
		Effect:  Silence,
		Rules:   missing,
		NoLinks: true,
		Applies: func(c *Candidate) bool {
			meant := c.meant()
			isNameInOtherCase := strings.EqualFold(c.Name, path.Base(meant)) // which another project may well have
			isSlip := c.Likeness == resolve.Typo && path.Ext(meant) == path.Ext(c.Name) && !c.Passage.Code && !isNameInOtherCase
			isSkillsOwn := !c.inPrompt() && (meant == "" || snapshot.IsUnder(c.Doc.Dir(), meant))
			isAboutHere := c.Exact || isSkillsOwn || c.wasLongPathHere()
			return c.inSkill() && !isSlip && !isAboutHere
		},
	},
}

func (c *Candidate) inPrompt() bool { return c.Doc.Kind == agents.Prompt }

// wasLongPathHere reports whether the repository once had the route's path, and that is too long for two projects to share by chance.
func (c *Candidate) wasLongPathHere() bool {
	folders := strings.Count(c.Name, "/")
	return c.Reading.Path != "" && (folders >= 3 || folders == 2 && c.HasExtension())
}

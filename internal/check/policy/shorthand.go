package policy

import (
	"path"
	"strings"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/check/evidence"
	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/check/resolve"
	"ctxjournal/internal/pathhistory"
	"ctxjournal/internal/report"
)

// shorthandExceptions are for a route that does not spell out a whole path, and so may mean another one.
var shorthandExceptions = []Exception{
	{
		ID:      "reads-as-new-path",
		Why:     "Read from another folder that the text may mean, the route already names the new path.",
		Effect:  Silence,
		Rules:   moved,
		NoLinks: true,
		Applies: func(c *Candidate) bool { return c.CanMean(c.To) },
	},
	{
		ID:      "still-shorthand",
		Why:     "The route was the end of the old path, and is the end of the new one too.",
		Effect:  Silence,
		Rules:   moved,
		NoLinks: true,
		Applies: func(c *Candidate) bool {
			return c.Reading.Loose && c.startsInSubfolder() && pathhistory.HasTail(c.To, c.Name)
		},
	},
	{
		ID:      "new-bare-name",
		Why:     "A bare name among words that were written after its move is shorthand for the new path.",
		Effect:  Silence,
		Rules:   moved,
		NoLinks: true,
		Applies: func(c *Candidate) bool { return c.isNewShorthand() && !c.IsDeep() },
	},
	{
		ID:      "new-shorthand",
		Why:     "A longer path among words that were written after its move may be shorthand for the new path.",
		Effect:  Lower,
		Rules:   moved,
		NoLinks: true,
		Applies: (*Candidate).isNewShorthand,
	},
	{
		ID:      "heading-shorthand",
		Why:     "A heading is kept short, so a name in one means the longer path that still ends in it.",
		Effect:  Silence,
		Rules:   movedOrDeleted,
		NoLinks: true,
		Applies: func(c *Candidate) bool {
			leavesStartOpen := !c.IsRelative() && !c.IsRooted()
			wasSpelledOut := c.IsDeep() && !c.startsInSubfolder() && c.LivesOn()
			return c.Passage.IsHeading() && leavesStartOpen && !wasSpelledOut && c.IsShorthand()
		},
	},
	{
		ID:      "bare-name",
		Why:     "A bare name that was only the end of a path may match it by chance.",
		Effect:  Lower,
		Rules:   movedOrDeleted,
		Applies: (*Candidate).isGuessedName,
	},
	{
		ID:      "bare-name-edited",
		Why:     "A bare name that was only the end of a path means something else if its passage was edited after the deletion.",
		Effect:  Silence,
		Rules:   deleted,
		Applies: func(c *Candidate) bool { return !c.LivesOn() && c.isGuessedName() && c.Change != evidence.Unchanged },
	},
	{
		ID:      "bare-name-example",
		Why:     "A bare name that was only the end of a path is still a good example after the deletion.",
		Effect:  Silence,
		Rules:   deleted,
		Applies: func(c *Candidate) bool { return !c.LivesOn() && c.isGuessedName() && c.words().giveExample() },
	},
	{
		ID:      "distant-shorthand",
		Why:     "The end of a deleted path outside the folder that the file describes may match it by chance.",
		Effect:  Lower,
		Rules:   deleted,
		Applies: func(c *Candidate) bool { return c.Guessed && !c.Doc.Describes(c.Reading.Path) },
	},
	{
		ID:      "inferred-folder",
		Why:     "The folder of a bare name in mid-sentence, or beside a rule file, is only inferred.",
		Effect:  Lower,
		Rules:   deleted,
		NoLinks: true,
		Applies: func(c *Candidate) bool {
			besideRule := c.Doc.Kind == agents.Rule && !c.Reading.Loose
			isInferred := !c.isEntry() || besideRule
			return !c.IsDeep() && c.startsInSubfolder() && isInferred
		},
	},
	{
		ID:     "context-file-name",
		Why:    "A name such as CLAUDE.md in prose stands for that kind of file.",
		Effect: Silence,
		Rules:  deleted,
		Applies: func(c *Candidate) bool {
			isBareWord := c.Form == mention.AsWord && !c.IsDeep()
			return !c.LivesOn() && isBareWord && resolve.IsContext(c.Name)
		},
	},
	{
		ID:     "common-leaf",
		Why:    "A diagram's leaf with a common name, such as `index.ts`, stands for that kind of file if it was edited after the deletion.",
		Effect: Silence,
		Rules:  deleted,
		Applies: func(c *Candidate) bool {
			isCommonFile := c.HasExtension() && pathhistory.IsCommonName(c.Name)
			return !c.LivesOn() && c.isRewordedLeaf() && isCommonFile
		},
	},
	{
		ID:      "either-type",
		Why:     "A text that names both `a.js` and `a.ts` offers a choice, so only one need exist.",
		Effect:  Silence,
		Rules:   missing,
		NoLinks: true,
		Applies: func(c *Candidate) bool {
			other := path.Base(c.Resembles)
			differsInType := c.HasExtension() && mention.HasExtension(other) && path.Ext(other) != path.Ext(c.Name)
			return differsInType && strings.Contains(c.Doc.Content, other)
		},
	},
	{
		ID:      "convention-deleted",
		Why:     "A name that many folders have, as in \"each package's `tests/`\", outlives the deletion of one.",
		Effect:  Silence,
		Rules:   deleted,
		NoLinks: true,
		Applies: func(c *Candidate) bool { return !c.LivesOn() && c.namesConvention() },
	},
	{
		ID:      "convention-moved",
		Why:     "A name that many folders have, as in \"each package's `tests/`\", does not change because one of them moved.",
		Effect:  WithholdFix,
		Rules:   movedOrDeleted,
		NoLinks: true,
		Applies: (*Candidate).namesConvention,
	},
}

// lastExceptions depend on what the others have done.
var lastExceptions = []Exception{
	{
		ID:     "namesake",
		Why:    "A deleted bare name that is only a warning may mean another file that still has that name.",
		Effect: Silence,
		Rules:  deleted,
		Applies: func(c *Candidate) bool {
			return c.Severity == report.Warning && !c.IsDeep() && c.IsShorthand()
		},
	},
}

func (c *Candidate) isGuessedName() bool { return c.Guessed && !c.IsDeep() }

// startsInSubfolder reports whether a proven route was read from neither the top nor the folder that its document describes.
func (c *Candidate) startsInSubfolder() bool {
	return c.Reading.Base != "." && c.Reading.Base != c.Doc.ScopeDir()
}

// isNewShorthand reports whether a route, in prose that was edited after its move, is the end of its new path.
func (c *Candidate) isNewShorthand() bool {
	mayBeShorthand := !c.IsRelative() && !c.Passage.Code
	return c.Change == evidence.Reworded && mayBeShorthand && pathhistory.HasTail(c.To, c.Name)
}

// isEntry reports whether a route opens its list item or row, or is in a diagram or a command, and so is no remark in passing.
func (c *Candidate) isEntry() bool {
	return c.Passage.Code || c.Form == mention.AsLeaf || strings.Trim(c.Doc.Content[c.Passage.Start:c.Start], " |*`") == ""
}

func (c *Candidate) namesConvention() bool { return !c.IsDeep() && c.words().sayEach() }

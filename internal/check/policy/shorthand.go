package policy

import (
	"strings"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/check/evidence"
	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/pathhistory"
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
		ID:      "bare-name",
		Why:     "A bare name that was only the end of a path may match it by chance.",
		Effect:  Lower,
		Rules:   movedOrDeleted,
		Applies: func(c *Candidate) bool { return c.Guessed && !c.IsDeep() },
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

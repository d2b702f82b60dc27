package policy

import (
	"path"
	"slices"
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
		Why:     "The path is still right when it is read from another folder that the text may mean.",
		Effect:  Silence,
		Rules:   moved,
		NoLinks: true,
		Applies: func(c *Candidate) bool { return c.CanMean(c.To) },
	},
	{
		ID:      "stated-folder",
		Why:     "The file says that its paths are \"relative to\" some folder, and the path is there.",
		Effect:  Silence,
		Rules:   anyBrokenPath,
		NoLinks: true,
		Applies: (*Candidate).isInStatedFolder,
	},
	{
		ID:      "package-name",
		Why:     "A folder's name with no slash, such as `Shop.Core`, names a package or a project, which keeps that name when it moves.",
		Effect:  Silence,
		Rules:   moved,
		NoLinks: true,
		Applies: func(c *Candidate) bool {
			isNameInProse := c.Form == mention.AsCode && !strings.Contains(c.Path, "/")
			return isNameInProse && path.Base(c.To) == c.Name && c.Doc.Now.IsFolder(c.To)
		},
	},
	{
		ID:      "still-shorthand",
		Why:     "The text gives only the end of the path, and the move did not change that part.",
		Effect:  Silence,
		Rules:   moved,
		NoLinks: true,
		Applies: func(c *Candidate) bool {
			return c.Reading.Loose && c.startsInSubfolder() && pathhistory.HasTail(c.To, c.Name)
		},
	},
	{
		ID:      "new-bare-name",
		Why:     "The text was edited after the move, and a name with no folder is still right for the new place.",
		Effect:  Silence,
		Rules:   moved,
		NoLinks: true,
		Applies: func(c *Candidate) bool { return c.isNewShorthand() && !c.IsDeep() },
	},
	{
		ID:      "new-shorthand",
		Why:     "The text was edited after the move, and the new path ends in this one, so it may be shortened on purpose.",
		Effect:  Lower,
		Rules:   moved,
		NoLinks: true,
		Applies: (*Candidate).isNewShorthand,
	},
	{
		ID:      "heading-shorthand",
		Why:     "Headings often shorten a path, and a path that exists still ends in this one.",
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
		Why:     "The text gives a name with no folder, such as `utils.ts`, so it may not mean the one that moved or was deleted.",
		Effect:  Lower,
		Rules:   movedOrDeleted,
		Applies: (*Candidate).isGuessedName,
	},
	{
		ID:      "bare-name-edited",
		Why:     "The text gives a name with no folder and was edited after the deletion, so it probably means something else.",
		Effect:  Silence,
		Rules:   deleted,
		Applies: func(c *Candidate) bool { return !c.LivesOn() && c.isGuessedName() && c.Change != evidence.Unchanged },
	},
	{
		ID:      "bare-name-example",
		Why:     "The text gives a name with no folder as an example, which still works after the deletion.",
		Effect:  Silence,
		Rules:   deleted,
		Applies: func(c *Candidate) bool { return !c.LivesOn() && c.isGuessedName() && c.words().giveExample() },
	},
	{
		ID:      "distant-shorthand",
		Why:     "The text matches only the end of a deleted path, outside the folder that this file describes, so the match may be chance.",
		Effect:  Lower,
		Rules:   deleted,
		Applies: func(c *Candidate) bool { return c.Guessed && !c.Doc.Describes(c.Reading.Path) },
	},
	{
		ID:      "inferred-folder",
		Why:     "The text gives a name with no folder, and the folder that it was deleted from is only a guess from the context.",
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
		Why:    "A name such as CLAUDE.md in a sentence means that kind of file, and not one file.",
		Effect: Silence,
		Rules:  deleted,
		Applies: func(c *Candidate) bool {
			isBareWord := c.Form == mention.AsWord && !c.IsDeep()
			return !c.LivesOn() && isBareWord && resolve.IsContext(c.Name)
		},
	},
	{
		ID:     "common-leaf",
		Why:    "A common name such as `index.ts`, on a line of a tree diagram that was edited after the deletion, means that kind of file.",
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
		ID:      "either-case",
		Why:     "A line that names both `README.md` and `readme.md` lists the ways to spell a name.",
		Effect:  Silence,
		Rules:   missing,
		NoLinks: true,
		Applies: func(c *Candidate) bool {
			spelled := path.Base(c.To)
			differsInCase := spelled != c.Name && strings.EqualFold(spelled, c.Name)
			return differsInCase && evidence.ContainsPath(c.words().line().In(c.Doc.Content), spelled)
		},
	},
	{
		ID:      "convention-deleted",
		Why:     "The text is about many folders, as in \"each package's `tests/`\", so it stays true when one is deleted.",
		Effect:  Silence,
		Rules:   deleted,
		NoLinks: true,
		Applies: func(c *Candidate) bool { return !c.LivesOn() && c.namesConvention() },
	},
	{
		ID:      "convention-moved",
		Why:     "The text is about many folders, as in \"each package's `tests/`\", so it may stay true when one moves.",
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
		Why:    "It is not certain that the text meant the deleted file, and another file still has that name.",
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

// isInStatedFolder reports whether a route names something from a folder that its document says that paths start from.
func (c *Candidate) isInStatedFolder() bool {
	if c.IsRooted() || !strings.Contains(c.Doc.Content, "relative") {
		return false
	}
	return slices.ContainsFunc(c.policy.statedFolders(c.Doc), func(folder string) bool { return c.IsIn(c.Doc.Now, path.Join(folder, c.Name)) })
}

// statedFolders lists the folders that a document says its paths are relative to.
func (p *Policy) statedFolders(d *resolve.Document) []string {
	if p.stated != nil {
		return p.stated
	}
	p.stated = []string{}
	for _, m := range d.Mentions {
		if !wordsAt(d.File, m).sayPathsStartThere() {
			continue
		}
		if r := d.Resolve(m); r.Exists() {
			p.stated = append(p.stated, r.Destination())
		}
	}
	return p.stated
}

package policy

import (
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/check/evidence"
	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/check/resolve"
	"ctxjournal/internal/pathhistory"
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
		Why:     "The text gives only the end of the path, such as a file's name in its own folder's instructions, and the move did not change that part.",
		Effect:  Silence,
		Rules:   moved,
		NoLinks: true,
		Applies: func(c *Candidate) bool {
			if c.Reading.Loose && c.startsInSubfolder() {
				return pathhistory.HasTail(c.To, c.Name)
			}
			isLocalName := c.Reading.Base != "." && c.isNameThatStillWorks()
			isKeptName := c.Change == evidence.Reworded && !c.Passage.Code && c.keepsLoneName()
			return isLocalName || isKeptName
		},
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
		ID:      "namesake",
		Why:     "It is not certain that the text meant the deleted file, and another file still has that name.",
		Effect:  Silence,
		Rules:   deleted,
		Applies: func(c *Candidate) bool { return c.isInInferredFolder() && c.IsShorthand() },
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
		ID:      "both-spellings",
		Why:     "The text also has the real name, on the same line or as a file of another type, so it lists spellings to try or is a link's text.",
		Effect:  Silence,
		Rules:   missing,
		NoLinks: true,
		Applies: func(c *Candidate) bool { return c.namesOtherSpelling() || c.namesOtherType() },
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

// startsInSubfolder reports whether a proven route was read from neither the top nor the folder that its document describes.
func (c *Candidate) startsInSubfolder() bool {
	return c.Reading.Base != "." && c.Reading.Base != c.Doc.ScopeDir()
}

// isEntry reports whether a route opens its list item or row, or is in a diagram or a command, and so is no remark in passing.
func (c *Candidate) isEntry() bool {
	return c.Passage.Code || c.Form == mention.AsLeaf || c.Doc.OpensEntry(c.Mention)
}

func (c *Candidate) namesConvention() bool { return !c.IsDeep() && c.words().sayEach() }

// namesOtherSpelling reports whether the route is a slip away from a real path, and its line has the real spelling too.
func (c *Candidate) namesOtherSpelling() bool {
	parts := strings.Split(c.meant(), "/")
	spelled := path.Join(parts[max(len(parts)-1-strings.Count(c.Name, "/"), 0):]...)
	return c.Likeness == resolve.Typo && spelled != c.Name && evidence.ContainsPath(c.words().line().In(c.Doc.Content), spelled)
}

// namesOtherType reports whether the route resembles a file of another type, which its document names too.
func (c *Candidate) namesOtherType() bool {
	other := path.Base(c.Resembles)
	differsInType := c.HasExtension() && mention.HasExtension(other) && path.Ext(other) != path.Ext(c.Name)
	return differsInType && strings.Contains(c.Doc.Content, other)
}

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

package policy

import (
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/check/evidence"
	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/check/snapshot"
	"ctxjournal/internal/codename"
	"ctxjournal/internal/pathhistory"
	"ctxjournal/internal/report"
)

// doubts are the reasons why a moved or deleted path may not be an error. For an error, the text must give the whole path,
// say plainly that it is there, and be about this project. One doubt makes the finding a warning, and a second may silence it.
//
// To stop a false alarm, widen a doubt before you add an exception that silences. But a deleted path outside a skill's
// folder always has the doubt shared-file, so there any other doubt silences a true finding.
var doubts = []Exception{
	{
		ID:      "partial-path",
		Why:     "The text gives only a name or the end of a path, such as `utils.ts`, so it may mean another file, or still be enough to find this one.",
		Effect:  Lower,
		Rules:   movedOrDeleted,
		NoLinks: true,
		Applies: func(c *Candidate) bool {
			isLoneName := c.isInInferredFolder() || c.isNameThatStillWorks() || c.isStockName()
			isOwnTitle := c.Passage.IsHeading() && c.To == c.Doc.Name
			return c.Guessed || isLoneName || isOwnTitle
		},
		Hints: func(c *Candidate) bool {
			isCommon := c.HasExtension() && pathhistory.IsCommonName(path.Base(c.Path))
			isOneName := !c.IsDeep() || c.Form == mention.AsLeaf
			return isOneName && isCommon || !c.IsDeep() && c.IsShorthand()
		},
	},
	{
		ID:      "example",
		Why:     "The path is in sample code or follows words such as \"for example\", and the text does not say to read it.",
		Effect:  Lower,
		Rules:   movedOrDeleted,
		NoLinks: true,
		Applies: func(c *Candidate) bool {
			isOwnCodeThatMoved := c.To != "" && c.Doc.IsProjectSpecific()
			return c.words().onlyShow() || c.Form == mention.AsSample && !isOwnCodeThatMoved
		},
		Hints: func(c *Candidate) bool { return c.words().hintAtExample() },
	},
	{
		ID:      "shared-file",
		Why:     "Rules, skills and prompts are shared between projects, so a common name such as `src/` in a rule, or a path outside a skill's own folder, may be another project's.",
		Effect:  Lower,
		Rules:   anyBrokenPath,
		NoLinks: true,
		Applies: func(c *Candidate) bool {
			switch {
			case c.Rule == report.RouteMissing:
				return c.inSkill() && !snapshot.IsUnder(c.Doc.Dir(), c.To)
			case c.Doc.Kind == agents.Rule:
				isFolderOfAnyProject := c.Guessed && !c.HasExtension()
				return !c.IsDeep() && (pathhistory.IsCommonName(c.Name) || isFolderOfAnyProject)
			}
			return c.isOutsideSkill() && !c.isPlainMoveOfFile()
		},
	},
	{
		ID:      "edited-since",
		Why:     "After the change, someone edited the words beside the path or named its new parent folder, so they may have kept the path on purpose.",
		Effect:  Lower,
		Rules:   movedOrDeleted,
		NoLinks: true,
		Applies: func(c *Candidate) bool {
			isWholeOldPath := c.To != "" && c.IsDeep() && c.Form != mention.AsLeaf && !c.isEndOfNewPath()
			return c.Change == evidence.Reworded && !isWholeOldPath || c.hasLearnedNewParent()
		},
		Hints: func(c *Candidate) bool { return c.Change == evidence.Amended },
	},
	{
		ID:      "past-tense",
		Why:     "A sentence in the past tense stays true when its path is deleted.",
		Effect:  Lower,
		Rules:   deleted,
		NoLinks: true,
		Applies: func(c *Candidate) bool { return c.words().areInPastTense() },
		Hints:   func(c *Candidate) bool { return c.inSkill() && c.words().tellOfChange() },
	},
	{
		ID:      "may-be-absent",
		Why:     "Words such as \"may\", \"temporary\" or \"put it in\" suggest that the deleted path is there only some of the time.",
		Effect:  Lower,
		Rules:   deleted,
		NoLinks: true,
		Applies: func(c *Candidate) bool {
			mayBeMade := !codename.MayDefine(c.Name) && c.words().tellOfMaking() // people write source files
			isToBeRead := c.isTaskRoute() || c.words().sayToRead()
			return !c.LivesOn() && !isToBeRead && (mayBeMade || c.words().hedge())
		},
		Hints: func(c *Candidate) bool { return c.inSkill() && c.isSaidToBeMade() },
	},
}

// twoDoubts silences a finding that is wrong about as often as it is right. A move stays reported,
// unless the text gives only a name that the file still has.
var twoDoubts = Exception{
	ID:      "two-doubts",
	Why:     "There are two reasons to doubt that the text relies on a deleted path, or on the old place of a file that kept its name.",
	Effect:  Silence,
	Rules:   movedOrDeleted,
	NoLinks: true,
	Applies: func(c *Candidate) bool {
		return (!c.LivesOn() || c.keepsLoneName()) && len(c.doubts()) > 1
	},
}

// doubts lists the ids of the doubts that apply to a candidate. If there are any, those that are only hinted at follow them,
// unless the path moved: a mere hint never counts against a move.
func (c *Candidate) doubts() []string {
	var ids []string
	for _, d := range doubts {
		if d.isAbout(c) && d.Applies(c) {
			ids = append(ids, d.ID)
		}
	}
	if len(ids) == 0 || c.LivesOn() {
		return ids
	}
	for _, d := range doubts {
		if d.Hints != nil && d.isAbout(c) && !slices.Contains(ids, d.ID) && d.Hints(c) {
			ids = append(ids, d.ID)
		}
	}
	return ids
}

// isInInferredFolder reports whether a deleted name with no folder was read from a folder that only its context suggests.
func (c *Candidate) isInInferredFolder() bool {
	besideRule := c.Doc.Kind == agents.Rule && !c.Reading.Loose
	isInferred := !c.isEntry() || besideRule
	isDeletedName := c.Rule == report.RouteDeleted && !c.IsDeep()
	return isDeletedName && c.startsInSubfolder() && isInferred
}

// isNameThatStillWorks reports whether a sentence has a name with no folder, which a search by name would still find.
func (c *Candidate) isNameThatStillWorks() bool {
	return c.isLoneNameInProse() && c.keepsLoneName()
}

// isStockName reports whether a sentence has, in passing, a name that most projects have, such as `package.json`.
func (c *Candidate) isStockName() bool {
	isStock := pathhistory.IsCommonName(c.Name) && pathhistory.HasBoilerplateName(c.Name)
	if !isStock || !c.isLoneNameInProse() {
		return false
	}
	return !c.isEntry() && !c.FollowsArrow() && !c.words().sayToRead()
}

func (c *Candidate) isLoneNameInProse() bool {
	isInProse := !c.Passage.Code && (c.Form == mention.AsCode || c.Form == mention.AsWord)
	return isInProse && !strings.Contains(c.Path, "/")
}

// keepsLoneName reports whether the route is a name with no folder or starting point, and its move did not change that name.
func (c *Candidate) keepsLoneName() bool {
	saysWhereItStarts := c.IsRelative() || c.IsRooted() || c.Exact
	return !saysWhereItStarts && path.Base(c.To) == c.Name
}

// isPlainMoveOfFile reports whether a skill's own words, or its commands, give the path of a file that moved.
func (c *Candidate) isPlainMoveOfFile() bool {
	isSampleText := c.Passage.Code && !c.Passage.IsInLanguage()
	isShown := isSampleText || c.Form == mention.AsLeaf || c.words().areQuoted() || c.words().hintAtExample()
	return c.To != "" && c.HasExtension() && !isShown && !c.Doc.Recounts
}

// isEndOfNewPath reports whether a route in prose is the end of the path that it moved to. A command needs the whole path.
func (c *Candidate) isEndOfNewPath() bool {
	return !c.IsRelative() && !c.Passage.Code && pathhistory.HasTail(c.To, c.Name)
}

// hasLearnedNewParent reports whether the route moved into a folder that its document names, and did not name before the move.
func (c *Candidate) hasLearnedNewParent() bool {
	if !c.isEndOfNewPath() {
		return false
	}
	parent, _ := snapshot.Under(c.Reading.Base, path.Dir(strings.TrimSuffix(c.To, c.Name)))
	isParent := func(m *mention.Mention) bool { return path.Clean(m.Path) == parent }
	return slices.ContainsFunc(c.Doc.Mentions, isParent) && !c.policy.history.HadPath(c.Doc, parent, c.Step)
}

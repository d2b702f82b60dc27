package policy

import (
	"slices"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/check/evidence"
	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/check/snapshot"
	"ctxjournal/internal/report"
)

// pastExceptions are for text that tells of the past, or whose writer may have known that the path is gone.
// Words never overrule git: they silence a move only if they were written after it, and are about its path.
var pastExceptions = []Exception{
	{
		ID:      "dated",
		Why:     "The text has a date, or stands under the heading \"History\", so it may have been true at the time.",
		Effect:  Lower,
		Rules:   []report.Rule{report.RouteMoved, report.RouteDeleted, report.AnchorMissing},
		Applies: func(c *Candidate) bool { return c.Passage.Dated },
	},
	{
		ID:      "dated-deleted",
		Why:     "Outside MEMORY.md, dated text records what happened, and a later deletion does not make it false.",
		Effect:  Silence,
		Rules:   deleted,
		NoLinks: true,
		Applies: func(c *Candidate) bool { return c.Passage.Dated && !c.LivesOn() && c.Doc.Kind != agents.Memory },
	},
	{
		ID:      "dated-missing",
		Why:     "Dated text does not claim that what it names exists today.",
		Effect:  Silence,
		Rules:   []report.Rule{report.RouteMissing, report.RouteUntracked, report.CommandMissing},
		Applies: func(c *Candidate) bool { return c.Passage.Dated && !c.Exists() },
	},
	{
		ID:     "changelog",
		Why:    "A changelog section gives paths as they were at the time, so only a later move is reported.",
		Effect: Silence,
		Rules: []report.Rule{report.RouteMoved, report.RouteDeleted, report.RouteMissing, report.RouteUntracked,
			report.AnchorMissing, report.CommandMissing, report.DirectoryRoute},
		Applies: func(c *Candidate) bool { return c.Passage.Changelog && !c.movedSinceWritten() },
	},
	{
		ID:      "changelog-moved",
		Why:     "Writing the new path into a changelog section could make it false.",
		Effect:  WithholdFix,
		Rules:   moved,
		Applies: func(c *Candidate) bool { return c.Passage.Changelog },
	},
	{
		ID:      "called-former",
		Why:     "The text was written after the change and calls the path an old one, as in \"formerly in `src/user.ts`\".",
		Effect:  Silence,
		Rules:   movedOrDeleted,
		Applies: func(c *Candidate) bool { return c.saysSinceLoss(wording.callFormer) },
	},
	{
		ID:      "beside-new-path",
		Why:     "The paragraph was edited after the move and names the new path too, so its writer knew of both.",
		Effect:  Silence,
		Rules:   moved,
		NoLinks: true,
		Applies: func(c *Candidate) bool {
			return c.Change != evidence.Unchanged && !c.Passage.Code && c.passageNamesNewPath()
		},
	},
	{
		ID:     "said-absent",
		Why:    "The sentence says that the thing is gone or must not be there, as in \"Do not create `old/`\".",
		Effect: Silence,
		Rules:  []report.Rule{report.RouteMoved, report.RouteDeleted, report.RouteMissing, report.CommandMissing},
		Applies: func(c *Candidate) bool {
			if c.Proven {
				return (!c.LivesOn() || c.Guessed) && c.words().sayAbsent()
			}
			return (c.IsAddress() || c.isTaskRoute()) && c.words().sayAbsent()
		},
	},
	{
		ID:      "said-absent-moved",
		Why:     "The sentence says that the path is gone, so writing the new path into it would make it false.",
		Effect:  WithholdFix,
		Rules:   movedOrDeleted,
		Applies: func(c *Candidate) bool { return c.words().sayAbsent() },
	},
	{
		ID:     "change-told",
		Why:    "The text was written or edited after the deletion, and describes a change with a word such as \"replaced\" or \"legacy\".",
		Effect: Silence,
		Rules:  []report.Rule{report.RouteDeleted, report.CommandMissing},
		Applies: func(c *Candidate) bool {
			switch {
			case !c.Proven || c.LivesOn():
				return false
			case c.Rule == report.CommandMissing:
				return c.Change != evidence.Unchanged && c.words().tellOfChange()
			}
			return c.Change == evidence.Reworded && c.words().tellOfChange() || c.saysSinceLoss(wording.tellOfChange)
		},
	},
	{
		ID:     "change-nearby",
		Why:    "The text was edited after the path moved or was deleted, and describes a change that may be that one.",
		Effect: WithholdFix,
		Rules:  movedOrDeleted,
		Applies: func(c *Candidate) bool {
			return (c.Change == evidence.Reworded || c.isEditedSinceDeletion()) && c.words().tellOfChange()
		},
	},
}

// movedSinceWritten reports whether the finding is of a move, and the words next to the path are older than that move.
func (c *Candidate) movedSinceWritten() bool {
	return c.Rule == report.RouteMoved && c.Change >= evidence.Amended
}

func (c *Candidate) isEditedSinceDeletion() bool {
	return !c.LivesOn() && c.Change != evidence.Unchanged
}

func (c *Candidate) passageNamesNewPath() bool {
	passage := c.Passage.In(c.Doc.Content)
	fromBase, _ := snapshot.Under(c.Reading.Base, c.To)
	return evidence.ContainsPath(passage, c.To) || evidence.ContainsPath(passage, fromBase)
}

// saysSinceLoss reports whether the text says something of a route that it did not say of that path before the path went.
func (c *Candidate) saysSinceLoss(says func(wording) bool) bool {
	if !says(c.words()) || !c.policy.history.WasWritten(c.Route, c.Step) { // else a branch wrote it, unaware of the loss
		return false
	}
	then := c.policy.history.Earlier(c.Doc, c.Step)
	saidSo := func(m *mention.Mention) bool { return m.Path == c.Path && says(wordsAt(then, m)) }
	return !slices.ContainsFunc(then.Mentions, func(m *mention.Mention) bool { return saidSo(m) || slices.ContainsFunc(m.Inner, saidSo) })
}

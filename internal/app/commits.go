package app

import (
	"slices"
	"strings"

	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/journal"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/merge"
	"ctxjournal/journal/prune"
	"ctxjournal/journal/statement"
	"ctxjournal/journal/waiting"
)

// The use cases of the hooks work on commits, never on the work tree.

// CommitPlan is how one commit's files must change for it to hold its entries.
type CommitPlan struct {
	Commit *git.Commit
	Edits  []files.Edit
	Result *journal.Result // nil when it only follows its parents
}

// PlanCommits works out the edits for a chain of commits, which is oldest first. The change of a commit
// that is older than the chain lands in the last, and so do the waiting lessons.
func (w *Workspace) PlanCommits(chain []*git.Commit, changes []journal.CommitChange, lessons []waiting.Lesson) ([]CommitPlan, error) {
	due := map[string][]journal.CommitChange{}
	for _, change := range changes {
		at := chain[len(chain)-1].ID
		if slices.ContainsFunc(chain, func(c *git.Commit) bool { return c.ID == change.Commit }) {
			at = change.Commit
		}
		due[at] = append(due[at], change)
	}
	var plans []CommitPlan
	var reworded []journal.CommitChange
	edits := map[string][]files.Edit{}
	for i, c := range chain {
		draft := files.NewDraft(w.Repo.At(c.ID))
		for _, parent := range c.Parents {
			if err := merge.Carry(draft, w.Config.Location, edits[parent]); err != nil {
				return nil, err
			}
		}
		var toLog []waiting.Lesson
		if i == len(chain)-1 && w.Config.Writer == config.WriterHook {
			toLog = lessons
		}
		result, err := w.planCommit(c, draft, due[c.ID], reworded, toLog)
		if err == nil && result != nil {
			err = merge.Carry(draft, w.Config.Location, result.Edits)
		}
		if err != nil {
			return nil, err
		}
		edits[c.ID] = draft.Edits()
		plans = append(plans, CommitPlan{Commit: c, Edits: edits[c.ID], Result: result})
		reworded = append(reworded, slices.DeleteFunc(due[c.ID], func(change journal.CommitChange) bool { return !change.Withdraws() })...)
	}
	last := &plans[len(plans)-1]
	ofFiles, err := w.lessonEdits(lessons, w.Repo.At(last.Commit.ID))
	last.Edits = append(last.Edits, ofFiles...) // after the log, so that a kill loses no lesson
	return plans, err
}

// planCommit applies what is due to one commit. An entry that was reworded earlier in the chain may have landed only here,
// having been deferred. The result is nil if there is nothing to apply.
func (w *Workspace) planCommit(c *git.Commit, from files.Snapshot, due, reworded []journal.CommitChange, lessons []waiting.Lesson) (*journal.Result, error) {
	if len(due)+len(lessons) == 0 {
		if changed, err := w.ChangesJournal(c); !changed || len(reworded) == 0 {
			return nil, err
		}
	}
	tx, err := journal.Begin(from, w.Config, w.Repo)
	if err != nil || !tx.Journal().Exists() && !slices.ContainsFunc(due, w.startsJournal) {
		return nil, err
	}
	for _, change := range reworded {
		if err := tx.ApplyRewording(change, c); err != nil {
			return nil, err
		}
	}
	err = tx.RememberAround(lessons, func() error {
		for _, change := range due {
			if err := tx.Apply(change); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return tx.Finish(eventlog.Day(c.When), prune.Job.Dated)
}

// startsJournal reports whether a commit on a branch that has no journal, such as an old one, should get one.
// Only a trailer that its author has just written asks for that.
func (w *Workspace) startsJournal(change journal.CommitChange) bool {
	commit, history, err := change.Read(w.Repo, w.Config)
	if err != nil || change.Merged {
		return false
	}
	return len(history.Commits) > 0 && len(history.Reverts()) == 0 && !w.HasLog(commit.FirstParent())
}

// EditsOnceMade works out again what the hooks wrote for a commit: the edits that its change makes to its parent's journal.
func (w *Workspace) EditsOnceMade(c *git.Commit, change journal.CommitChange) ([]files.Edit, error) {
	if !w.HasLog(c.FirstParent()) {
		return nil, nil
	}
	result, err := w.planCommit(c, w.Repo.At(c.FirstParent()), []journal.CommitChange{change}, nil, nil)
	if err != nil {
		return nil, err
	}
	return result.Edits, nil
}

// PreviewCommit says whether a commit states anything, and what its author should be warned of. It is for when the Action writes.
func (w *Workspace) PreviewCommit(c *git.Commit) (states bool, warnings []string, err error) {
	history, err := statement.Read(w.Repo, w.Config, []*git.Commit{c})
	if err != nil {
		return false, nil, err
	}
	states, warnings = len(history.Commits) > 0, history.Notes
	if !history.Any(func(s *statement.Statement) bool { return s.Replaces != "" }) {
		return states, warnings, nil
	}
	tx, err := journal.Begin(w.Repo.At(c.ID), w.Config, w.Repo)
	if err != nil {
		return states, warnings, err
	}
	_, err = tx.Capture(history)
	return states, slices.Concat(warnings, tx.Unmatched()), err
}

// ChangesJournal reports whether a commit's page or log differs from its first parent's.
func (w *Workspace) ChangesJournal(c *git.Commit) (bool, error) {
	here, parent := w.Repo.At(c.ID), w.Repo.At(c.FirstParent())
	for _, file := range []string{w.Config.Memory, w.Config.Log} {
		now, err := here.BlobID(file)
		if err != nil {
			return false, err
		}
		if before, err := parent.BlobID(file); err != nil || now != before {
			return err == nil, err
		}
	}
	return false, nil
}

// HoldsEventsOf reports whether a commit's log has any of the events that another commit added.
func (w *Workspace) HoldsEventsOf(c, other *git.Commit) (bool, error) {
	var logs [3]string
	for i, id := range []string{other.FirstParent(), other.ID, c.ID} {
		var err error
		if logs[i], _, err = files.ReadOrEmpty(w.Repo.At(id), w.Config.Log); err != nil {
			return false, err
		}
	}
	return slices.ContainsFunc(eventlog.AddedEvents(logs[0], logs[1]), func(ev *eventlog.Event) bool { return strings.Contains(logs[2], ev.Line) }), nil
}

// HasLog reports whether a commit is known to have the log, and so was made after the journal was adopted.
func (w *Workspace) HasLog(commit string) bool {
	id, err := w.Repo.At(commit).BlobID(w.Config.Log)
	return err == nil && id != ""
}

// MayAskUnstated reports whether a commit may ask something of the journal that no message says:
// it makes a reverted change again, or it moves, deletes or restores a package's page.
func (w *Workspace) MayAskUnstated(c *git.Commit) (bool, error) {
	if relands, err := w.relands(c); relands || err != nil {
		return relands, err
	}
	if has, err := journal.HasPackagePages(w.Repo.At(c.FirstParent()), w.Config.Location); !has {
		return false, err
	}
	changes, err := w.Repo.Changes([]*git.Commit{c})
	return addsOrDeletesPage(changes[c.ID]), err
}

func addsOrDeletesPage(changes []git.Change) bool {
	return slices.ContainsFunc(changes, func(c git.Change) bool { return c.Status != 'M' && config.IsPackagePage(c.Path) })
}

package hooks

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ctxjournal/hooks/pending"
	"ctxjournal/internal/config"
	"ctxjournal/internal/git"
	"ctxjournal/internal/text"
	"ctxjournal/journal"
	"ctxjournal/journal/statement"
)

// postCommit writes into the commit that git has just made the entries that it states.
func (s *session) postCommit() error {
	head, err := s.repo.Commit("HEAD")
	if err != nil {
		return err
	}
	m, picked := takeMarker(s.repo.GitDir, head.Parents)
	change := journal.CommitChange{
		Commit: head.ID, Reverts: m.Reverts, Absorbs: append(m.Picks, squashedCommits(head.Message)...), Merged: picked || len(head.Parents) > 1,
	}
	if s.cfg.Writer == config.WriterAction {
		return errors.Join(s.announceActionWrite(head), s.addLessonsToNew(head, m))
	}
	if s.isRebasing() {
		return s.deferInRebase(head, change)
	}
	checked, err := pending.ReadChecked(s.repo)
	if err != nil {
		return err
	}
	needed, err := s.needsJournal(head, change)
	if err != nil {
		return err
	}
	isCleared := s.takeCleared()
	isUpToDate := !needed && s.nothingWaitsFor(head, checked)
	if isUpToDate && isCleared {
		return checked.Add(head.ID)
	}
	if amends, err := s.isAmend(head); amends || err != nil {
		return err
	}
	if !needed && !isCleared { // pre-commit did not run, or it found something
		if needed, err = s.workspace.MayAskUnstated(head); err != nil {
			return err
		}
	}
	if isUpToDate && !needed {
		return checked.Add(head.ID)
	}
	made := newCommit{change: change, needsJournal: needed, previous: head.FirstParent()}
	return s.afterNewCommit(made, work{chain: []*git.Commit{head}, deferReason: s.sequenceReason(m)}, checked)
}

// nothingWaitsFor reports whether a commit follows the last one that the hooks saw, with no deferred entry or waiting lesson to take.
func (s *session) nothingWaitsFor(head *git.Commit, checked *pending.Checked) bool {
	followsChecked := len(head.Parents) == 1 && checked.IsLatest(head.Parents[0])
	return followsChecked && pending.In(s.repo).IsEmpty() && len(s.workspace.LessonsFor(head)) == 0
}

// newCommit is a commit that git has just made at HEAD, outside a rebase.
type newCommit struct {
	change       journal.CommitChange
	needsJournal bool   // whatever came before it
	previous     string // where HEAD was
}

// afterNewCommit writes what is due to the commit, to a reset before it, and to ancestors that ran no hooks.
func (s *session) afterNewCommit(made newCommit, w work, checked *pending.Checked) (err error) {
	head, change, uncommitted := w.chain[0], made.change, false
	mayFollowReset := !checked.IsLatest(made.previous) && !change.Merged && change.Reverts == ""
	if mayFollowReset {
		if uncommitted, err = s.afterReset(head, &change); err != nil {
			return err
		}
	}
	if change.Missed, err = s.missedCommits(head, checked); err != nil {
		return err
	}
	if made.needsJournal || change.Reset != "" || change.Missed != nil {
		w.changes = []journal.CommitChange{change}
	}
	newHead, err := s.writeEntries(w)
	if err != nil {
		return err
	}
	if uncommitted {
		return checked.Add(newHead, pending.LookAgain)
	}
	return checked.Add(newHead)
}

// deferInRebase saves what is due to a commit made in a rebase, for post-rewrite. At a stop, it may be part of a commit that was split.
func (s *session) deferInRebase(head *git.Commit, change journal.CommitChange) error {
	if isStopped := s.rebaseState("stopped-sha") != "" || strings.HasSuffix(s.rebaseState("done"), "\nbreak"); isStopped {
		if amends, err := s.isAmend(head); amends || err != nil {
			return err
		}
		if _, err := s.afterReset(head, &change); err != nil {
			return err
		}
	}
	if !statement.MayState(head, s.cfg) && change.Reset == "" {
		return nil
	}
	return s.deferEntries(work{changes: []journal.CommitChange{change}})
}

// squashedCommits lists the commits that `git merge --squash` named in a message. A message
// of the author's own names none, and then all their entries stay.
func squashedCommits(message string) []string {
	var ids []string
	if strings.Contains(message, "Squashed commit of the following:") {
		for _, match := range squashedLine().FindAllStringSubmatch(message, -1) {
			ids = append(ids, match[1])
		}
	}
	return ids
}

var squashedLine = text.Pattern(`(?m)^commit ([0-9a-f]{40,64})\r?$`)

// needsJournal reports whether a new commit may ask anything of the journal.
func (s *session) needsJournal(c *git.Commit, change journal.CommitChange) (bool, error) {
	if statement.MayState(c, s.cfg) || change.Reverts != "" {
		return true, nil
	}
	if !change.Merged && !change.Withdraws() {
		return false, nil
	}
	return s.workspace.ChangesJournal(c)
}

// isAmend reports whether HEAD has just replaced a sibling. Git copies notes after post-commit,
// so an amend is left to post-rewrite, which also knows what it replaced.
func (s *session) isAmend(head *git.Commit) (bool, error) {
	previous, err := s.repo.Commit("HEAD@{1}")
	if err != nil || !slices.Equal(previous.Parents, head.Parents) {
		return false, nil //nolint:nilerr // git fails on a reflog with fewer entries
	}
	if len(head.Parents) > 0 {
		return true, nil
	}
	moves, err := s.repo.Moves(1) // the first commit of an orphan branch has no parents either
	return len(moves) > 0 && moves[0].IsAmend(), err
}

// sequenceReason says why git would fail if HEAD moved under `git revert A B` or `git cherry-pick A B`, or is "".
func (s *session) sequenceReason(m marker) string {
	todo, err := os.ReadFile(filepath.Join(s.repo.GitDir, "sequencer", "todo"))
	switch {
	case strings.Count(strings.TrimSpace(string(todo)), "\n") > 0:
		return "git has more commits to make"
	case err != nil && m.Sequence:
		return "git is finishing a sequence that it resumed"
	}
	return ""
}

// announceActionWrite tells the author that the Action, not this hook, will write the entries.
func (s *session) announceActionWrite(head *git.Commit) error {
	if !statement.MayState(head, s.cfg) || s.isRebasing() {
		return nil
	}
	states, warnings, err := s.workspace.PreviewCommit(head)
	for _, line := range warnings {
		s.Say("%s", line)
	}
	if states {
		where := s.cfg.Memory
		if has, _ := journal.HasPackagePages(s.repo.WorkTree(), s.cfg.Location); has { // this only words the message
			where = "the project's memory"
		}
		s.Say("this commit's entry lands in %s on merge", where)
	}
	return err
}

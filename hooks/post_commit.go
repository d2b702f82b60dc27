package hooks

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ctxjournal/internal/config"
	"ctxjournal/internal/git"
	"ctxjournal/internal/text"
	"ctxjournal/journal"
	"ctxjournal/journal/statement"
)

func (s *session) postCommit() error {
	head, err := s.repo.Commit("HEAD")
	if err != nil {
		return err
	}
	m, picked := takeMarker(s.repo.GitDir, head.Parents)
	own := pending{Commit: head.ID, Reverts: m.Reverts, Absorbs: append(m.Picks, squashedCommits(head.Message)...), Merged: picked || len(head.Parents) > 1}
	if s.cfg.Writer == config.WriterAction {
		return s.promise(head)
	}
	if rebaseDir(s.repo.GitDir) != "" {
		return s.noteInRebase(head, own)
	}
	checked, err := readChecked(s.repo)
	if err != nil {
		return err
	}
	owed, err := s.isOwed(head, own)
	if err != nil {
		return err
	}
	isOrdinary := !owed && len(head.Parents) == 1 && checked.isLatest(head.Parents[0])
	if isOrdinary && len(ledgerOf(s.repo).all()) == 0 {
		return checked.add(head.ID)
	}
	if amends, err := s.isAmend(head); amends || err != nil {
		return err
	}
	f := &fold{session: s, chain: []*git.Commit{head}, hindrance: s.sequenceHindrance(m)}
	return f.runForHead(own, owed, firstParent(head), checked)
}

// runForHead folds into the commit that git has just made what is owed to it, to a reset before it, and to
// ancestors that ran no hooks. previous is where HEAD was.
func (f *fold) runForHead(own pending, owed bool, previous string, checked *checkedList) (err error) {
	head, uncommitted := f.head(), false
	if !checked.isLatest(previous) && !own.Merged && own.Reverts == "" {
		if uncommitted, err = f.afterReset(head, &own); err != nil {
			return err
		}
	}
	if own.Missed, err = f.missedCommits(head, checked); err != nil {
		return err
	}
	if owed || own.Reset != "" || own.Missed != nil {
		f.fresh = []pending{own}
	}
	f.newHead = head.ID
	if len(f.fresh) > 0 || len(ledgerOf(f.repo).all()) > 0 {
		if err := f.run(); err != nil {
			return err
		}
	}
	if uncommitted {
		return checked.add(f.newHead, lookAgain)
	}
	return checked.add(f.newHead)
}

// noteInRebase records what is owed to a commit made in a rebase, for post-rewrite. At a stop, it may be part of a commit that was split.
func (s *session) noteInRebase(head *git.Commit, own pending) error {
	if s.rebaseState("stopped-sha") != "" || strings.HasSuffix(s.rebaseState("done"), "\nbreak") {
		if amends, err := s.isAmend(head); amends || err != nil {
			return err
		}
		if _, err := s.afterReset(head, &own); err != nil {
			return err
		}
	}
	if !statement.MayState(head, s.cfg) && own.Reset == "" {
		return nil
	}
	return (&fold{session: s, fresh: []pending{own}}).note()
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

// isOwed reports whether a new commit may need anything of the journal.
func (s *session) isOwed(c *git.Commit, own pending) (bool, error) {
	if statement.MayState(c, s.cfg) || own.Reverts != "" {
		return true, nil
	}
	if !own.Merged && !own.withdraws() {
		return false, nil
	}
	return s.changesJournal(c)
}

// changesJournal reports whether the page or the log differs from the first parent's.
func (s *session) changesJournal(c *git.Commit) (bool, error) {
	here, parent := s.repo.At(c.ID), s.repo.At(firstParent(c))
	for _, file := range []string{s.cfg.Memory, s.cfg.Log} {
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

// sequenceHindrance says why git would fail if HEAD moved under `git revert A B` or `git cherry-pick A B`.
func (s *session) sequenceHindrance(m marker) string {
	todo, err := os.ReadFile(filepath.Join(s.repo.GitDir, "sequencer", "todo"))
	switch {
	case strings.Count(strings.TrimSpace(string(todo)), "\n") > 0:
		return "git has more commits to make"
	case err != nil && m.Sequence:
		return "git is finishing a sequence that it resumed"
	}
	return ""
}

// promise tells the author that the Action, not this hook, will write the entries.
func (s *session) promise(head *git.Commit) error {
	if !statement.MayState(head, s.cfg) || rebaseDir(s.repo.GitDir) != "" {
		return nil
	}
	history, err := statement.Read(s.repo, s.cfg, []*git.Commit{head})
	if err != nil {
		return err
	}
	mismatches, err := journal.Mismatches(s.repo.At(head.ID), history)
	for _, line := range slices.Concat(history.Notes, mismatches) {
		s.Say("%s", line)
	}
	if len(history.Commits) > 0 {
		s.Say("this commit's entry lands in %s on merge", s.cfg.Memory)
	}
	return err
}

package hooks

import (
	"bufio"
	"strings"

	"ctxjournal/hooks/pending"
	"ctxjournal/internal/config"
	"ctxjournal/internal/git"
	"ctxjournal/journal"
	"ctxjournal/journal/statement"
)

// postRewrite follows an amend or a rebase. Git gives it each old commit and the new one.
func (s *session) postRewrite() error {
	var pairs []git.Rewritten
	input := bufio.NewScanner(s.Stdin)
	for input.Scan() {
		if ids := strings.Fields(input.Text()); len(ids) >= 2 {
			pairs = append(pairs, git.Rewritten{Old: ids[0], New: ids[1]})
		}
	}
	switch {
	case input.Err() != nil || len(pairs) == 0:
		return input.Err()
	case s.cfg.Writer == config.WriterAction:
		return s.addLessonsToRewritten(pairs)
	case s.arg() == "rebase":
		return s.afterRebase(pairs)
	}
	return s.afterAmend(pairs[0])
}

// afterAmend withdraws the old message's entries, and captures the new one's.
func (s *session) afterAmend(pair git.Rewritten) error {
	head, err := s.repo.Commit("HEAD")
	if err != nil {
		return err
	}
	old, err := s.repo.Commit(pair.Old)
	if err != nil {
		return err
	}
	if head.ID != pair.New { // with no reflog, post-commit took the amend for a new commit
		refs, err := s.repo.Refs()
		if err != nil {
			return err
		}
		if err := s.repo.CopyNotes(refs, []git.Rewritten{{Old: pair.New, New: head.ID}}); err != nil {
			return err
		}
	}
	target, err := s.revertTarget(old)
	if err != nil {
		return err
	}
	made := newCommit{
		change: journal.CommitChange{Commit: head.ID, Reverts: target, Replaces: []string{old.ID}}, previous: old.ID,
		needsJournal: target != "" || statement.MayState(old, s.cfg) || statement.MayState(head, s.cfg),
	}
	if !made.needsJournal {
		if made.needsJournal, err = s.eitherAsksUnstated(old, head); err != nil {
			return err
		}
	}
	w := work{chain: []*git.Commit{head}, rewritten: []git.Rewritten{{Old: old.ID, New: head.ID}}, deferReason: s.sequenceReason(marker{})}
	if s.isRebasing() {
		if made.needsJournal {
			w.changes = []journal.CommitChange{made.change}
		}
		return s.deferEntries(w)
	}
	checked, err := pending.ReadChecked(s.repo)
	if err != nil {
		return err
	}
	return s.afterNewCommit(made, w, checked)
}

// eitherAsksUnstated reports whether a commit asked something of the journal without stating it before it was amended, or does so now.
func (s *session) eitherAsksUnstated(old, amended *git.Commit) (bool, error) {
	if old.Tree == amended.Tree { // whatever was logged for it still holds
		return false, nil
	}
	if asks, err := s.workspace.MayAskUnstated(old); asks || err != nil {
		return asks, err
	}
	return s.workspace.MayAskUnstated(amended)
}

package hooks

import (
	"slices"
	"strings"

	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/journal"
	"ctxjournal/journal/statement"
)

// `git reset` undoes a commit and keeps its changes, among them the entries that a hook put there.
// No hook runs then, so the next commit has to sort them out.

// resetReach is how many moves of HEAD are searched for a reset.
const resetReach = 20

// afterReset looks for entries that a reset left behind. Where head is the undone commit made again, it takes them back:
// change then withdraws those that head holds, and those that are uncommitted go at once. Otherwise change names those that head holds.
// It reports whether some are still uncommitted.
func (s *session) afterReset(head *git.Commit, change *journal.CommitChange) (uncommitted bool, err error) {
	committed, err := s.workspace.ChangesJournal(head)
	if err != nil {
		return false, err
	}
	uncommitted, err = s.logIsUncommitted(head)
	if err != nil || !committed && !uncommitted {
		return false, err
	}
	undone, target, err := s.undoneByReset()
	if undone == nil || err != nil {
		return false, err
	}
	wentBack, err := s.repo.Reaches([]string{undone.ID}, target.ID)
	if err != nil {
		return false, err
	}
	if committed {
		change.Reset, change.ResetSideways = undone.ID, !wentBack
	}
	if undidAmend := !wentBack && sharesAuthorTime(undone, target) && slices.Equal(undone.Parents, target.Parents); undidAmend && committed {
		change.Replaces = append(change.Replaces, undone.ID)
	}
	if again, err := s.isMadeAgain(undone, head); !again || err != nil {
		return uncommitted, err
	}
	reverts, err := s.revertTarget(undone)
	if err != nil {
		return false, err
	}
	if committed && reverts != "" { // after `reset --hard`, head may change the journal and have nothing of that revert
		if committed, err = s.workspace.HoldsEventsOf(head, undone); err != nil {
			return false, err
		}
	}
	if committed {
		change.Replaces, change.Reverts = append(change.Replaces, undone.ID), reverts
	}
	return false, s.dropUncommitted(journal.CommitChange{Commit: undone.ID, Reverts: reverts}, undone, head)
}

// logIsUncommitted reports whether the work tree's log differs from head's.
func (s *session) logIsUncommitted(head *git.Commit) (bool, error) {
	onDisk, _, err := files.ReadOrEmpty(s.repo.WorkTree(), s.cfg.Log)
	if err != nil || onDisk == "" {
		return false, err
	}
	inHead, _, err := files.ReadOrEmpty(s.repo.At(head.ID), s.cfg.Log)
	return strings.ReplaceAll(onDisk, "\r", "") != strings.ReplaceAll(inHead, "\r", ""), err
}

// undoneByReset returns the commit that HEAD was at before its latest reset, or before several that went back a commit at a time,
// and the commit that it was reset to. They are nil where there was no reset.
func (s *session) undoneByReset() (undone, target *git.Commit, err error) {
	moves, err := s.repo.Moves(resetReach)
	latest := slices.IndexFunc(moves, git.Move.IsReset)
	if latest < 0 || err != nil {
		return nil, nil, err
	}
	if target, err = s.repo.Commit(moves[latest].To); err != nil {
		return nil, nil, err
	}
	undone, err = s.repo.Commit(moves[latest].From)
	for _, move := range moves[latest+1:] {
		if err != nil || !move.IsReset() {
			break
		}
		var earlier *git.Commit
		earlier, err = s.repo.Commit(move.From)
		if err != nil || earlier.FirstParent() != undone.ID {
			break
		}
		undone = earlier
	}
	return undone, target, err
}

// isMadeAgain reports whether head stands in place of undone, as after an amend. A commit that another
// branch still has may have been squashed from there.
func (s *session) isMadeAgain(undone, head *git.Commit) (bool, error) {
	if undone.ID == head.ID || slices.Contains(head.Parents, undone.ID) {
		return false, nil
	}
	if isCopy := func(c *git.Commit) bool { return sharesAuthorTime(c, head) && c.Subject() == head.Subject() }; isCopy(undone) { // `commit -c ORIG_HEAD`
		if slices.Equal(undone.Parents, head.Parents) || len(undone.Parents) == 0 {
			return true, nil
		}
		below, err := s.repo.Commit(undone.Parents[0])
		return err == nil && !sharesAuthorTime(below, head), err // else that second has other commits, and the likeness is chance
	}
	if !slices.Equal(undone.Parents, head.Parents) || s.isRebasing() {
		return slices.Equal(undone.Parents, head.Parents), nil
	}
	refs, err := s.repo.Refs()
	return !slices.ContainsFunc(refs, func(ref git.Ref) bool { return ref.ID == undone.ID && strings.HasPrefix(ref.Name, "refs/heads/") }), err
}

// dropUncommitted takes what a hook once wrote for the undone commit out of the index and the work tree, in the files that head left alone.
// It works out those edits again, so whatever a person wrote in the same files stays.
func (s *session) dropUncommitted(change journal.CommitChange, undone, head *git.Commit) error {
	written, err := s.workspace.EditsOnceMade(undone, change)
	if err != nil {
		return err
	}
	var edits []files.Edit
	for _, edit := range files.Reverse(written) {
		content, _, err := files.ReadOrEmpty(s.repo.At(head.ID), edit.Path)
		if err != nil {
			return err
		}
		if content == edit.After {
			edit.Interim = ""
			edits = append(edits, edit)
		}
	}
	unlock, err := files.Lock(s.Context, s.repo.GitDir)
	if err != nil {
		return err
	}
	defer unlock()
	changed, err := s.rewriter("").Uncommitted(head.ID, edits)
	if changed && err == nil && !statement.MayState(head, s.cfg) {
		s.Say("withdrew the uncommitted entries of the commit that was reset; its trailers in a new commit bring them back")
	}
	return err
}

func sharesAuthorTime(a, b *git.Commit) bool { return a.Author == b.Author && a.When.Equal(b.When) }

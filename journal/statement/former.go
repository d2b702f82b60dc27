package statement

import (
	"slices"

	"ctxjournal/internal/git"
	"ctxjournal/journal/eventlog"
)

// FormerCommit is a commit that HEAD was once at, and what took its place.
type FormerCommit struct {
	*Commit
	Successor string // the stamp of the commit that replaced it by an amend, or after a reset
	Amended   bool

	moves []git.Move // the whole reflog that it was found in
}

// WasRewordedInto reports whether c is the former commit with another message: the same change, made by the same author
// in the same second. A plain `git commit` that makes such a copy follows `git merge --squash`, and is no rewording.
func (h *History) WasRewordedInto(former FormerCommit, c *Commit) (bool, error) {
	if former.Commit == nil || len(former.Parents) == 0 {
		return false, nil
	}
	madeAnew := slices.ContainsFunc(former.moves, func(move git.Move) bool { return move.IsCommit() && move.To == c.ID })
	if madeAnew || former.Stamp != c.Stamp || former.Tree != c.Tree {
		return false, nil
	}
	before, err := h.Repo.Commit(former.Parents[0])
	if err != nil {
		return false, err
	}
	now, err := h.Repo.Commit(c.Parents[0])
	return err == nil && before.Tree == now.Tree, err
}

// reflogReach is how many moves of HEAD are searched for a reworded commit.
const reflogReach = 200

// FormerCommits finds in the reflog the commits that events were logged for. It lists them by source key.
func (h *History) FormerCommits(byStamp map[string][]*eventlog.Event) (map[string]FormerCommit, error) {
	moves, err := h.Repo.Moves(reflogReach)
	if err != nil {
		return nil, err
	}
	formers := map[string]FormerCommit{}
	for i, move := range moves {
		if move.From == "" || move.From == move.To {
			continue
		}
		old, err := h.Repo.Commit(move.From)
		if err != nil {
			return nil, err
		}
		if byStamp[StampOf(old)] == nil {
			continue
		}
		former, err := h.formerCommit(old, moves[:i+1])
		if err != nil {
			return nil, err
		}
		former.moves = moves
		for _, s := range former.Statements {
			if formers[s.Key].Successor == "" {
				formers[s.Key] = former
			}
		}
	}
	return formers, nil
}

// formerCommit describes the commit that the last of these moves, which are newest first, left.
func (h *History) formerCommit(old *git.Commit, moves []git.Move) (former FormerCommit, err error) {
	if former.Commit, err = h.Read(old); err != nil {
		return former, err
	}
	move := moves[len(moves)-1]
	former.Amended = move.IsAmend()
	if move.IsReset() && len(moves) > 1 && moves[len(moves)-2].IsCommit() {
		move = moves[len(moves)-2]
	} else if !former.Amended {
		return former, nil
	}
	next, err := h.Repo.Commit(move.To)
	if err == nil && slices.Equal(next.Parents, old.Parents) {
		former.Successor = StampOf(next)
	}
	return former, err
}

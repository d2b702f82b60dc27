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
}

// reflogReach is how many moves of HEAD are searched for a reworded commit.
const reflogReach = 200

// FormerCommits finds in the reflog the commits that events were logged for. It lists them by source key.
func (h *History) FormerCommits(byStamp map[string][]*eventlog.Event) (formers map[string]FormerCommit, err error) {
	if h.Moves, err = h.Repo.Moves(reflogReach); err != nil {
		return nil, err
	}
	formers = map[string]FormerCommit{}
	for i, move := range h.Moves {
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
		former, err := h.formerCommit(old, h.Moves[:i+1])
		if err != nil {
			return nil, err
		}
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

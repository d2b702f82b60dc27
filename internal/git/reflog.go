package git

import (
	"strconv"
	"strings"
)

// Move is one entry of HEAD's reflog.
type Move struct {
	From, To string // From is "" for the oldest move that was read
	Reason   string // such as "commit (amend): Fix the cache"
}

// IsAmend reports whether the move replaced a commit by `git commit --amend`.
func (m Move) IsAmend() bool { return strings.HasPrefix(m.Reason, "commit (amend)") }

// IsCommit reports whether a plain `git commit` made the move.
func (m Move) IsCommit() bool { return strings.HasPrefix(m.Reason, "commit: ") }

// IsReset reports whether `git reset` moved HEAD to another commit.
func (m Move) IsReset() bool {
	return strings.HasPrefix(m.Reason, "reset: ") && m.From != m.To && m.From != ""
}

// Moves lists HEAD's latest moves, newest first. There are none where the reflog is switched off,
// or while HEAD has no commit, as in a scratch repository.
func (r *Repo) Moves(limit int) ([]Move, error) {
	out, err := r.run("log", "--walk-reflogs", "-n", strconv.Itoa(limit), "--no-show-signature", "--no-color", "--format=%H %gs", "HEAD", "--")
	if err != nil {
		if hasCommit, lookupErr := r.Has("HEAD"); lookupErr == nil && !hasCommit {
			return nil, nil
		}
	}
	var moves []Move
	for i, line := range lines(out) {
		id, reason, _ := strings.Cut(line, " ")
		if i > 0 {
			moves[i-1].From = id
		}
		moves = append(moves, Move{To: id, Reason: reason})
	}
	return moves, err
}

// ReplaceHead puts another commit in place of the one that HEAD has just moved to, unless something else has moved it since.
// The reflogs of HEAD and of its branch, if it has one, then read as if git had made that commit, so `HEAD@{1}` is what it was.
// last is HEAD's latest move, or the zero value where there is none.
func (r *Repo) ReplaceHead(old, replacement, branch string, last Move) error {
	if last.To != old || last.Reason == "" {
		_, err := r.run("update-ref", "-m", "ctxjournal: update the journal", "HEAD", replacement, old)
		return err
	}
	if _, err := r.run("update-ref", "-m", last.Reason, "HEAD", replacement, old); err != nil {
		return err
	}
	args := []string{"reflog", "delete", "--rewrite", "HEAD@{1}"}
	if branch != "" {
		args = append(args, branch+"@{1}")
	}
	_, _ = r.run(args...) // HEAD has moved, so this must not fail the step; a branch may have no reflog
	return nil
}

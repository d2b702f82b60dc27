package hooks

import (
	"os"
	"path/filepath"
	"strings"

	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/journal/statement"
)

// An author may give a revert a message of their own, which then does not name what it undoes.
// This clone keeps a memo of the target, so that the commit is still a revert after an amend or a rebase.

func (s *session) memoFile(commit string) string {
	return filepath.Join(s.repo.StateDir(), "reverts", commit)
}

// rememberTarget keeps the memo for a commit, under the id that it has after its rewrite, if its message needs one.
func (s *session) rememberTarget(commit *git.Commit, id, target string) error {
	if statement.NamingTarget(commit, target) == commit {
		return nil
	}
	return files.WriteFile(s.memoFile(id), target, 0o666)
}

// revertTarget is the one commit that a commit undoes, or "".
func (s *session) revertTarget(commit *git.Commit) (string, error) {
	if memo, err := os.ReadFile(s.memoFile(commit.ID)); err == nil {
		return string(memo), nil
	}
	if !strings.Contains(commit.Message, statement.RevertLine) {
		return "", nil
	}
	history, err := statement.Read(s.repo, s.cfg, []*git.Commit{commit})
	if err != nil {
		return "", err
	}
	if reverts := history.Reverts(); len(reverts) == 1 && len(reverts[0].Undoes) == 1 {
		return reverts[0].Undoes[0].ID, nil
	}
	return "", nil
}

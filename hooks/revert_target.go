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

const revertLine = "This reverts commit "

func (s *session) memoFile(commit string) string {
	return filepath.Join(s.repo.StateDir(), "reverts", commit)
}

func (s *session) rememberTarget(commit *git.Commit, id, target string) error {
	if withRevertTarget(commit, target) == commit {
		return nil
	}
	return files.WriteFile(s.memoFile(id), target, 0o666)
}

// revertTarget is the one commit that a commit undoes, or "".
func (s *session) revertTarget(commit *git.Commit) (string, error) {
	if memo, err := os.ReadFile(s.memoFile(commit.ID)); err == nil {
		return string(memo), nil
	}
	if !strings.Contains(commit.Message, revertLine) {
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

// withRevertTarget restores git's line to a message that lacks it.
func withRevertTarget(commit *git.Commit, target string) *git.Commit {
	if target == "" || strings.Contains(commit.Message, revertLine) {
		return commit
	}
	named := *commit
	named.Message += "\n" + revertLine + target + ".\n"
	return &named
}

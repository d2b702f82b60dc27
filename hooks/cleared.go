package hooks

import (
	"os"
	"path/filepath"
)

// Pre-commit has compared an ordinary commit with the standing reverts, so post-commit need not. The one leaves a note for the other.
// Git gives all the hooks of one commit the same author date, which tells a note that an abandoned commit left.

func (s *session) clearedFile() string { return filepath.Join(s.repo.StateDir(), "cleared") }

// noteCleared says that the commit being made repeats no reverted change and moves no page, or with cleared false takes that back.
func (s *session) noteCleared(cleared bool) {
	if !cleared {
		_ = os.Remove(s.clearedFile()) // usually there is none
		return
	}
	_ = os.WriteFile(s.clearedFile(), []byte(s.Env.Getenv("GIT_AUTHOR_DATE")), 0o666) // without it, post-commit looks for itself
}

// takeCleared reports whether pre-commit cleared the commit that has just been made.
func (s *session) takeCleared() bool {
	date, err := os.ReadFile(s.clearedFile())
	if err != nil {
		return false
	}
	s.noteCleared(false)
	return len(date) > 0 && string(date) == s.Env.Getenv("GIT_AUTHOR_DATE")
}

package hooks

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ctxjournal/hooks/install"
	"ctxjournal/internal/files"
	"ctxjournal/journal/statement"
)

// marker is what only prepare-commit-msg can see of a revert or cherry-pick: git has cleared it by post-commit.
type marker struct {
	Head     string // the marker holds only for a child of this commit
	Reverts  string
	Picks    []string
	Sequence bool // the commit is one of several that git is making
}

func (call Call) prepareCommitMsg() error {
	message := call.locate(call.arg())
	gitDir := filepath.Dir(message)
	_ = os.Remove(filepath.Join(gitDir, install.MarkerFile)) // usually there is none
	if !files.OnDisk(filepath.Join(gitDir, "MERGE_MSG")) || files.OnDisk(filepath.Join(gitDir, "MERGE_HEAD")) || rebaseDir(gitDir) != "" {
		return nil
	}
	if err := call.inRepository((*session).leaveMarker); err != nil {
		return err
	}
	if call.Env.Getenv("GIT_EDITOR") == ":" { // git's sign that no editor will open
		return nil
	}
	return askForReason(message)
}

func (s *session) leaveMarker() error {
	head, err := s.repo.Commit("HEAD")
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	m := marker{Head: head.ID, Sequence: files.OnDisk(filepath.Join(s.repo.GitDir, "sequencer"))}
	if target, err := s.repo.Commit("REVERT_HEAD"); err == nil {
		m.Reverts = target.ID
	}
	if source, err := s.repo.Commit("CHERRY_PICK_HEAD"); err == nil {
		m.Picks = []string{source.ID}
	}
	data, err := json.Marshal(m)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(s.repo.GitDir, install.MarkerFile), data, 0o666)
}

// takeMarker returns the marker that was left for a commit with these parents.
func takeMarker(gitDir string, parents []string) (m marker, found bool) {
	file := filepath.Join(gitDir, install.MarkerFile)
	data, err := os.ReadFile(file)
	if err != nil {
		return marker{}, false
	}
	_ = os.Remove(file) // the next prepare-commit-msg would
	if json.Unmarshal(data, &m) != nil || !slices.Equal(parents, []string{m.Head}) {
		return marker{}, false
	}
	return m, true
}

const reasonPrompt = ` Why is this being undone? Say so above, and the project's memory keeps it. "Memory: none" skips that.`

// askForReason adds a line to git's own comments, so that whatever strips those strips it too.
func askForReason(file string) error {
	data, err := os.ReadFile(file)
	if err != nil || !strings.Contains(string(data), "\n"+statement.RevertLine) {
		return err
	}
	lines := strings.Split(string(data), "\n")
	bare := slices.IndexFunc(lines, func(line string) bool { return len(line) == 1 && strings.ContainsAny(line, "#;@!$%^&|:") })
	if bare < 0 {
		return nil
	}
	sign, at := lines[bare], bare
	for at > 0 && strings.HasPrefix(lines[at-1], sign) {
		at--
	}
	if strings.Contains(strings.Join(lines[at:bare], ""), ">8") { // only what is below the scissors goes
		at = bare
	}
	return os.WriteFile(file, []byte(strings.Join(slices.Insert(lines, at, sign+reasonPrompt), "\n")), 0o666)
}

package snapshot

import (
	"slices"
	"testing"

	"ctxjournal/internal/git"
)

func TestChildren(t *testing.T) {
	var entries []git.File
	for _, name := range []string{"a.go", "a/b/c.go", "a/b/d.go", "a/e.go", "a0", "conflict", "conflict/f.go", "z/g.go"} {
		entries = append(entries, git.File{Path: name, Mode: git.ModeFile})
	}
	s := newSnapshot(nil, "", entries)
	for dir, want := range map[string][]string{
		".":      {"a", "z", "a.go", "a0", "conflict"},
		"a":      {"a/b", "a/e.go"},
		"a/b":    {"a/b/c.go", "a/b/d.go"},
		"a.go":   nil,
		"absent": nil,
	} {
		if got := s.Children(dir); !slices.Equal(got, want) {
			t.Errorf("Children(%q) = %q, want %q", dir, got, want)
		}
	}
}

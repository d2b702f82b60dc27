package pathhistory

import (
	"cmp"
	"fmt"
)

// version is a blob at a path. Whether it is a filter's stored form or the text itself depends on the commit too.
type version struct{ commit, name, blob string }

// versionText is the text of a version.
type versionText struct {
	content string
	isBlob  bool // it is there, and no filter changed it
}

// TextAt returns the text of a file that has a blob in a commit, or in the index for "". It is "" if it cannot be read.
func (t *Timeline) TextAt(commit, name, blob string) string {
	key := version{commit, name, blob}
	found, known := t.texts.Get(key)
	if !known {
		found = t.texts.Add(key, t.readText(key))
	}
	if !found.isBlob {
		t.doubts++
	}
	return found.content
}

func (t *Timeline) readText(v version) versionText {
	misses := t.misses
	stored := t.load(v.blob)
	content, err := t.repo.At(v.commit).Smudge(v.name, stored)
	if err != nil {
		content = ""
		t.misses++
		t.filterErr = cmp.Or(t.filterErr, fmt.Errorf("an older version of %s could not be read: %w", v.name, err))
	}
	return versionText{content, content == stored && t.misses == misses}
}

// TextBefore returns the text of a file just before one of its changes.
func (t *Timeline) TextBefore(e Event) string {
	parent := ""
	if parents := t.steps[e.Step].Parents; len(parents) > 0 {
		parent = parents[0]
	}
	return t.TextAt(parent, e.Path, e.Old)
}

// textAfter returns the text of a file as one of its changes left it.
func (t *Timeline) textAfter(e Event) string {
	s := t.steps[e.Step]
	if e.New != "" {
		return t.TextAt(s.Commit, e.Path, e.New)
	}
	content, _ := s.read(e.Path) // a file that cannot be read is like no other
	return content
}

// FilterErr is the first failure to read a file through its filter. With one, Incomplete is true.
func (t *Timeline) FilterErr() error { return t.filterErr }

// Package files reads and writes inside one folder: locked, atomically, and never through a link that leaves it.
package files

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
)

// Snapshot is a set of files: a commit, the index or the work tree. Paths use "/" and are
// relative to its top, which is ".". An absent path gives fs.ErrNotExist.
type Snapshot interface {
	Read(path string) (string, error)
	List(dir string) ([]string, error)
}

// Edit replaces the whole content of one file.
type Edit struct {
	Path           string
	Before, After  string
	Create, Delete bool

	// Interim, when set, is written before any other edit of the same batch, and After in
	// its turn. It holds both old and new text, so a crash in between hides neither.
	Interim string
}

// ReadOrEmpty reads a file that may be absent.
func ReadOrEmpty(from Snapshot, path string) (content string, exists bool, err error) {
	content, err = from.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", false, nil
	}
	return content, err == nil, err
}

// Draft is a snapshot with changes that are not written yet.
type Draft struct {
	base  Snapshot
	edits map[string]*Edit
	order []string
}

// NewDraft starts with no changes to base.
func NewDraft(base Snapshot) *Draft { return &Draft{base: base, edits: map[string]*Edit{}} }

// Base returns the snapshot that the draft changes.
func (d *Draft) Base() Snapshot { return d.base }

// Read returns a file as the draft has it.
func (d *Draft) Read(path string) (string, error) {
	edit, changed := d.edits[path]
	switch {
	case !changed:
		return d.base.Read(path)
	case edit.Delete:
		return "", &fs.PathError{Op: "read", Path: path, Err: fs.ErrNotExist}
	}
	return edit.After, nil
}

// List returns the names in a folder as the draft has it.
func (d *Draft) List(dir string) ([]string, error) {
	listed, err := d.base.List(dir)
	names := map[string]bool{}
	for _, name := range listed {
		names[name] = true
	}
	for _, edit := range d.edits {
		below, inside := strings.CutPrefix(edit.Path, path.Clean(dir)+"/")
		if !inside && dir != "." {
			continue
		}
		if name, _, deeper := strings.Cut(below, "/"); !edit.Delete {
			names[name] = true
		} else if !deeper {
			delete(names, name)
		}
	}
	if len(names) > 0 && errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return slices.Sorted(maps.Keys(names)), err
}

// Write sets a file's content.
func (d *Draft) Write(path, content string) error { return d.set(path, content, false) }

// Remove deletes a file.
func (d *Draft) Remove(path string) error { return d.set(path, "", true) }

func (d *Draft) set(path, content string, remove bool) error {
	edit, changed := d.edits[path]
	if !changed {
		before, exists, err := ReadOrEmpty(d.base, path)
		if err != nil {
			return err
		}
		edit = &Edit{Path: path, Before: before, Create: !exists}
		d.edits[path], d.order = edit, append(d.order, path)
	}
	edit.After, edit.Delete = content, remove
	return nil
}

// Edits lists the real changes, in the order that their files were first written.
func (d *Draft) Edits() []Edit {
	var edits []Edit
	for _, path := range d.order {
		if edit := d.edits[path]; edit.Create != edit.Delete || edit.Before != edit.After {
			edits = append(edits, *edit)
		}
	}
	return edits
}

// Reverse returns the edits that take these back.
func Reverse(edits []Edit) []Edit {
	var back []Edit
	for _, edit := range slices.Backward(edits) {
		back = append(back, Edit{Path: edit.Path, Before: edit.After, After: edit.Before, Create: edit.Delete, Delete: edit.Create, Interim: edit.Interim})
	}
	return back
}

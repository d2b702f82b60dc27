package files

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
)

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

// ReadUpTo is Read, but refuses a file over limit bytes without reading it.
func (d *Draft) ReadUpTo(name string, limit int64) (string, error) {
	edit, changed := d.edits[name]
	switch {
	case !changed:
		return Limited(d.base, limit).Read(name)
	case int64(len(edit.After)) > limit:
		return "", TooLarge(name, limit)
	}
	return d.Read(name)
}

// Resolve follows the symlinks of the draft's base.
func (d *Draft) Resolve(name string) (string, error) { return Resolve(d.base, name) }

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

// Apply makes edits in the draft.
func (d *Draft) Apply(edits []Edit) error {
	for _, edit := range edits {
		if err := d.set(edit.Path, edit.After, edit.Delete); err != nil {
			return err
		}
	}
	return nil
}

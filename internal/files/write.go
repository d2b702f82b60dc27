package files

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/rogpeppe/go-internal/robustio"
)

// ErrChanged means that someone else wrote a file after it was read.
var ErrChanged = errors.New("it changed in the meantime; run the command again")

// Apply writes the edits in order, each safely on disk before the next. It writes nothing if a
// file or its folder is read-only, or a file is no longer what its edit started from. The caller holds the Lock.
func (t Tree) Apply(edits []Edit) error {
	var interim, final []Edit
	for _, edit := range edits {
		if err := t.verify(edit); err != nil {
			return fmt.Errorf("cannot write %s: %w", edit.Path, err)
		}
		if edit.Interim != "" && edit.Interim != edit.Before {
			interim = append(interim, Edit{Path: edit.Path, Before: edit.Before, After: edit.Interim, Create: edit.Create})
			edit.Before, edit.Create = edit.Interim, false
		}
		if edit.Create || edit.Delete || edit.Before != edit.After {
			final = append(final, edit)
		}
	}
	for _, edit := range append(interim, final...) {
		if err := t.write(edit); err != nil {
			return fmt.Errorf("cannot write %s: %w", edit.Path, err)
		}
	}
	return nil
}

// verify fails unless the edit may still be made.
func (t Tree) verify(edit Edit) error {
	content, exists, err := ReadOrEmpty(t, edit.Path)
	if err != nil {
		return err
	}
	if exists == edit.Create || content != edit.Before {
		return ErrChanged
	}
	location, err := t.locate(edit.Path)
	switch {
	case err != nil:
		return err
	case isReadOnly(location):
		return errors.New("it is read-only")
	case runtime.GOOS != "windows" && isReadOnly(filepath.Dir(location)): // Windows ignores that mark on a folder
		return errors.New("its folder is read-only")
	}
	return nil
}

func isReadOnly(location string) bool {
	info, err := os.Stat(location)
	return err == nil && info.Mode().Perm()&0o222 == 0
}

func (t Tree) write(edit Edit) error {
	location, err := t.locate(edit.Path)
	if err != nil {
		return err
	}
	unchanged := func() error { return t.verify(edit) }
	if !edit.Delete {
		return replace(location, edit.After, 0o666, unchanged)
	}
	if err := unchanged(); err != nil {
		return err
	}
	return os.Remove(location)
}

// WriteFile atomically sets the content of a file anywhere, such as in the git directory.
// A new file gets perm, and an existing one keeps its own.
func WriteFile(location, content string, perm fs.FileMode) error {
	return replace(location, content, perm, func() error { return nil })
}

// replace renames a finished copy over the file, if allowed agrees at the last moment.
// The copy has a fixed name, so the next run clears one that a killed run left.
func replace(location, content string, perm fs.FileMode, allowed func() error) error {
	dir, name := filepath.Split(location)
	if err := os.MkdirAll(filepath.Clean(dir), 0o777); err != nil {
		return err
	}
	temporary := filepath.Join(dir, "."+name+".ctxjournal-tmp")
	_ = os.Remove(temporary)
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if err != nil {
		return err
	}
	if info, absent := os.Stat(location); absent == nil {
		err = file.Chmod(info.Mode().Perm())
	}
	if err == nil {
		_, err = file.WriteString(content)
	}
	if err = errors.Join(err, file.Sync(), file.Close()); err == nil {
		err = allowed()
	}
	if err == nil {
		err = robustio.Rename(temporary, location) // it tries again while a scanner on Windows holds the file
	}
	if err != nil {
		_ = os.Remove(temporary)
	}
	return err
}

// Undo takes back as much of a batch as was written, last first. It stops at a file that
// it cannot put back, since those written before it may hold the text that left it.
func (t Tree) Undo(edits []Edit) error {
	for _, back := range Reverse(edits) {
		content, exists, err := ReadOrEmpty(t, back.Path)
		if err == nil && content == back.After && exists != back.Delete {
			continue // it was not written
		}
		if back.Interim != "" && content == back.Interim {
			back.Before = content
		}
		if err := t.write(back); err != nil {
			return err
		}
	}
	return nil
}

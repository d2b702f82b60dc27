package files

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Backup holds files as they were before a series of changes, so that a failure can take all of them back.
type Backup struct{ saved []savedFile }

// savedFile is the state of one location. Two of them are equal if nothing has changed there.
type savedFile struct {
	location string
	exists   bool
	mode     fs.FileMode
	content  string // of a file, or the target of a symlink
}

// Add saves what is at each absolute path: a file, a symlink and the file that it leads to, or the absence of it and of its folders.
func (b *Backup) Add(locations ...string) error {
	for _, location := range locations {
		if slices.ContainsFunc(b.saved, func(s savedFile) bool { return s.location == location }) {
			continue
		}
		file, err := readState(location)
		if err == nil && !file.exists && filepath.Dir(location) != location {
			err = b.Add(filepath.Dir(location))
		}
		if err != nil {
			return err
		}
		b.saved = append(b.saved, file)
		if target, broken := filepath.EvalSymlinks(location); broken == nil && file.mode&fs.ModeSymlink != 0 {
			if err := b.Add(target); err != nil {
				return err
			}
		}
	}
	return nil
}

func readState(location string) (savedFile, error) {
	file := savedFile{location: location}
	info, err := os.Lstat(location)
	if errors.Is(err, fs.ErrNotExist) {
		return file, nil
	} else if err != nil {
		return file, err
	}
	file.exists, file.mode = true, info.Mode()
	switch {
	case file.mode&fs.ModeSymlink != 0:
		file.content, err = os.Readlink(location)
	case file.mode.IsRegular():
		var content []byte
		content, err = os.ReadFile(location)
		file.content = string(content)
	}
	return file, err
}

// Restore puts back whatever differs from its saved state, last saved first.
func (b *Backup) Restore() (err error) {
	for _, file := range slices.Backward(b.saved) {
		err = errors.Join(err, file.restore())
	}
	return err
}

func (f savedFile) restore() error {
	now, err := readState(f.location)
	switch {
	case err != nil || now == f:
		return err
	case !f.exists:
		return os.Remove(f.location)
	case f.mode.IsRegular():
		return errors.Join(WriteFile(f.location, f.content, f.mode.Perm()), os.Chmod(f.location, f.mode.Perm()))
	case f.mode&fs.ModeSymlink != 0:
		_ = os.Remove(f.location) // if something stays in the way, Symlink says so
		return errors.Join(os.MkdirAll(filepath.Dir(f.location), 0o777), os.Symlink(f.content, f.location))
	}
	return nil
}

package files

import (
	"errors"
	"fmt"
)

// MaxSize is the largest file that Read takes.
const MaxSize = 256 << 20

// ErrTooLarge means that a file was not read, because of its size.
var ErrTooLarge = errors.New("is over the limit")

// TooLarge refuses a file of over limit bytes, which is a whole number of MiB.
func TooLarge(name string, limit int64) error {
	return fmt.Errorf("%s %w of %d MiB", name, ErrTooLarge, limit>>20)
}

// Limited is a snapshot that refuses files of over limit bytes. Where from has a ReadUpTo method, they are not even read.
func Limited(from Snapshot, limit int64) Snapshot { return limited{from, limit} }

type limited struct {
	Snapshot
	limit int64
}

func (l limited) Read(name string) (string, error) {
	if from, can := l.Snapshot.(interface {
		ReadUpTo(string, int64) (string, error)
	}); can {
		return from.ReadUpTo(name, l.limit)
	}
	content, err := l.Snapshot.Read(name)
	if int64(len(content)) > l.limit {
		return "", TooLarge(name, l.limit)
	}
	return content, err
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

// Exists reports whether there is such a file, whatever its size.
func Exists(from Snapshot, name string) (bool, error) {
	_, exists, err := ReadOrEmpty(Limited(from, 1<<20), name)
	if errors.Is(err, ErrTooLarge) {
		return true, nil
	}
	return exists, err
}

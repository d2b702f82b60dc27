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

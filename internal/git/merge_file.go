package git

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strconv"
)

// FileMerger merges texts with `git merge-file`. It needs no repository, but follows the merge.conflictStyle of one that holds Dir.
type FileMerger struct {
	Context    context.Context
	Dir        string
	Env        []string
	MarkerSize int // the length of a conflict marker
}

// maxConflicts is the highest status with which `git merge-file` counts conflicts. A higher one is a failure.
const maxConflicts = 127

// Merge returns git's three-way merge of a text, which has conflict markers if it is not clean.
func (m FileMerger) Merge(base, ours, theirs string) (merged string, clean bool, err error) {
	folder, err := os.MkdirTemp("", "ctxjournal-merge-")
	if err != nil {
		return "", false, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()

	args := []string{"merge-file", "--stdout", "--marker-size=" + strconv.Itoa(m.MarkerSize)}
	for _, version := range []struct{ label, content string }{{"ours", ours}, {"base", base}, {"theirs", theirs}} {
		file := filepath.Join(folder, version.label)
		if err := os.WriteFile(file, []byte(version.content), 0o600); err != nil {
			return "", false, err
		}
		args = append(args, "-L", version.label, file)
	}
	merged, err = newRepo(m.Context, m.Dir, m.Env).run(args...)
	var failure *Error
	if errors.As(err, &failure) && failure.Status > 0 && failure.Status <= maxConflicts {
		return merged, false, nil
	}
	return merged, err == nil, err
}

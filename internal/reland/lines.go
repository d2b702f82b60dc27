package reland

import (
	"errors"
	"io/fs"
	"iter"
	"strings"

	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
)

// maxFileSize is the size of the largest file whose lines are read. A larger one is data.
const maxFileSize = 1 << 20

// hash stands for a line in a sample. How it is computed is part of the log's format.
type hash uint32

const hashBits = 24

// fnv is a 64-bit FNV-1a hash in the making. The standard library's would need each line copied without its spaces.
type fnv uint64

const emptyFNV fnv = 14695981039346656037

// with adds the bytes of a text that are not white space or control characters, and counts them.
func (h fnv) with(words string) (sum fnv, length int) {
	for i := range len(words) {
		if words[i] > ' ' {
			h = (h ^ fnv(words[i])) * 1099511628211
			length++
		}
	}
	return h, length
}

func (h fnv) folded() hash { return hash((h ^ h>>hashBits ^ h>>(2*hashBits)) & (1<<hashBits - 1)) }

// line is one line of a file. Its indentation, spacing and line end do not count.
type line struct {
	anywhere hash // of its text
	inFile   hash // of the file's path and its text
	length   int
	number   int // from 1
}

// linesOf lists the lines of a file that are not blank.
func linesOf(path, content string) iter.Seq[line] {
	return func(yield func(line) bool) {
		salt, _ := emptyFNV.with(path)
		number := 0
		for words := range strings.Lines(content) {
			number++
			sum, length := emptyFNV.with(words)
			if length > 0 && !yield(line{sum.folded(), (sum ^ salt).folded(), length, number}) {
				return
			}
		}
	}
}

// readText reads a blob by any name. One that is binary or too large is empty; found is false if the clone has none.
func readText(repo *git.Repo, name string) (content string, found bool, err error) {
	blob, err := repo.ObjectUpTo(name, maxFileSize)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", false, nil
	case errors.Is(err, files.ErrTooLarge):
		return "", true, nil
	case err != nil || blob.Type != "blob" || strings.IndexByte(blob.Data, 0) >= 0:
		return "", true, err
	}
	return blob.Data, true, nil
}

// readSides reads a changed file before and after. Both are empty if a partial clone lacks either.
func readSides(repo *git.Repo, change git.Change) (before, after string, err error) {
	found := true
	if git.IsRegular(change.OldMode) {
		before, found, err = readText(repo, change.Old)
	}
	if git.IsRegular(change.NewMode) && found && err == nil {
		after, found, err = readText(repo, change.New)
	}
	if !found {
		return "", "", err
	}
	return before, after, err
}

package reland

import (
	"errors"
	"hash/crc32"
	"io/fs"
	"iter"
	"strings"
	"sync"

	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

// maxFileSize is the size of the largest file whose lines are read. A larger one is data.
const maxFileSize = 1 << 20

// hash stands for a line in a sample: the low 24 bits of a CRC-32C. It is part of the log's format.
type hash uint32

const (
	hashBits = 24
	hashMask = 1<<hashBits - 1
)

var crcTable = sync.OnceValue(func() *crc32.Table { return crc32.MakeTable(crc32.Castagnoli) })

func hashOf(words []byte) hash { return hash(crc32.Checksum(words, crcTable()) & hashMask) }

// line is one line of a file, without the white space around it.
type line struct {
	anywhere hash // of its text; inverted in a document, since code that is quoted there has not come back
	inFile   hash // of its text, XOR that of the file's path
	length   int
}

// linesOf lists the lines of a file that are long enough to say something, each with its number.
func linesOf(path, content string) iter.Seq2[int, line] {
	return func(yield func(int, line) bool) {
		buffer := []byte(path)
		salt, number := hashOf(buffer), 0
		var inversion hash
		if isDocument(path) {
			inversion = hashMask
		}
		for words := range strings.Lines(content) {
			number++
			words = strings.TrimSpace(words)
			if len(words) < shortestLine {
				continue
			}
			buffer = append(buffer[:0], words...)
			sum := hashOf(buffer)
			if !yield(number, line{sum ^ inversion, sum ^ salt, len(words)}) {
				return
			}
		}
	}
}

// isDocument reports whether a file is prose, by its name.
func isDocument(path string) bool {
	return markdown.IsFile(path) || text.HasSuffix(strings.ToLower(path), ".rst", ".adoc", ".asciidoc")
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

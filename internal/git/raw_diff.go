package git

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
)

// Change is a file or folder that differs between two trees, without rename detection.
type Change struct {
	Path             string
	Status           byte   // 'A', 'D', 'M' or 'T'
	Old, New         string // object ids; all zeros for the side that lacks the path
	OldMode, NewMode string
}

// IsFolder reports whether the path is a folder on either side.
func (c Change) IsFolder() bool { return c.OldMode == ModeFolder || c.NewMode == ModeFolder }

// endOfBatch is a line that names no commit, which `diff-tree --stdin` prints back and flushes.
const endOfBatch = "~\n"

// rawDiff runs a command that prints one diff in the raw format with -z.
func rawDiff(cmd *exec.Cmd) (changes []Change, err error) {
	err = stream(cmd, func(out io.Reader) error {
		changes, err = readRawDiff(bufio.NewReaderSize(out, pipeBuffer), nil)
		if errors.Is(err, io.EOF) {
			return nil
		}
		return err
	})
	return changes, err
}

// readRawDiff reads git's raw format with -z, up to a byte that starts no record. If the output ends there, the error is io.EOF.
// It leaves out unmerged paths, changed folders, and the edits of files that keepEdit rejects; nil keeps all edits.
func readRawDiff(out *bufio.Reader, keepEdit func(path string) bool) ([]Change, error) {
	changes := make([]Change, 0, 32) // on the stack, and enough for most commits
	var meta []byte                  // ":OLD_MODE NEW_MODE OLD_ID NEW_ID STATUS"; most records of a walk are left out, so it is reused
	for {
		if first, err := out.Peek(1); err != nil || first[0] != ':' {
			return append([]Change(nil), changes...), err
		}
		field, err := readField(out)
		if err != nil {
			return nil, err
		}
		meta = append(meta[:0], field...)
		field, err = readField(out)
		if err != nil {
			return nil, err
		}
		status := meta[len(meta)-1]
		if status == 'U' || status == 'M' && bytes.HasPrefix(meta, []byte(":"+ModeFolder)) {
			continue
		}
		path := string(field)
		if status == 'M' && keepEdit != nil && !keepEdit(path) {
			continue
		}
		change, rest := Change{Path: path, Status: status}, string(meta[1:])
		for _, part := range [...]*string{&change.OldMode, &change.NewMode, &change.Old, &change.New} {
			*part, rest, _ = strings.Cut(rest, " ")
		}
		if rest == "" {
			return nil, fmt.Errorf("unexpected record in a raw diff: %q", meta)
		}
		changes = append(changes, change)
	}
}

// readField returns the bytes up to the next NUL. They are valid until the next read.
func readField(out *bufio.Reader) ([]byte, error) {
	field, err := out.ReadSlice(0)
	switch {
	case err == nil:
		return field[:len(field)-1], nil
	case errors.Is(err, io.EOF):
		return nil, io.ErrUnexpectedEOF
	}
	return nil, err
}

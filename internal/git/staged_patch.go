package git

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strconv"
	"strings"
)

// ChangedLine is a line that a change added to a text file, or removed from it.
type ChangedLine struct {
	Path    string // before the change
	Text    string
	Removed bool
}

// mostPatchBytes bounds the wait for the lines of a large commit.
const mostPatchBytes = 256 << 10

// StagedPatch is StagedChanges with the changed lines, from the same process. Of a large commit it gives only the first lines,
// and none if this clone lacks the older contents.
func (r *Repo) StagedPatch() (changes []Change, changed []ChangedLine, err error) {
	cmd := r.offline("-c", "core.bigFileThreshold=512k", "diff-index", "--cached", "-z", "--no-renames", "--ignore-submodules=none",
		"--raw", "--patch", "--unified=0", "--no-prefix", "--no-color", "--no-ext-diff", "--no-textconv", "HEAD", "--")
	err = stream(cmd, func(output io.Reader) error {
		out := bufio.NewReaderSize(output, pipeBuffer)
		if changes, err = readRawDiff(out, nil); err == nil {
			changed, err = readPatch(out)
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		return err
	})
	if err != nil {
		changes, err = r.StagedChanges()
		return changes, nil, err
	}
	return changes, changed, nil
}

// readPatch reads changed lines until the output ends, with io.EOF, or until it has enough, with errStop.
func readPatch(out *bufio.Reader) (changed []ChangedLine, err error) {
	var path string
	for size, inHunks := 0, false; size < mostPatchBytes; {
		line, err := readShortLine(out)
		size += len(line)
		switch {
		case err != nil:
			return changed, err
		case inHunks && len(line) > 0 && (line[0] == '-' || line[0] == '+'):
			changed = append(changed, ChangedLine{Path: path, Text: string(line[1:]), Removed: line[0] == '-'})
		case bytes.HasPrefix(line, []byte("diff ")):
			inHunks = false
		case bytes.HasPrefix(line, []byte("--- ")):
			path = patchPath(string(line[len("--- "):]))
		case bytes.HasPrefix(line, []byte("@@")):
			inHunks = true
		}
	}
	return changed, errStop
}

// readShortLine returns the next line without its end. One that overflows the buffer is no one's writing, and reads as empty.
func readShortLine(out *bufio.Reader) ([]byte, error) {
	line, err := out.ReadSlice('\n')
	for errors.Is(err, bufio.ErrBufferFull) {
		line = nil
		_, err = out.ReadSlice('\n')
	}
	return bytes.TrimSuffix(line, []byte("\n")), err
}

// patchPath reads a file's name as a patch writes it: before a tab if it has a space, and in quotes if it has an unusual character.
func patchPath(written string) string {
	written = strings.TrimSuffix(written, "\t")
	if name, err := strconv.Unquote(written); err == nil && written[0] == '"' {
		return name
	}
	return written
}

package git

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
)

// RemovedLine is a line that a change took out of a text file.
type RemovedLine struct {
	Commit string // "" if the change is not committed
	Path   string
	Text   string
}

// patchOptions give a patch the same form whatever the user's settings. Only exact renames are found, which costs nothing.
func patchOptions() []string {
	return []string{"--patch", "--unified=0", "-M100%", "--diff-filter=a", "--no-prefix", "--no-color", "--no-ext-diff", "--no-textconv", "--no-relative", "--ignore-submodules"}
}

// EachRemovedLine visits the lines that the selected commits removed from some paths, or with none from any, newest first,
// until visit returns false. It leaves merges out, since the commits that they brought have the same changes.
func (r *Repo) EachRemovedLine(visit func(RemovedLine) bool, selection, paths []string) error {
	log := []string{"--literal-pathspecs", "log", "--no-follow", "--no-merges", "--no-show-signature", "--format=" + commitLine + "%H"}
	return r.readPatches(slices.Concat(log, patchOptions(), selection, []string{"--"}, paths), visit)
}

// EachUncommittedRemoval is EachRemovedLine for the change from HEAD to the index, or else to the work tree.
func (r *Repo) EachUncommittedRemoval(visit func(RemovedLine) bool, staged bool) error {
	args := append([]string{"diff-index"}, patchOptions()...)
	if staged {
		args = append(args, "--cached")
	}
	return r.readPatches(append(args, "HEAD", "--"), visit)
}

// commitLine opens the line that names a commit. No line of a patch starts so.
const commitLine = "commit "

func (r *Repo) readPatches(args []string, visit func(RemovedLine) bool) error {
	cmd := r.offline(args...)
	cmd.Env = append(cmd.Env, "GIT_FLUSH=0")
	return stream(cmd, func(patches io.Reader) error {
		out := bufio.NewReaderSize(patches, pipeBuffer)
		var removed RemovedLine
		for inHunks := false; ; {
			line, err := readShortLine(out)
			switch {
			case errors.Is(err, io.EOF):
				return nil
			case err != nil:
				return err
			case inHunks && bytes.HasPrefix(line, []byte("-")):
				removed.Text = string(line[1:])
				if !visit(removed) {
					return errStop
				}
			case bytes.HasPrefix(line, []byte(commitLine)):
				removed.Commit, inHunks = string(line[len(commitLine):]), false
			case bytes.HasPrefix(line, []byte("diff ")):
				inHunks = false
			case bytes.HasPrefix(line, []byte("--- ")):
				removed.Path = patchPath(string(line[len("--- "):]))
			case bytes.HasPrefix(line, []byte("@@")):
				inHunks = true
			}
		}
	})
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

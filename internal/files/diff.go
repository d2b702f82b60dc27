package files

import (
	"io"
	"time"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/filemode"
	"github.com/go-git/go-git/v5/plumbing/format/diff"
	linediff "github.com/go-git/go-git/v5/utils/diff"
	"github.com/sergi/go-diff/diffmatchpatch"
)

// diffEffort bounds the search for the shortest diff; past it the diff is longer, and still right.
const diffEffort = time.Second

// WriteDiff prints the edits as a unified diff that `git apply` accepts.
func WriteDiff(w io.Writer, edits []Edit) error {
	return diff.NewUnifiedEncoder(w, diff.DefaultContextLines).Encode(patch(edits))
}

type patch []Edit

func (patch) Message() string { return "" }

func (p patch) FilePatches() []diff.FilePatch {
	patches := make([]diff.FilePatch, len(p))
	for i, edit := range p {
		patches[i] = filePatch(edit)
	}
	return patches
}

type filePatch Edit

func (filePatch) IsBinary() bool { return false }

func (p filePatch) Files() (from, to diff.File) {
	if !p.Create {
		from = version{p.Path, p.Before}
	}
	if !p.Delete {
		to = version{p.Path, p.After}
	}
	return from, to
}

func (p filePatch) Chunks() []diff.Chunk {
	var chunks []diff.Chunk
	for _, d := range linediff.DoWithTimeout(p.Before, p.After, diffEffort) {
		chunks = append(chunks, chunk{d})
	}
	return chunks
}

type version struct{ path, content string }

func (v version) Path() string          { return v.path }
func (version) Mode() filemode.FileMode { return filemode.Regular }
func (v version) Hash() plumbing.Hash {
	return plumbing.ComputeHash(plumbing.BlobObject, []byte(v.content))
}

type chunk struct{ diff diffmatchpatch.Diff }

func (c chunk) Content() string { return c.diff.Text }

func (c chunk) Type() diff.Operation {
	switch c.diff.Type {
	case diffmatchpatch.DiffInsert:
		return diff.Add
	case diffmatchpatch.DiffDelete:
		return diff.Delete
	default:
		return diff.Equal
	}
}

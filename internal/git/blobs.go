package git

import (
	"io"
	"io/fs"
	"slices"
	"strconv"
	"strings"
)

// EachBlob reads many blobs at one go, and never downloads one. It visits each with its place in ids, but passes over those
// of more than limit bytes. The content is valid only during the visit, which must not read from the repository.
// The error is fs.ErrNotExist if this clone lacks some of them.
func (r *Repo) EachBlob(ids []string, limit int, visit func(i int, content []byte)) error {
	if len(ids) == 0 {
		return nil
	}
	r.catFile.Lock()
	defer r.catFile.Unlock()
	if err := r.startCatFile(); err != nil {
		return err
	}
	r.catFile.send(strings.Join(ids, "\n") + "\n")
	var content []byte
	var lacking error
	for i := range ids {
		header, err := r.catFile.out.ReadString('\n')
		size, notNumber := strconv.Atoi(strings.TrimSpace(header[strings.LastIndexByte(header, ' ')+1:]))
		switch {
		case err != nil:
		case notNumber != nil: // "ID missing"
			lacking = fs.ErrNotExist
		case size > limit:
			_, err = r.catFile.out.Discard(size + 1)
		default:
			content = slices.Grow(content[:0], size+1)[:size+1]
			if _, err = io.ReadFull(r.catFile.out, content); err == nil {
				visit(i, content[:size])
			}
		}
		if err != nil {
			if failure := r.catFile.fail(err); !failure.lacksObject() {
				return failure
			}
			return fs.ErrNotExist
		}
	}
	return lacking
}

// UnstagedChanges lists the files that may differ from the index. A file that was only touched is among them.
func (r *Repo) UnstagedChanges() ([]Change, error) {
	return rawDiff(r.offline("diff-files", "-z", "--no-renames", "--ignore-submodules"))
}

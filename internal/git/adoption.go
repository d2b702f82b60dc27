package git

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// AddedBy returns the latest first-parent ancestor of tip that added a file. At the edge of a
// shallow clone it has no parents. It compares trees only, so it needs no file's content.
func (r *Repo) AddedBy(tip, file string) (*Commit, error) {
	out, err := r.run("--literal-pathspecs", "log", "-1", "--first-parent", "--root", "--no-renames",
		"--diff-filter=A", "--no-patch", "--format=%H %P", tip, "--", file)
	if err != nil {
		return nil, err
	}
	ids := strings.Fields(out)
	if len(ids) == 0 {
		return nil, &fs.PathError{Op: "find the commit that added", Path: file, Err: fs.ErrNotExist}
	}
	return &Commit{ID: ids[0], Parents: ids[1:]}, nil
}

// ReachesShallowEdge reports whether a selection of commits includes one whose parents this clone lacks.
func (r *Repo) ReachesShallowEdge(selection ...string) (bool, error) {
	edge, err := os.ReadFile(filepath.Join(r.CommonDir, "shallow"))
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	roots, err := r.run(append([]string{"rev-list", "--max-parents=0"}, selection...)...)
	return slices.ContainsFunc(lines(roots), func(id string) bool { return strings.Contains(string(edge), id) }), err
}

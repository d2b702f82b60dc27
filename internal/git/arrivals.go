package git

import (
	"slices"
	"strings"
)

// Arrivals lists the selected commits, along first parents and newest first, that added one of the paths or a file below it.
func (r *Repo) Arrivals(paths []string, selection ...string) ([]string, error) {
	args := []string{"--literal-pathspecs", "log", "--first-parent", "--no-renames",
		"--diff-filter=A", "--no-patch", "--format=%H"}
	out, err := output(r.offline(slices.Concat(args, selection, []string{"--"}, paths)...))
	return strings.Fields(out), err
}

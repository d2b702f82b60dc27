package git

import (
	"slices"
	"strconv"
	"time"
)

// Authors lists the distinct names, after .mailmap, among the latest commits since a time.
func (r *Repo) Authors(since time.Time, commits int) ([]string, error) {
	out, err := r.run("rev-list", "--no-commit-header", "--format=%aN", "--since="+since.Format(time.RFC3339), "-n", strconv.Itoa(commits), "HEAD", "--")
	return slices.Compact(slices.Sorted(slices.Values(lines(out)))), err
}

package git

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// Arrivals lists the latest commits, along the first parents of from and since a time, that added one of the paths or a file below it.
func (r *Repo) Arrivals(from string, paths []string, since time.Time, limit int) ([]string, error) {
	args := []string{"--literal-pathspecs", "-c", "log.follow=false", "log", "--no-show-signature", "--first-parent", "--no-renames", "--diff-filter=A",
		"--no-patch", "--format=%H", "--max-count=" + strconv.Itoa(limit), "--max-age=" + strconv.FormatInt(max(since.Unix(), 0), 10), from, "--"}
	out, err := output(r.offline(slices.Concat(args, paths)...))
	return strings.Fields(out), err
}

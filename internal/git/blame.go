package git

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// LineTimes returns the author time of the last change to each line of a file in the work tree,
// white space aside. A line that is not committed has the zero time, and a file that is not has no times.
func (r *Repo) LineTimes(file string) ([]time.Time, error) {
	if id, err := r.At("HEAD").BlobID(file); id == "" {
		return nil, err
	}
	out, err := r.blame(file)
	if err != nil { // blame.ignoreRevsFile is often set for all repositories, and git stops where the file is absent
		out, err = r.blame(file, "--no-ignore-revs-file")
	}
	if err != nil {
		return nil, err
	}
	return parseLineTimes(out), nil
}

func (r *Repo) blame(file string, options ...string) (string, error) {
	return output(r.offline(slices.Concat([]string{"blame", "--incremental", "-w", "--no-textconv"}, options, []string{"--", file})...))
}

func parseLineTimes(out string) []time.Time {
	var times []time.Time
	var hunk []string // "ID OLD_LINE NEW_LINE COUNT"; a commit's details follow its first hunk only
	byCommit := map[string]time.Time{}
	for _, line := range lines(out) {
		switch key, value, _ := strings.Cut(line, " "); {
		case hunk == nil:
			hunk = strings.Fields(line)
		case key == "author-time" && strings.Trim(hunk[0], "0") != "":
			byCommit[hunk[0]] = parseTime(value)
		case key == "filename" && len(hunk) == 4:
			first, _ := strconv.Atoi(hunk[2])
			count, _ := strconv.Atoi(hunk[3])
			times = append(times, make([]time.Time, max(0, first-1+count-len(times)))...)
			for i := range count {
				times[first-1+i] = byCommit[hunk[0]]
			}
			hunk = nil
		}
	}
	return times
}

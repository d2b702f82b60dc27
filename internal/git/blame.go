package git

import (
	"cmp"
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
	c, err := r.conversionOf(file)
	switch {
	case err != nil:
		return nil, err
	case c.filter == "":
		return r.blame("--no-textconv", "--", file)
	case c.diff == "set" || c.diff == "unset": // it can have no diff driver, so git cannot compare its versions as text
		return nil, nil
	}
	return r.filteredLineTimes(file)
}

// filteredLineTimes is LineTimes for a file whose stored lines are not its text. Git would compare the work tree's
// stored form with the commits' text, so HEAD is blamed instead, and its lines are then looked for in the work tree.
func (r *Repo) filteredLineTimes(file string) ([]time.Time, error) {
	var inHead []time.Time
	err := r.withFilterOf(file, func(filtering *Repo, _ string) (err error) {
		inHead, err = filtering.blame("--textconv", "HEAD", "--", file)
		return err
	})
	committed, unreadInHead := r.At("HEAD").Read(file)
	current, unreadOnDisk := r.WorkTree().Read(file)
	if err := cmp.Or(err, unreadInHead, unreadOnDisk); err != nil {
		return nil, err
	}
	byText := map[string][]time.Time{}
	for i, line := range slices.Collect(strings.Lines(committed)) {
		if key := strings.TrimSpace(line); i < len(inHead) {
			byText[key] = append(byText[key], inHead[i])
		}
	}
	var times []time.Time
	for line := range strings.Lines(current) {
		var when time.Time
		if key := strings.TrimSpace(line); len(byText[key]) > 0 {
			when, byText[key] = byText[key][0], byText[key][1:]
		}
		times = append(times, when)
	}
	return times, nil
}

func (r *Repo) blame(args ...string) ([]time.Time, error) {
	run := func(options ...string) (string, error) {
		return output(r.offline(slices.Concat([]string{"blame", "--incremental", "-w"}, options, args)...))
	}
	out, err := run()
	if err != nil { // blame.ignoreRevsFile is often set for all repositories, and git stops where the file is absent
		out, err = run("--no-ignore-revs-file")
	}
	if err != nil {
		return nil, err
	}
	return parseLineTimes(out), nil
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

package git

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"ctxjournal/internal/files"
)

// LineTimes returns the author time of the last change to each line of a file, white space aside. from is the work tree,
// or else a commit or a draft on one. A line that is not committed has the zero time, and a file that is not has no times.
func (r *Repo) LineTimes(from files.Snapshot, file string) ([]time.Time, error) {
	commit := CommitOf(from)
	tip := cmp.Or(commit, "HEAD")
	if id, err := r.At(tip).BlobID(file); id == "" {
		return nil, err
	}
	var atTip []time.Time
	c, err := r.conversionOf(file)
	switch {
	case err != nil:
		return nil, err
	case c.filter == "" && commit == "":
		return r.blame("--no-textconv", "--", file)
	case c.filter == "":
		atTip, err = r.blame("--no-textconv", tip, "--", file)
	case c.diff == "set" || c.diff == "unset": // it can have no diff driver, so git cannot compare its versions as text
		return nil, nil
	default: // git would compare the work tree's stored form with the commits' text, so the commit is blamed
		err = r.withFilterOf(file, func(filtering *Repo, _ string) (err error) {
			atTip, err = filtering.blame("--textconv", tip, "--", file)
			return err
		})
	}
	committed, unreadAtTip := r.At(tip).Read(file)
	current, unreadNow := from.Read(file)
	return carryTimes(committed, atTip, current), cmp.Or(err, unreadAtTip, unreadNow)
}

// carryTimes gives each line of the current text the time of the same line in the committed text, if it has one.
func carryTimes(committed string, committedTimes []time.Time, current string) []time.Time {
	byText := map[string][]time.Time{}
	for i, line := range slices.Collect(strings.Lines(committed)) {
		if key := strings.TrimSpace(line); i < len(committedTimes) {
			byText[key] = append(byText[key], committedTimes[i])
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
	return times
}

func (r *Repo) blame(args ...string) ([]time.Time, error) {
	run := func(options ...string) (string, error) {
		all := slices.Concat([]string{"blame", "--incremental", "-w"}, options, args)
		if r.onDemand {
			return r.runOnline(all...)
		}
		return output(r.offline(all...))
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

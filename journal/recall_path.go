package journal

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"

	"ctxjournal/internal/git"
	"ctxjournal/internal/history"
	"ctxjournal/internal/text"
)

// bearing is how closely an entry concerns a path.
type bearing int

const (
	unrelated  bearing = iota
	nearby             // its commit touched many files, in a folder that holds the path
	touched            // its commit touched the path
	namedShort         // its text has the file's name
	named              // its text has the whole path
)

// maxConfirmed bounds the commits whose diffs are read to confirm that they touched a path.
const maxConfirmed = 200

// about keeps the hits that concern any of the paths, under this or an earlier name; the closest come first.
func (j *Journal) about(hits []Hit, paths []string) []Hit {
	names := j.withFormerNames(hits, paths)
	var found [named + 1][]Hit
	for _, h := range hits {
		closest := unrelated
		for _, name := range names {
			closest = max(closest, h.bearing(name))
		}
		if closest != unrelated {
			found[closest] = append(found[closest], h)
		}
	}
	certain := slices.Concat(found[named], found[namedShort], found[touched])
	return append(certain, j.confirmed(found[nearby][:min(len(found[nearby]), maxConfirmed)], names)...)
}

func (h Hit) bearing(name string) bearing {
	base := path.Base(name)
	switch {
	case name == ".":
		return touched
	case !strings.Contains(h.body, base):
	case mentionsPath(h.body, name) && (strings.ContainsAny(name, "./") || name != strings.ToLower(name)), mentionsPath(h.body, name+"/"):
		return named
	case mentionsTail(h.body, name):
		return namedShort
	}
	closest := unrelated
	for logged := range strings.SplitSeq(h.paths, ", ") {
		if within(logged, name) {
			return touched
		}
		if strings.HasSuffix(logged, "/") && strings.HasPrefix(name, logged) {
			closest = nearby
		}
	}
	return closest
}

// within reports whether file is the path name, or lies below it.
func within(file, name string) bool {
	rest, found := strings.CutPrefix(file, name)
	return found && (rest == "" || rest[0] == '/')
}

// mentionsTail reports whether text names a file by its last parts, as in `auth/token.go` or `token.go`.
func mentionsTail(body, name string) bool {
	for _, tail, more := strings.Cut(name, "/"); more; _, tail, more = strings.Cut(tail, "/") {
		if strings.ContainsAny(tail, "./") && mentionsPath(body, tail) {
			return true
		}
	}
	return false
}

// mentionsPath reports whether text has the path on its own, or as the start of one below it.
func mentionsPath(body, name string) bool {
	inName := func(c byte) bool {
		return c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '0' && c <= '9' || c == '_' || c == '-'
	}
	for from := 0; ; {
		at := strings.Index(body[from:], name)
		if at < 0 {
			return false
		}
		before, after := " "+strings.TrimRight(body[max(0, from+at-32):from+at], "./"), body[from+at+len(name):]
		from += at + len(name)
		opens := !inName(before[len(before)-1])
		closes := after == "" || strings.HasSuffix(name, "/") || !inName(after[0]) && (after[0] != '.' || len(after) == 1 || !inName(after[1]))
		if opens && closes {
			return true
		}
	}
}

// withFormerNames adds what the paths used to be called. History is read only back to the oldest entry that may use an old name.
func (j *Journal) withFormerNames(hits []Hit, paths []string) []string {
	listing, since := newFolderCache(j.draft), ""
	for _, h := range slices.Backward(hits) {
		if strings.Contains(h.Text, "/") || strings.Contains(strings.TrimRight(h.Text, "."), ".") ||
			slices.ContainsFunc(h.Paths(), func(file string) bool { return !listing.exists(file) }) {
			since = cmp.Or(h.Day, "undated")
			break
		}
	}
	if j.repo == nil || since == "" {
		return paths
	}
	return history.WithFormerNames(j.repo, paths, dayBefore(since))
}

// dayBefore is a time before the day began, in any zone.
func dayBefore(day string) time.Time {
	start, _ := time.Parse(time.DateOnly, day) // a day that does not parse sets no bound
	return start.AddDate(0, 0, -1)
}

// confirmed drops the hits whose commits prove not to have touched any of the paths. One whose commit is not in this clone stays.
func (j *Journal) confirmed(hits []Hit, names []string) []Hit {
	commits := j.Commits(hits)
	var wanted []*git.Commit
	for _, c := range commits {
		wanted = append(wanted, c)
	}
	if len(wanted) == 0 {
		return hits
	}
	changes, err := j.repo.Changes(wanted)
	return slices.DeleteFunc(hits, func(h Hit) bool {
		c := commits[h.Entry]
		return err == nil && c != nil && !slices.ContainsFunc(changes[c.ID], func(change git.Change) bool {
			return slices.ContainsFunc(names, func(name string) bool { return within(change.Path, name) })
		})
	})
}

// Commits finds in HEAD's history the commit that last stated each hit. The log has no commit ids, so one that was squashed has none.
func (j *Journal) Commits(hits []Hit) map[*Entry]*git.Commit {
	wanted, since := map[string][]*Entry{}, "9"
	for _, h := range hits {
		for _, ev := range slices.Backward(h.events) {
			if ev.verb.states() && len(ev.source) > stampLength {
				stamp := ev.source[:stampLength]
				wanted[stamp], since = append(wanted[stamp], h.Entry), min(since, ev.day)
				break
			}
		}
	}
	commits := map[*Entry]*git.Commit{}
	if len(wanted) == 0 || j.repo == nil {
		return commits
	}
	_ = j.repo.EachCommit(func(c *git.Commit) bool { // history that cannot be read has no commit to offer
		stamp := stampOf(c)
		wanted[stamp] = slices.DeleteFunc(wanted[stamp], func(e *Entry) bool {
			if isSubject(c, e.Subject) {
				commits[e] = c
			}
			return commits[e] != nil
		})
		if len(wanted[stamp]) == 0 {
			delete(wanted, stamp)
		}
		return len(wanted) > 0
	}, "--since="+dayBefore(since).Format(time.RFC3339), "HEAD", "--")
	return commits
}

// Undone returns the ids of the commits that a revert's commit undid.
func (j *Journal) Undone(e *Entry, c *git.Commit) []string {
	if e.Kind != Revert {
		return nil
	}
	h, err := ReadHistory(j.repo, j.cfg, []*git.Commit{c})
	if err != nil { // in a shallow clone, they may be out of reach
		return nil
	}
	var ids []string
	for _, row := range j.Rows(h) {
		for _, undone := range row.Reverts {
			if row.Entry == e {
				ids = append(ids, undone.ID)
			}
		}
	}
	return ids
}

func isSubject(c *git.Commit, logged string) bool {
	return text.Clip(text.Clean(c.Subject()), maxSubject) == logged
}

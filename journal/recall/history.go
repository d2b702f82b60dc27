package recall

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/pathhistory"
	"ctxjournal/journal"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
	"ctxjournal/journal/statement"
)

// withFormerNames adds what the paths used to be called. History is read only back to the oldest entry that may use an old name.
func withFormerNames(j *journal.Journal, hits []Hit, s Search) ([]string, error) {
	listing, since := files.NewFolderCache(j.Files()), ""
	for _, h := range slices.Backward(hits) {
		if strings.Contains(h.Text, "/") || strings.Contains(strings.TrimRight(h.Text, "."), ".") ||
			slices.ContainsFunc(h.Paths(), func(file string) bool { return !listing.Exists(file) }) {
			since = cmp.Or(h.Day, "undated")
			break
		}
	}
	if since == "" {
		return s.Paths, nil
	}
	return pathhistory.WithFormerNames(j.Repo(), s.Paths, dayBefore(since))
}

// dayBefore is a time before the day began, in any zone.
func dayBefore(day string) time.Time {
	start, _ := time.Parse(time.DateOnly, day) // a day that does not parse sets no bound
	return start.AddDate(0, 0, -1)
}

// confirmed drops the hits whose commits prove not to have touched any of the paths. One whose commit is not in this clone
// stays, unless the search has a reach.
func confirmed(j *journal.Journal, hits []Hit, commits map[*eventlog.Entry]*git.Commit, names []string, reach int) []Hit {
	if reach > 0 {
		hits = slices.DeleteFunc(hits, func(h Hit) bool { return commits[h.Entry] == nil })
	}
	var wanted []*git.Commit
	for _, h := range hits {
		if c := commits[h.Entry]; c != nil {
			wanted = append(wanted, c)
		}
	}
	if len(wanted) == 0 {
		return hits
	}
	changes, err := j.Repo().Changes(wanted)
	return slices.DeleteFunc(hits, func(h Hit) bool {
		c := commits[h.Entry]
		return err == nil && c != nil && !slices.ContainsFunc(changes[c.ID], func(change git.Change) bool {
			return slices.ContainsFunc(names, func(name string) bool { return files.AtOrBelow(change.Path, name) })
		})
	})
}

// Commits finds in HEAD's history the commit that last stated each hit. The log has no commit ids, so one that was squashed has none.
func Commits(j *journal.Journal, hits []Hit) map[*eventlog.Entry]*git.Commit {
	return CommitsUpTo(j, "HEAD", hits)
}

// CommitsUpTo is Commits for the history of another commit.
func CommitsUpTo(j *journal.Journal, tip string, hits []Hit) map[*eventlog.Entry]*git.Commit {
	return findCommits(j, tip, Entries(hits), 0)
}

// CommitsOf is Commits for entries. A reach above 0 is the most commits that it reads.
func CommitsOf(j *journal.Journal, entries []*eventlog.Entry, reach int) map[*eventlog.Entry]*git.Commit {
	return findCommits(j, "HEAD", entries, reach)
}

// Entries lists the entries of some hits.
func Entries(hits []Hit) []*eventlog.Entry {
	entries := make([]*eventlog.Entry, len(hits))
	for i, h := range hits {
		entries[i] = h.Entry
	}
	return entries
}

func findCommits(j *journal.Journal, tip string, entries []*eventlog.Entry, reach int) map[*eventlog.Entry]*git.Commit {
	wanted, since := map[string][]*eventlog.Entry{}, page.AnyDay
	for _, e := range entries {
		if ev := e.LastStatement(); ev != nil {
			wanted[ev.Stamp()], since = append(wanted[ev.Stamp()], e), min(since, ev.Day)
		}
	}
	commits := map[*eventlog.Entry]*git.Commit{}
	if len(wanted) == 0 {
		return commits
	}
	_ = j.Repo().EachCommit(func(c *git.Commit) bool { // history that cannot be read has no commit to offer
		stamp := statement.StampOf(c)
		wanted[stamp] = slices.DeleteFunc(wanted[stamp], func(e *eventlog.Entry) bool {
			if statement.IsSubject(c, e.Subject) {
				commits[e] = c
			}
			return commits[e] != nil
		})
		if len(wanted[stamp]) == 0 {
			delete(wanted, stamp)
		}
		reach--
		return len(wanted) > 0 && reach != 0
	}, "--since="+dayBefore(since).Format(time.RFC3339), tip, "--")
	return commits
}

// FilesOf lists the files that a commit changed, other than the journal's own. It is empty if this clone cannot tell.
func FilesOf(j *journal.Journal, c *git.Commit) (paths []string) {
	changes, _ := j.Repo().Changes([]*git.Commit{c})
	for _, change := range changes[c.ID] {
		if !j.Owns(change.Path) {
			paths = append(paths, change.Path)
		}
	}
	return paths
}

// Undone returns the ids of the commits that a revert's commit undid.
func Undone(j *journal.Journal, cfg config.Config, e *eventlog.Entry, c *git.Commit) []string {
	if e.Kind != eventlog.Revert {
		return nil
	}
	h, err := statement.Read(j.Repo(), cfg, []*git.Commit{c})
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

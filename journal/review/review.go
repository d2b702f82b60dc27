// Package review finds the entries that git gives reason to doubt. It changes nothing: a person decides.
//
// Each doubt about the code rests on a change that came after the entry was written. What an entry's own commit deleted,
// and what the repository never had, raise none.
package review

import (
	"errors"
	"io/fs"
	"slices"
	"strconv"
	"sync"
	"time"

	"ctxjournal/internal/check/snapshot"
	"ctxjournal/internal/git"
	"ctxjournal/journal"
	"ctxjournal/journal/eventlog"
)

// Options says how far a review goes.
type Options struct {
	// Depth, if set, is the most commits that are read. For names, only the likeliest versions of files are then read.
	Depth int
	// Staged, if set, are the changes of the next commit. Only what they take away then counts.
	Staged []git.Change
}

// Findings is the doubts that nobody has dismissed.
type Findings struct {
	Doubts  map[*eventlog.Entry][]Doubt
	Partial bool // history that was not read, or that this clone lacks, may show more
}

// Entries lists all that a whole review covers: the lessons and the hand-written decision records.
func Entries(j *journal.Journal) ([]*eventlog.Entry, error) {
	records, err := j.WrittenRecords()
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Concat(records, j.Lessons()), func(e *eventlog.Entry) bool {
		isDouble := seen[e.ID]
		seen[e.ID] = true
		return isDouble
	}), err
}

// review is one search for doubts.
type review struct {
	Options
	Findings
	journal *journal.Journal
	repo    *git.Repo
	entries []*eventlog.Entry
	words   map[*eventlog.Entry]string // in which paths and names are looked for

	files   func() (*snapshot.Snapshot, error) // as they are now; taken on first use
	origins *origins
}

// Find looks for doubts about some entries of a journal in the work tree.
func Find(j *journal.Journal, entries []*eventlog.Entry, o Options) (Findings, error) {
	r := &review{Options: o, journal: j, repo: j.Repo(), entries: entries, Findings: Findings{Doubts: map[*eventlog.Entry][]Doubt{}}}
	r.files = sync.OnceValues(r.takeSnapshot)
	r.origins = newOrigins(j, entries, o.Depth)
	if _, err := r.repo.Commit("HEAD"); errors.Is(err, fs.ErrNotExist) || len(entries) == 0 {
		return r.Findings, nil
	}
	for _, step := range []func() error{r.readWords, r.findGonePaths, r.findGoneNames, r.findResembled} {
		if err := step(); err != nil {
			return Findings{}, err
		}
	}
	return r.Findings, nil
}

func (r *review) takeSnapshot() (*snapshot.Snapshot, error) {
	if r.Staged != nil {
		return snapshot.OfIndex(r.repo, r.Staged)
	}
	return snapshot.OfWorkTree(r.repo)
}

// add notes a doubt, unless it was dismissed or is noted already.
func (r *review) add(e *eventlog.Entry, d Doubt) {
	logged := r.journal.Entry(e.ID)
	isKept := logged != nil && logged.IsKeptDespite(d.Hash())
	isOutOfScope := r.Staged != nil && d.Commit != ""
	if !isKept && !isOutOfScope && !slices.Contains(r.Doubts[e], d) {
		r.Doubts[e] = append(r.Doubts[e], d)
	}
}

// readWords takes each entry's text, and of a record what it decides. The rest of a record tells how things were before.
func (r *review) readWords() error {
	r.words = map[*eventlog.Entry]string{}
	for _, e := range r.entries {
		decision, err := r.journal.DecisionOf(e)
		if err != nil {
			return err
		}
		r.words[e] = e.Text + "\n\n" + decision
	}
	return nil
}

func (r *review) findResembled() error {
	if r.Staged != nil {
		return nil
	}
	resemblances := journal.NewResemblances(slices.Concat(r.journal.Lessons(), r.entries))
	for _, e := range r.entries {
		for _, newer := range resemblances.Newer(e) {
			r.add(e, Doubt{Reason: Resembled, Target: newer.ID, Newer: newer})
		}
	}
	return nil
}

// commitsSince selects the commits that may have come after one of some entries, as far as the depth allows.
func (r *review) commitsSince(entries []*eventlog.Entry) []string {
	oldest := r.origins.firstDay(entries)
	start, _ := time.Parse(time.DateOnly, oldest) // a day that does not parse sets no bound
	selection := []string{"HEAD", "--max-age=" + strconv.FormatInt(max(start.AddDate(0, 0, -1).Unix(), 0), 10)}
	if r.Depth > 0 {
		edge, err := r.repo.Commit("HEAD~" + strconv.Itoa(r.Depth))
		r.Partial = r.Partial || err == nil && eventlog.Day(edge.When) >= oldest
		selection = append(selection, "--max-count="+strconv.Itoa(r.Depth))
	}
	if r.repo.Shallow {
		isCut, err := r.repo.ReachesShallowEdge(append(slices.Clone(selection), "--")...)
		r.Partial = r.Partial || isCut || err != nil
	}
	return selection
}

// addIfLater notes a doubt if the change that it rests on came after the entry, and is not what the entry asked for.
func (r *review) addIfLater(e *eventlog.Entry, d Doubt) error {
	if e.Kind == eventlog.Decision && d.Reason != FilesGone && callsForRemoval(r.words[e], d.Target) {
		return nil
	}
	isLater, err := r.origins.precedes(e, d.Commit)
	if isLater && err == nil {
		r.add(e, d)
	}
	return err
}

// Package pathhistory answers what became of a path: when it went, and where it is now.
package pathhistory

import (
	"path"
	"slices"
	"sort"
	"strings"

	"ctxjournal/internal/cache"
	"ctxjournal/internal/git"
)

// Timeline is what happened to a repository's paths along its first parents. Its steps are numbered
// from 0, the newest. It reads older ones only when asked to, and is not safe for concurrent use.
type Timeline struct {
	repo   *git.Repo
	walk   git.Steps
	exists func(string) bool // in the snapshot that the timeline starts from

	steps    []*step
	removals []Event     // newest first
	events   *eventIndex // by path
	removed  *eventIndex // by the last part of the path
	added    *eventIndex // files, by folder

	*blobCache
}

// Event is one path's change in one step.
type Event struct {
	*git.Change
	Step int
}

// Pending is a change that is not committed.
type Pending struct {
	Changes []git.Change
	Read    func(path string) (string, error) // for an added file that has no blob yet
}

// Start says where a timeline starts and how far it may go.
type Start struct {
	Exists  func(path string) bool // is this a file or folder now?
	Copies  func(blob string) int  // how many files have this content now; may be nil
	Pending []Pending              // newest first
	Walk    git.Steps              // the commits, or nil for none; the timeline closes it
	Cache   *cache.File            // what earlier runs learned; may be nil
}

// NewTimeline starts a timeline. The caller closes it.
func NewTimeline(repo *git.Repo, from Start) *Timeline {
	return newTimeline(repo, from, newBlobCache(repo, from.Copies, from.Cache))
}

func newTimeline(repo *git.Repo, from Start, contents *blobCache) *Timeline {
	t := &Timeline{repo: repo, walk: from.Walk, exists: from.Exists, blobCache: contents,
		events: newEventIndex(wholePath), removed: newEventIndex(lastPart), added: newEventIndex(folderPart)}
	for _, pending := range from.Pending {
		t.record(&step{Step: git.Step{Changes: pending.Changes}, read: pending.Read})
	}
	return t
}

// Close stops reading history. What was read stays usable.
func (t *Timeline) Close() {
	if t.walk != nil {
		t.walk.Close()
		t.walk = nil
	}
}

// readOlder reads one older step, if there is any.
func (t *Timeline) readOlder() bool {
	if t.walk == nil {
		return false
	}
	next, more := t.walk.Next()
	if more {
		t.record(&step{Step: next})
	} else {
		if err := t.walk.Err(); err != nil {
			t.failedWalk(err)
		}
		t.Close()
	}
	return more
}

func (t *Timeline) record(s *step) {
	s.number, t.steps = len(t.steps), append(t.steps, s)
	for i := range s.Changes {
		t.events.add(s, i)
		switch e := (Event{&s.Changes[i], s.number}); {
		case e.Status == 'D':
			t.removed.add(s, i)
			t.removals = append(t.removals, e)
		case e.Status == 'A' && !e.IsFolder():
			t.added.add(s, i)
		}
	}
}

// Commit is the id of a step's commit, or "" for a change that is not committed.
func (t *Timeline) Commit(step int) string { return t.steps[step].Commit }

// Events lists a path's changes in the steps that were read, newest first.
func (t *Timeline) Events(name string) []Event { return t.events.find(t.steps, name, 0) }

// Removal returns the latest deletion of a file or folder.
func (t *Timeline) Removal(name string) (Event, bool) { return t.removalBefore(name, -1) }

func (t *Timeline) removalBefore(name string, step int) (Event, bool) {
	return firstEvent(t.events.find(t.steps, name, step+1), func(e Event) bool { return e.Status == 'D' })
}

func firstEvent(events []Event, match func(Event) bool) (Event, bool) {
	if i := slices.IndexFunc(events, match); i >= 0 {
		return events[i], true
	}
	return Event{}, false
}

// RemovalsEnding lists the deletions of the paths whose last parts are tail, newest first.
func (t *Timeline) RemovalsEnding(tail string) []Event {
	var found []Event
	for _, e := range t.removed.find(t.steps, path.Base(tail), 0) {
		if HasTail(e.Path, tail) {
			found = append(found, e)
		}
	}
	return found
}

// LastRemoval returns the latest deletion of a path that match accepts.
func (t *Timeline) LastRemoval(match func(Event) bool) (Event, bool) {
	return firstEvent(t.removals, match)
}

// removalAfter returns the first deletion of a path that is newer than a step.
func (t *Timeline) removalAfter(name string, step int) (Event, bool) {
	events := t.Events(name)
	for i := sort.Search(len(events), func(i int) bool { return events[i].Step >= step }) - 1; i >= 0; i-- {
		if events[i].Status == 'D' {
			return events[i], true
		}
	}
	return Event{}, false
}

// HasTail reports whether tail is a path or its last parts.
func HasTail(name, tail string) bool {
	before, found := strings.CutSuffix(name, tail)
	return found && (before == "" || before[len(before)-1] == '/')
}

// Margin is how many steps ReadPast reads past the one asked for.
const Margin = nearbySteps

// ReadPast reads far enough back to trace any deletion that is newer than a step.
func (t *Timeline) ReadPast(step int) {
	for len(t.steps) <= step+Margin && t.readOlder() { //nolint:revive // readOlder does the work
	}
}

// IsMerge reports whether a step was read, and is a merge.
func (t *Timeline) IsMerge(step int) bool {
	return step < len(t.steps) && len(t.steps[step].Parents) > 1
}

// noEdits is for a walk that needs only what was added and deleted.
func noEdits(string) bool { return false }

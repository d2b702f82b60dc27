package review

import (
	"cmp"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/check/snapshot"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/pathhistory"
	"ctxjournal/internal/text"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/statement"
)

// absences is the paths of one entry that are not there now.
type absences struct {
	named   []string // in its words, whole or by their last parts
	written []string // the files of its commit, if all of them are absent
}

// findGonePaths doubts the entries that name a deleted path, and those whose commits' files are all deleted.
// A path that was moved is no doubt: the lesson moved with it, and `check` repairs the route.
func (r *review) findGonePaths() error {
	absent, err := r.absentPaths()
	if err != nil || len(absent) == 0 {
		return err
	}
	now, _ := r.files() // absentPaths has met any failure
	start := pathhistory.Start{Exists: now.Exists, Copies: now.Copies, Pending: now.Pending}
	start.Walk = r.repo.Walk(func(string) bool { return false }, r.commitsSince(slices.Collect(maps.Keys(absent)))...)
	timeline := pathhistory.NewTimeline(r.repo, start)
	defer timeline.Close()
	timeline.ReadPast(math.MaxInt32)
	for _, e := range r.entries {
		if err := r.judgePaths(e, absent[e], timeline); err != nil {
			return err
		}
	}
	r.Partial = r.Partial || timeline.Incomplete()
	return timeline.Err()
}

func (r *review) judgePaths(e *eventlog.Entry, absent absences, timeline *pathhistory.Timeline) error {
	for _, name := range absent.named {
		if commit, isDeleted := deletionOf(timeline, timeline.RemovalsEnding(name)); isDeleted {
			if err := r.addIfLater(e, Doubt{Reason: PathGone, Target: name, Commit: commit}); err != nil {
				return err
			}
		}
	}
	var removals []pathhistory.Event
	for _, file := range absent.written {
		removal, found := timeline.Removal(file)
		if !found {
			return nil
		}
		removals = append(removals, removal)
	}
	commit, isDeleted := deletionOf(timeline, removals)
	isSaid := len(removals) == 1 && slices.ContainsFunc(r.Doubts[e], func(d Doubt) bool { return pathhistory.HasTail(absent.written[0], d.Target) })
	if !isDeleted || isSaid {
		return nil
	}
	return r.addIfLater(e, Doubt{Reason: FilesGone, Target: listFiles(absent.written), Commit: commit})
}

// deletionOf returns the commit of the last of some removals, if there are any and none of them was a move.
func deletionOf(timeline *pathhistory.Timeline, removals []pathhistory.Event) (commit string, isDeleted bool) {
	latest := math.MaxInt
	for _, removal := range removals {
		fate := timeline.Follow(removal)
		if fate.To != "" || len(fate.Candidates) > 0 || fate.Untraced {
			return "", false
		}
		step, by := removal.Step, fate.Commit
		if last, found := timeline.Removal(fate.Last); found { // it was renamed first
			step, by = last.Step, fate.LastCommit
		}
		if step < latest {
			latest, commit = step, by
		}
	}
	return commit, len(removals) > 0
}

// absentPaths finds the entries that have any. The folders are asked first, since that needs no list of all the files.
func (r *review) absentPaths() (map[*eventlog.Entry]absences, error) {
	onDisk, absent := files.NewFolderCache(r.journal.Files()), map[*eventlog.Entry]absences{}
	staged := deletionsIn(r.Staged)
	mayBeThere := func(name string) bool { return onDisk.Exists(name) && !staged.touch(name) }
	for _, e := range r.entries {
		if r.Staged != nil && !staged.mayConcern(e, r.words[e]) {
			continue
		}
		written, err := r.filesOf(e, mayBeThere)
		if err != nil {
			return nil, err
		}
		a := absences{named: slices.DeleteFunc(r.namedPaths(e), mayBeThere), written: written}
		if len(a.named)+len(a.written) == 0 {
			continue
		}
		now, err := r.files()
		if err != nil {
			return nil, err
		}
		a = a.from(now)
		if len(a.named)+len(a.written) > 0 {
			absent[e] = a
		}
	}
	return absent, nil
}

// from leaves out what a snapshot has after all: in another folder, outside a sparse checkout, or as a file that git is told to ignore.
func (a absences) from(now *snapshot.Snapshot) absences {
	isThere := func(name string) bool { return now.Exists(name) || now.IsIgnored(name) }
	a.named = slices.DeleteFunc(a.named, func(name string) bool { return isThere(name) || len(now.Ending(name)) > 0 })
	if slices.ContainsFunc(a.written, isThere) {
		a.written = nil
	}
	return a
}

// namedPaths lists the words of an entry that are written as paths.
func (r *review) namedPaths(e *eventlog.Entry) (names []string) {
	if !strings.Contains(r.words[e], "/") && !dotInWord().MatchString(r.words[e]) {
		return nil
	}
	scanned := mention.Scan(r.words[e], agents.Memory)
	for _, m := range scanned.Mentions {
		looksLikePath := strings.Contains(strings.TrimPrefix(m.Path, "/"), "/") || mention.HasExtension(m.Path) // which a command such as /release does not
		isOnePath := looksLikePath && !m.Pattern
		if !isOnePath || scanned.IsRemote(m) || scanned.IsIgnored(m.Span) {
			continue
		}
		name := path.Clean(strings.TrimPrefix(m.Path, "/"))
		if m.IsAddress() && !strings.HasPrefix(m.Path, "/") {
			name = path.Join(path.Dir(cmp.Or(e.Record, r.journal.PageOf(e).Memory)), name)
		}
		if files.Inside(name) && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

var dotInWord = text.Pattern(`\.\w`)

// filesOf lists the files of an entry's commit, or nothing if any of them is still there.
// The log sums up a commit of many files, so git is asked for those.
func (r *review) filesOf(e *eventlog.Entry, isThere func(string) bool) ([]string, error) {
	paths := e.Paths()
	if slices.ContainsFunc(paths, func(name string) bool { return !isFolder(name) && isThere(name) }) {
		return nil, nil
	}
	if isSummed := len(paths) == statement.MaxPaths || slices.ContainsFunc(paths, isFolder); isSummed && r.origins.commitOf(e) != nil {
		own := r.origins.commitOf(e)
		changes, err := r.repo.Changes([]*git.Commit{own})
		if err != nil {
			return nil, err
		}
		paths = nil
		for _, change := range changes[own.ID] {
			if !r.journal.Owns(change.Path) {
				paths = append(paths, change.Path)
			}
		}
	}
	if slices.ContainsFunc(paths, isThere) {
		return nil, nil
	}
	for i := range paths {
		paths[i] = strings.TrimSuffix(paths[i], "/")
	}
	return paths, nil
}

func isFolder(logged string) bool { return strings.HasSuffix(logged, "/") }

// listFiles names the first few files.
func listFiles(names []string) string {
	const shown = 3
	if len(names) <= shown {
		return strings.Join(names, ", ")
	}
	return text.ListUpTo(names, shown)
}

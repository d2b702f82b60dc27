package statement

import (
	"cmp"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/text"
	"ctxjournal/journal/eventlog"
)

// MaxPaths is the most paths that an event names.
const MaxPaths = 5

// ReadChanges asks git, in one call, what these commits changed.
func (h *History) ReadChanges(wanted []*Commit) error {
	var commits []*git.Commit
	for _, c := range wanted {
		if c.changes == nil {
			commits = append(commits, c.Commit)
		}
	}
	if len(commits) == 0 {
		return nil
	}
	changes, err := h.Repo.Changes(commits)
	if err != nil {
		return err
	}
	for _, c := range wanted {
		if c.changes == nil {
			c.changes = append([]git.Change{}, changes[c.ID]...)
		}
	}
	return nil
}

// SetPaths says which files a commit's statements are about, in the place of those that it changed.
func (c *Commit) SetPaths(paths ...string) {
	c.changes = []git.Change{}
	for _, path := range paths {
		c.changes = append(c.changes, git.Change{Status: 'M', Path: path})
	}
}

// AddedEvents lists the events that a commit's own diff adds to the log.
func (h *History) AddedEvents(c *Commit) ([]*eventlog.Event, error) {
	before, after, err := h.LogAround(c)
	events := eventlog.AddedEvents(before, after)
	c.changes = slices.DeleteFunc(c.changes, func(change git.Change) bool { // its records are no part of what it is about
		return slices.ContainsFunc(events, func(ev *eventlog.Event) bool { return ev.Record == change.Path })
	})
	return events, err
}

// LogAround returns the log before and after a commit. Both are empty if the commit left it alone.
func (h *History) LogAround(c *Commit) (before, after string, err error) {
	if err := h.ReadChanges([]*Commit{c}); err != nil {
		return "", "", err
	}
	i := slices.IndexFunc(c.changes, func(change git.Change) bool { return change.Path == h.cfg.Log })
	if i < 0 {
		return "", "", nil
	}
	after, err = h.logAt(c.ID, c.changes[i].New)
	if err == nil && len(c.Parents) > 0 {
		before, err = h.logAt(c.Parents[0], c.changes[i].Old)
	}
	return before, after, err
}

// logAt reads a commit's log, which has the given blob. One that is absent, or that a partial clone lacks, is empty.
func (h *History) logAt(commit, blob string) (string, error) {
	if present, err := h.Repo.Has(blob); !present {
		return "", err
	}
	content, err := h.Repo.At(commit).Read(h.cfg.Log)
	if errors.Is(err, files.ErrNotFile) {
		return "", nil
	}
	return content, err
}

// hidesChanges reports whether a commit is at the edge of a shallow clone, where what it changed is unknown.
func (h *History) hidesChanges(c *Commit) bool {
	return h.Repo.Shallow && len(c.Parents) == 0 && c.Via == ""
}

// MainPaths sums up what a commit touched: the files if they are few, else the folders that hold them.
func (h *History) MainPaths(c *Commit, isRecord func(file string) bool) string {
	if h.hidesChanges(c) {
		return ""
	}
	counts := map[string]int{}
	for _, change := range c.changes {
		if !h.cfg.Has(change.Path) && !isRecord(change.Path) {
			counts[change.Path]++
		}
	}
	for folded := true; folded && len(counts) > MaxPaths; {
		folded = foldDeepest(counts)
	}
	paths := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
	paths = paths[:min(len(paths), MaxPaths)]
	slices.Sort(paths)
	return text.Clean(strings.Join(paths, ", "))
}

// foldDeepest replaces the deepest paths by their folders, and reports whether any were left to fold.
func foldDeepest(counts map[string]int) bool {
	depth := func(file string) int { return strings.Count(strings.TrimSuffix(file, "/"), "/") }
	deepest := 0
	for file := range counts {
		deepest = max(deepest, depth(file))
	}
	for _, file := range slices.Collect(maps.Keys(counts)) {
		if deepest > 0 && depth(file) == deepest {
			counts[path.Dir(strings.TrimSuffix(file, "/"))+"/"] += counts[file]
			delete(counts, file)
		}
	}
	return deepest > 0
}

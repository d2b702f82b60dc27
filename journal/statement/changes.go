package statement

import (
	"cmp"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/git"
	"ctxjournal/internal/text"
	"ctxjournal/journal/eventlog"
)

// maxPaths is the most paths that an event names.
const maxPaths = 5

func (h *History) isJournal(file string) bool {
	return file == h.Cfg.Memory || file == h.Cfg.Log || file == h.Cfg.Archive()
}

// ReadChanges asks git, in one call, what these commits changed.
func (h *History) ReadChanges(wanted []*Commit) error {
	var commits []*git.Commit
	for _, c := range wanted {
		if !c.diffed {
			commits = append(commits, c.Commit)
		}
	}
	changes, err := h.Repo.Changes(commits)
	if err != nil {
		return err
	}
	for _, c := range wanted {
		if !c.diffed {
			c.Changes, c.diffed = changes[c.ID], true
		}
	}
	return nil
}

// AddedEvents lists the events that a commit's own diff adds to the log.
func (h *History) AddedEvents(c *Commit) ([]*eventlog.Event, error) {
	i := slices.IndexFunc(c.Changes, func(change git.Change) bool { return change.Path == h.Cfg.Log })
	if i < 0 {
		return nil, nil
	}
	var sides [2]string
	var err error
	if sides[1], err = h.logAt(c.ID, c.Changes[i].New); err == nil && len(c.Parents) > 0 {
		sides[0], err = h.logAt(c.Parents[0], c.Changes[i].Old)
	}
	if err != nil {
		return nil, err
	}
	return eventlog.AddedEvents(sides[0], sides[1]), nil
}

// logAt reads a commit's log, which has the given blob. One that is absent, or that a partial clone lacks, is empty.
func (h *History) logAt(commit, blob string) (string, error) {
	if present, err := h.Repo.Has(blob); !present {
		return "", err
	}
	content, err := h.Repo.At(commit).Read(h.Cfg.Log)
	if errors.Is(err, git.ErrNotFile) {
		return "", nil
	}
	return content, err
}

// MainPaths sums up what a commit touched: the files if they are few, else the folders that hold them.
func (h *History) MainPaths(c *Commit, isRecord func(file string) bool) string {
	if h.Repo.Shallow && len(c.Parents) == 0 { // what it changed is unknown
		return ""
	}
	counts := map[string]int{}
	for _, change := range c.Changes {
		if !h.isJournal(change.Path) && !isRecord(change.Path) {
			counts[change.Path]++
		}
	}
	for folded := true; folded && len(counts) > maxPaths; {
		folded = foldDeepest(counts)
	}
	paths := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
	paths = paths[:min(len(paths), maxPaths)]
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

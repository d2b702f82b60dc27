package codename

import (
	"cmp"
	"maps"
	"path"
	"slices"

	"ctxjournal/internal/git"
)

// edit is one step's change to a file of code.
type edit struct {
	*git.Change
	step int
}

// history is the changes to the code in some steps, which are numbered from 0, the newest.
type history struct {
	*Search
	steps []git.Step
	edits map[string][]edit // by path, newest first

	misses int // how often something could not be read
}

func newHistory(s *Search, steps []git.Step) *history {
	h := &history{Search: s, steps: steps, edits: map[string][]edit{}}
	for number, step := range steps {
		for i := range step.Changes {
			if change := &step.Changes[i]; isOfCode(change) {
				h.edits[change.Path] = append(h.edits[change.Path], edit{change, number})
			}
		}
	}
	return h
}

// isRecent reports whether a change is the newest commit's, or is not committed.
func (h *history) isRecent(e edit) bool { return e.step == 0 || h.steps[e.step-1].Commit == "" }

func isOfCode(c *git.Change) bool {
	return (git.IsRegular(c.OldMode) || git.IsRegular(c.NewMode)) && MayDefine(c.Path)
}

// successorsOf lists the few files that a step most likely left a file's code in, the likeliest first.
func (h *history) successorsOf(from edit) []edit {
	const most = 12
	name, dir := path.Base(from.Path), path.Dir(from.Path)
	var all []version
	for i := range h.steps[from.step].Changes {
		if c := &h.steps[from.step].Changes[i]; c.Status != 'D' && path.Ext(c.Path) == path.Ext(name) && isOfCode(c) {
			likeness := count(c.Path == from.Path)*16 + count(c.New == from.Old)*8 + count(path.Base(c.Path) == name)*4 +
				count(c.Status == 'A')*2 + count(path.Dir(c.Path) == dir)
			all = append(all, version{edit{c, from.step}, likeness})
		}
	}
	slices.SortStableFunc(all, func(a, b version) int { return cmp.Compare(b.points, a.points) })
	successors := make([]edit, min(len(all), most))
	for i := range successors {
		successors[i] = all[i].edit
	}
	return successors
}

// count is 1 for a condition that holds.
func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// isInCode reports whether any code has a name now. It looks first in a likely file.
func (h *history) isInCode(name, likely string) bool {
	all := Search{Repo: h.Repo, Files: h.Files, Now: h.Now}
	return len(all.missing([]string{name}, map[string]bool{likely: true})) == 0 && !all.Partial
}

// fetchBase downloads the base's versions of the changed files, where content is downloaded when it is read.
func (h *history) fetchBase() {
	const mostFiles = 500 // which fit on a command line
	if h.Base != "" && len(h.edits) > 0 {
		paths := slices.Sorted(maps.Keys(h.edits))
		h.note(h.Repo.FetchFiles(h.Base, paths[:min(len(paths), mostFiles)]))
	}
}

// note counts a failure to read something.
func (h *history) note(err error) { h.misses += count(err != nil) }

// blob returns a version of a file, or "" if it cannot be read.
func (h *history) blob(id string) string {
	object, err := h.Repo.ObjectUpTo(id, largestFile)
	h.note(err)
	return object.Data
}

// after returns a file as a change left it.
func (h *history) after(e edit) (content string) {
	if e.New != "" {
		return h.blob(e.New)
	}
	h.note(h.Now.Scan([]git.File{{Path: e.Path}}, largestFile, func(_ git.File, read []byte) { content = string(read) }))
	return content
}

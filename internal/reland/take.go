package reland

import (
	"cmp"
	"maps"
	"path"
	"slices"

	"ctxjournal/internal/git"
	"ctxjournal/internal/text"
)

// The limits of a sample.
const (
	maxAdded       = 12 // lines
	maxRemoved     = 6
	maxFilesTaken  = 24
	shortestLine   = 4  // in characters; `})` says nothing
	tellingLine    = 12 // one as long as this is seldom there by chance
	tellingLines   = 4  // so many of those, and
	tellingContent = 96 // so many characters, tell a change in whichever file it is
)

// Undone is a change that a revert took out.
type Undone struct {
	Sample Sample
	Paths  []string // the files that the sample is from, or just the main files and folders of the revert
}

// Take samples the change that a revert undoes. changes is the revert's own diff from its first parent.
func Take(repo *git.Repo, revert *git.Commit, changes []git.Change) (Undone, error) {
	changes = filesToSample(changes)
	if err := repo.FetchChanged(revert.FirstParent(), revert.ID, changes); err != nil {
		return Undone{}, err
	}
	with, without := newVersion(), newVersion()
	for _, change := range changes {
		before, after, err := readSides(repo, change)
		if err != nil {
			return Undone{}, err
		}
		with.add(change.Path, before)
		without.add(change.Path, after)
	}

	added := with.anywhere.apartFrom(without.anywhere)
	var removed lineSet
	if !added.isTelling() { // a small change, or a move, is the same change only in the same file
		added, removed = with.inFile.apartFrom(without.inFile), without.anywhere.apartFrom(with.anywhere)
	}
	if len(added) == 0 && !removed.isTelling() {
		return Undone{}, nil
	}
	sample := Sample{added: added.pick(maxAdded), removed: removed.pick(maxRemoved)}
	paths := slices.Concat(added.filesOf(sample.added), removed.filesOf(sample.removed))
	slices.Sort(paths)
	return Undone{Sample: sample, Paths: slices.Compact(paths)}, nil
}

// filesToSample picks files evenly from a diff. A lock file counts only if there is nothing else:
// it would outweigh the change that caused it, and a different change writes many of the same lines.
func filesToSample(changes []git.Change) []git.Change {
	isLockFile := func(c git.Change) bool {
		return text.HasSuffix(path.Base(c.Path), ".lock", ".lockfile", "-lock.json", "-lock.yaml", ".lock.json", "go.sum")
	}
	if others := slices.DeleteFunc(slices.Clone(changes), isLockFile); len(others) > 0 {
		changes = others
	}
	picked := make([]git.Change, min(len(changes), maxFilesTaken))
	for i := range picked {
		picked[i] = changes[i*len(changes)/len(picked)]
	}
	return picked
}

// version is the lines of some files, on one side of a change.
type version struct{ anywhere, inFile lineSet }

func newVersion() version { return version{lineSet{}, lineSet{}} }

func (v version) add(file, content string) {
	for l := range linesOf(file, content) {
		if l.length >= shortestLine {
			v.anywhere[l.anywhere], v.inFile[l.inFile] = source{file, l.length}, source{file, l.length}
		}
	}
}

// lineSet is some distinct lines.
type lineSet map[hash]source

type source struct {
	file   string
	length int
}

// apartFrom returns the lines that another set lacks. The short ones are left out if enough others remain.
func (set lineSet) apartFrom(other lineSet) lineSet {
	all, long := lineSet{}, lineSet{}
	for h, from := range set {
		if _, shared := other[h]; shared {
			continue
		}
		all[h] = from
		if from.length >= tellingLine {
			long[h] = from
		}
	}
	if long.isTelling() {
		return long
	}
	return all
}

// isTelling reports whether other code is unlikely to have these lines by chance.
func (set lineSet) isTelling() bool {
	lines, content := 0, 0
	for _, from := range set {
		if from.length >= tellingLine {
			lines, content = lines+1, content+from.length
		}
	}
	return lines >= tellingLines && content >= tellingContent
}

// pick returns the lowest hashes: a fair sample, and the same one in every clone.
func (set lineSet) pick(count int) []hash {
	all := slices.SortedFunc(maps.Keys(set), cmp.Compare)
	return all[:min(len(all), count)]
}

func (set lineSet) filesOf(lines []hash) []string {
	var paths []string
	for _, h := range lines {
		paths = append(paths, set[h].file)
	}
	return paths
}

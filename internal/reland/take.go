package reland

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"ctxjournal/internal/git"
	"ctxjournal/internal/pathhistory"
	"ctxjournal/internal/text"
)

// The limits of a sample.
const (
	maxAdded       = 12 // lines
	maxRemoved     = 6
	maxFilesTaken  = 12
	shortestLine   = 4   // in characters; `})` says nothing
	tellingLine    = 14  // one as long as this is seldom there by chance
	tellingLines   = 4   // so many of those, and
	tellingContent = 110 // so many characters, tell a change in whichever file it is
)

// Undone is a change that a revert took out.
type Undone struct {
	Sample Sample
	Paths  []string // the files that the sample is from, or just the main files and folders of the revert

	share map[string]int // how many of the added lines each file had, where that is known
}

// take samples the change that a revert undoes. changes is the revert's own diff from its first parent.
func take(repo *git.Repo, revert *git.Commit, changes []git.Change) (Undone, error) {
	changes = filesToSample(changes)
	if err := repo.FetchChanged(revert.FirstParent(), revert.ID, changes); err != nil {
		return Undone{}, err
	}
	var with, without version
	for _, change := range changes {
		before, after, err := readSides(repo, change)
		if err != nil {
			return Undone{}, err
		}
		old, now := allLines(change.Path, before), allLines(change.Path, after)
		onlyOld, onlyNow := text.Differing(old, now)
		with, without = append(with, file{change.Path, old, onlyOld}), append(without, file{change.Path, now, onlyNow})
	}

	anywhere, inFile := func(l line) hash { return l.anywhere }, func(l line) hash { return l.inFile }
	added := with.apartFrom(without, anywhere)
	var removed lineSet
	if !added.isTelling() { // a small change, or a move, is the same change only in the same file
		added, removed = with.apartFrom(without, inFile), without.apartFrom(with, anywhere)
	}
	if len(added) == 0 && !removed.isTelling() {
		return Undone{}, nil
	}
	u := Undone{Sample: Sample{added: added.pick(maxAdded), removed: removed.pick(maxRemoved)}, share: map[string]int{}}
	for _, h := range u.Sample.added {
		u.share[added[h].file]++
	}
	for _, h := range u.Sample.removed {
		u.share[removed[h].file] += 0
	}
	u.Paths = slices.SortedFunc(maps.Keys(u.share), func(a, b string) int { return cmp.Or(u.share[b]-u.share[a], cmp.Compare(a, b)) })
	return u, nil
}

// addedIn is how many of the sample's added lines were in these files. Where that is not known, it is all of them.
func (u Undone) addedIn(paths []string) int {
	if u.share == nil {
		return len(u.Sample.added)
	}
	count := 0
	for _, file := range paths {
		count += u.share[file]
	}
	return count
}

// filesToSample picks files evenly from a diff. A lock file counts only if there is nothing else:
// it would outweigh the change that caused it, and a different change writes many of the same lines.
func filesToSample(changes []git.Change) []git.Change {
	isLockFile := func(c git.Change) bool { return pathhistory.IsLockFile(c.Path) }
	if others := slices.DeleteFunc(slices.Clone(changes), isLockFile); len(others) > 0 {
		changes = others
	}
	picked := make([]git.Change, min(len(changes), maxFilesTaken))
	for i := range picked {
		picked[i] = changes[i*len(changes)/len(picked)]
	}
	return picked
}

// version is some files, on one side of a change.
type version []file

type file struct {
	path    string
	lines   []line
	changed []line // those between the start and the end that both sides share
}

func allLines(path, content string) []line {
	lines := make([]line, 0, strings.Count(content, "\n")+1)
	for _, l := range linesOf(path, content) {
		lines = append(lines, l)
	}
	return lines
}

// lineSet is some distinct lines.
type lineSet map[hash]source

type source struct {
	file   string
	length int
}

// apartFrom returns the lines that another version lacks. The short ones are left out if enough others remain.
func (v version) apartFrom(other version, key func(line) hash) lineSet {
	all := lineSet{}
	for _, f := range v {
		for _, l := range f.changed {
			all[key(l)] = source{f.path, l.length}
		}
	}
	for _, f := range other {
		for _, l := range f.lines {
			delete(all, key(l))
		}
	}
	if all.isTelling() {
		maps.DeleteFunc(all, func(_ hash, from source) bool { return from.length < tellingLine })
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

package reland

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/git"
)

// maxFilesCompared is how many files of one diff are read.
const maxFilesCompared = 500

// Diff is what changed between two commits, or between HEAD and the index.
type Diff struct {
	From, To string // both are empty for the index
	Changes  []git.Change
}

// Repeat is a reverted change that a diff makes again.
type Repeat struct {
	Index int      // of the change, among those that were looked for
	File  string   // where the first of its lines is,
	Line  int      // from 1
	Paths []string // all the files that its sampled lines are in
}

// Repeats finds the changes that a diff makes again, in whichever files.
func Repeats(repo *git.Repo, diff Diff, undone []Undone) ([]Repeat, error) {
	if len(undone) == 0 {
		return nil, nil
	}
	changes := filesToCompare(diff.Changes, undone)
	if err := repo.FetchChanged(diff.From, diff.To, changes); err != nil {
		return nil, err
	}
	samples := make([]Sample, len(undone))
	for i, u := range undone {
		samples[i] = u.Sample
	}
	wanted, before, after := wantedBy(samples...), sightings{}, sightings{}
	for _, change := range changes {
		was, now, err := readSides(repo, change)
		if err != nil {
			return nil, err
		}
		before.add(change.Path, was, wanted)
		after.add(change.Path, now, wanted)
	}
	var repeats []Repeat
	for i, u := range undone {
		s, was, now := u.Sample, before, after
		if addsOnlyPart := after.count(s.added) > before.count(s.added) && !after.hasMost(s.added); addsOnlyPart {
			rest, err := u.outside(repo, diff)
			if err != nil {
				return nil, err
			}
			was, now = before.with(rest), after.with(rest)
		}
		if !s.IsEmpty() && s.isMadeBy(was, now) {
			repeats = append(repeats, s.locate(i, was, now))
		}
	}
	return repeats, nil
}

// outside finds the change's lines in those of its files that a diff leaves alone. Earlier commits may have brought them back.
func (u Undone) outside(repo *git.Repo, diff Diff) (sightings, error) {
	wanted, seen := wantedBy(u.Sample), sightings{}
	for _, file := range u.Paths {
		if slices.ContainsFunc(diff.Changes, func(c git.Change) bool { return c.Path == file }) {
			continue
		}
		content, _, err := readText(repo, cmp.Or(diff.To, "HEAD")+":"+file)
		if err != nil {
			return nil, err
		}
		seen.add(file, content, wanted)
	}
	return seen, nil
}

// locate says where a diff makes the change: at its first new line or, if it only removes lines, in a file that had them.
func (s Sample) locate(index int, before, after sightings) Repeat {
	var places []place
	repeat := Repeat{Index: index}
	for _, h := range s.added {
		if after.has(h) {
			repeat.Paths = append(repeat.Paths, after[h].file)
		}
		if after.has(h) && !before.has(h) {
			places = append(places, after[h])
		}
	}
	for _, h := range slices.DeleteFunc(slices.Clone(s.removed), func(h hash) bool { return !before.has(h) }) {
		repeat.Paths = append(repeat.Paths, before[h].file)
		if len(places) == 0 {
			places = append(places, place{before[h].file, 1})
		}
	}
	first := slices.MinFunc(places, func(a, b place) int { return cmp.Or(strings.Compare(a.file, b.file), a.line-b.line) })
	slices.Sort(repeat.Paths)
	repeat.File, repeat.Line, repeat.Paths = first.file, first.line, slices.Compact(repeat.Paths)
	return repeat
}

// filesToCompare picks from a large diff the files that a revert touched, then those in a folder that one touched, then new and deleted ones.
func filesToCompare(changes []git.Change, undone []Undone) []git.Change {
	if len(changes) <= maxFilesCompared {
		return changes
	}
	touched := map[string]bool{}
	for _, u := range undone {
		for _, name := range u.Paths {
			touched[strings.TrimSuffix(name, "/")] = true
		}
	}
	var named, inFolder, newOrGone []git.Change
	for _, change := range changes {
		switch {
		case touched[change.Path]:
			named = append(named, change)
		case isBelowAny(change.Path, touched):
			inFolder = append(inFolder, change)
		case change.Status != 'M':
			newOrGone = append(newOrGone, change)
		}
	}
	// A group is read whole or not at all, since one half of a move would look like new lines, or like lines removed.
	picked := named[:min(len(named), maxFilesCompared)]
	for _, group := range [][]git.Change{inFolder, newOrGone} {
		if len(picked)+len(group) <= maxFilesCompared {
			picked = append(picked, group...)
		}
	}
	return picked
}

func isBelowAny(file string, folders map[string]bool) bool {
	for folder := path.Dir(file); folder != "."; folder = path.Dir(folder) {
		if folders[folder] {
			return true
		}
	}
	return false
}

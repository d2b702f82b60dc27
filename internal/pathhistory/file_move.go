package pathhistory

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// How much of two files must be the same, from 0 to 1.
const (
	plainlySame = 0.8 // whatever else the commit did
	renamed     = 0.5 // git's own threshold
	related     = 0.3 // enough if the names agree too
	splitOff    = 0.2 // of the old file, in a second new one
)

const (
	maxCompared = 100 // added files read for one deletion, the likeliest first
	nearbySteps = 30  // how far apart the halves of a move may be committed
	tinyFile    = 40  // bytes; many files that small are equal by chance
)

// renameCandidate is an added file, measured against a deleted one.
type renameCandidate struct {
	Event
	content    fingerprint
	similarity float64 // of the contents
	pathScore  int
}

// fileMove finds where a deleted file went. If the only evidence is boilerplate, its folder must have gone the same way.
func (t *Timeline) fileMove(gone Event) move {
	found := t.bestEvidence(gone)
	if !t.restsOnBoilerplate(gone, found) {
		return found
	}
	if inFolder := t.byFolder(gone); inFolder.to != "" || t.ownSize(gone) == 0 {
		return inFolder
	}
	return move{candidates: []string{found.to}, since: found.since}
}

// likeliestRename is the file that has a deleted one's content, or "". It does not use the folder's move, which is worked out from it.
func (t *Timeline) likeliestRename(gone Event) string {
	x := t.steps[gone.Step].files()
	to, known := x.renamedTo[gone.Path]
	if !known {
		to = t.byContent(gone).to
		if to == "" {
			to = t.byNearbyStep(gone).to
		}
		x.renamedTo[gone.Path] = to
	}
	return to
}

// bestEvidence tries the kinds of evidence from the strongest down.
func (t *Timeline) bestEvidence(gone Event) move {
	misses := t.misses
	found := t.byContent(gone)
	if found.to == "" && t.misses > misses { // without the contents, only an exact move of its folder is evidence
		return t.byFolder(gone)
	}
	for _, weaker := range []func(Event) move{t.byFolder, t.byNearbyStep, t.byName} {
		if found.to != "" || len(found.candidates) > 1 {
			break
		}
		if next := weaker(gone); next.to != "" || len(found.candidates) == 0 {
			found = next
		}
	}
	return found
}

// byContent looks among the files that the same step added.
func (t *Timeline) byContent(gone Event) move {
	paths := strings.Split(t.rememberOfStep(gone.Step, func() string {
		found := t.compareWithAdded(gone)
		return strings.Join(append([]string{found.to}, found.candidates...), "\x00")
	}, "moved", gone.Path), "\x00")
	if len(paths) == 1 {
		return move{to: paths[0], since: gone.Step}
	}
	return move{to: paths[0], candidates: paths[1:], since: gone.Step}
}

// compareWithAdded does the work of byContent. Its answer depends on that one step alone.
func (t *Timeline) compareWithAdded(gone Event) move {
	x := t.steps[gone.Step].files()
	copies := slices.DeleteFunc(slices.Clone(x.addedByBlob[gone.Old]), func(e Event) bool {
		return slices.ContainsFunc(x.deletedByBlob[gone.Old], func(rival Event) bool {
			return rival.Path != gone.Path && pathSimilarity(rival.Path, e.Path) > pathSimilarity(gone.Path, e.Path)
		})
	})
	exact := choose(gone, rank(gone, copies))
	if len(exact.candidates) > 1 && t.ownSize(gone) == 0 {
		return move{} // every empty file is its copy
	}
	if exact.to != "" && !isArchived(exact.to, gone.Path) || len(exact.candidates) > 1 {
		return exact
	}
	if similar := t.bySimilarity(gone); similar.to != "" || len(copies) == 0 {
		return similar
	}
	return exact
}

// bySimilarity looks for an edited copy among the files that the same step added, first among those of the same name.
func (t *Timeline) bySimilarity(gone Event) move {
	x := t.steps[gone.Step].files()
	if len(x.added) == 0 {
		return move{}
	}
	old := t.before(gone)
	namesakes := slices.DeleteFunc(slices.Clone(x.addedByName[path.Base(gone.Path)]), func(e Event) bool { return len(x.deletedByBlob[e.New]) > 0 })
	if same := t.measure(gone, old, namesakes); len(same) > 0 && same[0].similarity >= plainlySame && !isArchived(same[0].Path, gone.Path) {
		return choose(gone, mostSimilar(same))
	}
	others := slices.DeleteFunc(slices.Clone(x.unexplained), func(e Event) bool { return path.Base(e.Path) == path.Base(gone.Path) })
	candidates := t.measure(gone, old, slices.Concat(namesakes, others))
	if parts := partsOf(gone, old, candidates); len(parts) > 1 {
		return move{candidates: parts, since: gone.Step}
	}
	candidates = slices.DeleteFunc(candidates, func(c renameCandidate) bool { return !isRename(gone, old, c) })
	return choose(gone, mostSimilar(candidates))
}

// measure compares a deleted file with some added ones, and puts the most similar first.
func (t *Timeline) measure(gone Event, old fingerprint, added []Event) []renameCandidate {
	candidates := rank(gone, added)
	candidates = candidates[:min(len(candidates), maxCompared)]
	for i := range candidates {
		candidates[i].content = t.after(candidates[i].Event)
		candidates[i].similarity = old.similarity(candidates[i].content)
	}
	candidates = slices.DeleteFunc(candidates, func(c renameCandidate) bool { return c.similarity == 0 || t.hasBetterSource(gone, c) })
	slices.SortStableFunc(candidates, func(a, b renameCandidate) int { return cmp.Compare(b.similarity, a.similarity) })
	return candidates
}

// hasBetterSource reports whether an added file plainly comes from another deleted file, of its name or of this one's.
func (t *Timeline) hasBetterSource(gone Event, c renameCandidate) bool {
	if c.similarity < related {
		return false
	}
	deleted := t.steps[gone.Step].files().deletedByName
	wasRenamedInPlace := func(twin Event) bool {
		return path.Dir(twin.Path) == path.Dir(c.Path) && twin.Path != gone.Path && t.before(twin).similarity(c.content) >= renamed
	}
	if name := path.Base(gone.Path); name != path.Base(c.Path) && slices.ContainsFunc(deleted[name], wasRenamedInPlace) {
		return true
	}
	rivals := rank(c.Event, deleted[path.Base(c.Path)])
	return slices.ContainsFunc(rivals[:min(len(rivals), 3)], func(rival renameCandidate) bool {
		return rival.Path != gone.Path && rival.pathScore >= c.pathScore && t.before(rival.Event).similarity(c.content) > c.similarity
	})
}

// isRename reports whether an added file is like enough to be the deleted one.
func isRename(gone Event, old fingerprint, c renameCandidate) bool {
	inSameFolder := path.Dir(gone.Path) == path.Dir(c.Path)
	switch {
	case differInNumber(gone.Path, c.Path):
		return c.similarity >= plainlySame
	case c.similarity >= renamed:
		return true
	case !inSameFolder && sharesOnlyCommonName(gone, c):
		return false
	}
	isSizeable := old.size > 4*tinyFile
	pathsAgree := func() bool { return inSameFolder && isSizeable || parsePath(gone.Path).sharesWord(c.Path) }
	isAbsorbed := isSizeable && old.within(c.content) >= plainlySame
	return c.similarity >= related && pathsAgree() || isAbsorbed
}

// sharesOnlyCommonName reports whether a deleted file has a name like index.ts, and the added one does not also share its folder's name.
func sharesOnlyCommonName(gone Event, c renameCandidate) bool {
	return IsCommonName(gone.Path) && c.pathScore < 2*sameEnding
}

// partsOf lists the files that each took a different part of a deleted one. It finds none
// where one of them has its name and most of it.
func partsOf(gone Event, old fingerprint, candidates []renameCandidate) []string {
	var parts []string
	folder := strings.TrimSuffix(gone.Path, path.Ext(gone.Path)) + "/"
	rest := old
	for _, c := range candidates {
		taken := rest.within(c.content) * float64(rest.size) / float64(old.size)
		isInItsFolder := taken > 0 && strings.HasPrefix(c.Path, folder)
		isMostlyFromIt := taken >= splitOff/4 && c.content.within(rest) >= renamed
		isPart := taken >= splitOff || isInItsFolder || isMostlyFromIt
		if !isPart || isArchived(c.Path, gone.Path) {
			continue
		}
		hasItsName := stem(c.Path) == stem(gone.Path) || path.Dir(c.Path)+"/" == folder && standsForFolder(c.Path)
		if len(parts) == 0 && taken >= renamed && hasItsName {
			return nil
		}
		parts, rest = append(parts, c.Path), rest.without(c.content)
	}
	return parts
}

// rank puts the paths that are most like a deleted one first.
func rank(gone Event, added []Event) []renameCandidate {
	if len(added) == 0 {
		return nil
	}
	candidates, name := make([]renameCandidate, len(added)), parsePath(gone.Path)
	for i, e := range added {
		candidates[i] = renameCandidate{Event: e, pathScore: name.similarityTo(e.Path)}
	}
	slices.SortFunc(candidates, func(a, b renameCandidate) int {
		if a.pathScore != b.pathScore {
			return b.pathScore - a.pathScore
		}
		return cmp.Or(cmp.Compare(a.Step, b.Step), strings.Compare(a.Path, b.Path))
	})
	return candidates
}

// mostSimilar returns the candidates that are about as similar as the first.
func mostSimilar(candidates []renameCandidate) []renameCandidate {
	return slices.DeleteFunc(slices.Clone(candidates), func(c renameCandidate) bool { return c.similarity < candidates[0].similarity-0.1 })
}

// choose picks among equally good candidates by their names. It names them all where the names do not decide.
func choose(gone Event, candidates []renameCandidate) move {
	found := move{since: gone.Step}
	if live := slices.DeleteFunc(slices.Clone(candidates), func(c renameCandidate) bool { return isArchived(c.Path, gone.Path) }); len(live) > 0 {
		candidates = live
	}
	best := 0
	for _, c := range candidates {
		best = max(best, c.pathScore/sameFolder)
	}
	for _, c := range candidates {
		if c.pathScore/sameFolder == best {
			found.candidates, found.since = append(found.candidates, c.Path), c.Step
		}
	}
	if len(found.candidates) == 1 && !isBackup(found.candidates[0], gone.Path) {
		found.to, found.candidates = found.candidates[0], nil
	}
	return found
}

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
	mostCompared = 100 // added files read for one deletion, the likeliest first
	nearbySteps  = 30  // how far apart the halves of a move may be committed
	tinyFile     = 40  // bytes; many files that small are equal by chance
)

// heir is an added file, measured against a deleted one.
type heir struct {
	Event
	content    sketch
	similarity float64
	kinship    int
}

// fileMove finds where a deleted file went. One that only stock content ties to its heir must have gone with its folder.
func (t *Trail) fileMove(gone Event) move {
	found := t.bestEvidence(gone)
	if !t.restsOnStock(gone, found) {
		return found
	}
	if inFolder := t.withFolder(gone); inFolder.to != "" || t.ownSize(gone) == 0 {
		return inFolder
	}
	return move{candidates: []string{found.to}, since: found.since}
}

// likeliestHeir is the file that has a deleted one's content, or "". It asks nothing of the file's folder, which may ask it.
func (t *Trail) likeliestHeir(gone Event) string {
	x := t.steps[gone.Step].files()
	heir, known := x.heirs[gone.Path]
	if !known {
		heir = t.byContent(gone).to
		if heir == "" {
			heir = t.inNearbyStep(gone).to
		}
		x.heirs[gone.Path] = heir
	}
	return heir
}

// bestEvidence tries the kinds of evidence from the strongest down.
func (t *Trail) bestEvidence(gone Event) move {
	misses := t.misses
	found := t.byContent(gone)
	if found.to == "" && t.misses > misses { // without the contents, only an exact move of its folder is evidence
		return t.withFolder(gone)
	}
	for _, weaker := range []func(Event) move{t.withFolder, t.inNearbyStep, t.byName} {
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
func (t *Trail) byContent(gone Event) move {
	x := t.steps[gone.Step].files()
	copies := slices.DeleteFunc(slices.Clone(x.addedByBlob[gone.Old]), func(e Event) bool {
		return slices.ContainsFunc(x.deletedByBlob[gone.Old], func(rival Event) bool {
			return rival.Path != gone.Path && kinship(rival.Path, e.Path) > kinship(gone.Path, e.Path)
		})
	})
	exact := choose(gone, rank(gone, copies))
	if len(exact.candidates) > 1 && t.ownSize(gone) == 0 {
		return move{} // every empty file is its copy
	}
	if exact.to != "" && !isShelved(exact.to, gone.Path) || len(exact.candidates) > 1 {
		return exact
	}
	if similar := t.bySimilarity(gone); similar.to != "" || len(copies) == 0 {
		return similar
	}
	return exact
}

func (t *Trail) bySimilarity(gone Event) move {
	x := t.steps[gone.Step].files()
	if len(x.added) == 0 {
		return move{}
	}
	old := t.before(gone)
	namesakes := slices.DeleteFunc(slices.Clone(x.addedByName[path.Base(gone.Path)]), func(e Event) bool { return len(x.deletedByBlob[e.New]) > 0 })
	if same := t.measure(gone, old, namesakes); len(same) > 0 && same[0].similarity >= plainlySame && !isShelved(same[0].Path, gone.Path) {
		return choose(gone, leaders(same))
	}
	heirs := t.measure(gone, old, slices.Concat(namesakes, slices.DeleteFunc(slices.Clone(x.unexplained), func(e Event) bool { return path.Base(e.Path) == path.Base(gone.Path) })))
	if parts := partsOf(gone, old, heirs); len(parts) > 1 {
		return move{candidates: parts, since: gone.Step}
	}
	heirs = slices.DeleteFunc(heirs, func(h heir) bool { return !inherits(gone, old, h) })
	return choose(gone, leaders(heirs))
}

// measure compares a deleted file with some added ones, and puts the most similar first.
func (t *Trail) measure(gone Event, old sketch, added []Event) []heir {
	heirs := rank(gone, added)
	heirs = heirs[:min(len(heirs), mostCompared)]
	for i := range heirs {
		heirs[i].content = t.after(heirs[i].Event)
		heirs[i].similarity = old.similarity(heirs[i].content)
	}
	heirs = slices.DeleteFunc(heirs, func(h heir) bool { return h.similarity == 0 || t.betterClaimed(gone, h) })
	slices.SortStableFunc(heirs, func(a, b heir) int { return cmp.Compare(b.similarity, a.similarity) })
	return heirs
}

// betterClaimed reports whether an added file plainly comes from another deleted file, of its name or of this one's.
func (t *Trail) betterClaimed(gone Event, h heir) bool {
	if h.similarity < related {
		return false
	}
	deleted := t.steps[gone.Step].files().deletedByName
	if name := path.Base(gone.Path); name != path.Base(h.Path) && slices.ContainsFunc(deleted[name], func(twin Event) bool {
		return path.Dir(twin.Path) == path.Dir(h.Path) && twin.Path != gone.Path && t.before(twin).similarity(h.content) >= renamed
	}) {
		return true // that one was renamed in place
	}
	rivals := rank(h.Event, deleted[path.Base(h.Path)])
	return slices.ContainsFunc(rivals[:min(len(rivals), 3)], func(rival heir) bool {
		return rival.Path != gone.Path && rival.kinship >= h.kinship && t.before(rival.Event).similarity(h.content) > h.similarity
	})
}

// inherits reports whether an added file is like enough to be the deleted one.
func inherits(gone Event, old sketch, h heir) bool {
	switch {
	case differInNumber(gone.Path, h.Path):
		return h.similarity >= plainlySame
	case IsCommonName(gone.Path) && path.Dir(gone.Path) != path.Dir(h.Path) && h.kinship < 2*sameEnding:
		return h.similarity >= renamed
	}
	return h.similarity >= renamed || h.similarity >= related && (nameOf(gone.Path).sharesWord(h.Path) || path.Dir(gone.Path) == path.Dir(h.Path) && old.size > 4*tinyFile) ||
		old.size > 4*tinyFile && old.within(h.content) >= plainlySame
}

// partsOf lists the files that each took a different part of a deleted one. It finds none
// where one of them has its name and most of it.
func partsOf(gone Event, old sketch, heirs []heir) []string {
	var parts []string
	folder := strings.TrimSuffix(gone.Path, path.Ext(gone.Path)) + "/"
	rest := old
	for _, h := range heirs {
		taken := rest.within(h.content) * float64(rest.size) / float64(old.size)
		inFolder := strings.HasPrefix(h.Path, folder)
		switch {
		case isShelved(h.Path, gone.Path):
		case len(parts) == 0 && taken >= renamed && stem(h.Path) == stem(gone.Path):
			return nil
		case taken >= splitOff || taken > 0 && inFolder || taken >= splitOff/4 && h.content.within(rest) >= renamed:
			parts, rest = append(parts, h.Path), rest.without(h.content)
		}
	}
	return parts
}

// rank puts the paths that are most like a deleted one first.
func rank(gone Event, added []Event) []heir {
	if len(added) == 0 {
		return nil
	}
	heirs, name := make([]heir, len(added)), nameOf(gone.Path)
	for i, e := range added {
		heirs[i] = heir{Event: e, kinship: name.kinship(e.Path)}
	}
	slices.SortFunc(heirs, func(a, b heir) int {
		if a.kinship != b.kinship {
			return b.kinship - a.kinship
		}
		return cmp.Or(cmp.Compare(a.Step, b.Step), strings.Compare(a.Path, b.Path))
	})
	return heirs
}

// leaders returns the heirs that are about as similar as the first.
func leaders(heirs []heir) []heir {
	return slices.DeleteFunc(slices.Clone(heirs), func(h heir) bool { return h.similarity < heirs[0].similarity-0.1 })
}

// choose picks among equally good heirs by their names. It names them all where the names do not decide.
func choose(gone Event, heirs []heir) move {
	found := move{since: gone.Step}
	if live := slices.DeleteFunc(slices.Clone(heirs), func(h heir) bool { return isShelved(h.Path, gone.Path) }); len(live) > 0 {
		heirs = live
	}
	best := 0
	for _, h := range heirs {
		best = max(best, h.kinship/sameFolder)
	}
	for _, h := range heirs {
		if h.kinship/sameFolder == best {
			found.candidates, found.since = append(found.candidates, h.Path), h.Step
		}
	}
	if len(found.candidates) == 1 && !isSpare(found.candidates[0], gone.Path) {
		found.to, found.candidates = found.candidates[0], nil
	}
	return found
}

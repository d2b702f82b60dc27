package pathhistory

import (
	"cmp"
	"path"
	"slices"
)

// inNearbyStep finds a move that was committed as a copy and a deletion, in either order.
func (t *Trail) inNearbyStep(gone Event) move {
	var heirs []heir
	for _, h := range rank(gone, t.addedAround(gone)) {
		if h.Path == gone.Path || len(heirs) == mostCandidates ||
			differInNumber(gone.Path, h.Path) ||
			slices.ContainsFunc(heirs, func(seen heir) bool { return seen.Path == h.Path }) || t.cameFromElsewhere(gone, h.Event) {
			continue
		}
		old := t.before(gone)
		h.similarity = old.similarity(t.after(t.asOf(h.Event, gone.Step)))
		common := IsCommonName(gone.Path) && h.kinship < 2*sameEnding
		if h.similarity >= plainlySame && (old.size > tinyFile || !common && h.kinship >= sameStem) || h.similarity >= renamed && !common && old.size > tinyFile {
			heirs = append(heirs, h)
		}
	}
	slices.SortStableFunc(heirs, func(a, b heir) int { return cmp.Compare(b.similarity, a.similarity) })
	return choose(gone, leaders(heirs))
}

// addedAround lists the files of the same content or stem that the steps around a deletion added.
func (t *Trail) addedAround(gone Event) []Event {
	var added []Event
	key := stem(gone.Path)
	for _, s := range t.steps[max(gone.Step-nearbySteps, 0):min(gone.Step+nearbySteps+1, len(t.steps))] {
		if s.number != gone.Step {
			added = append(append(added, s.files().addedByBlob[gone.Old]...), s.files().addedByStem[key]...)
		}
	}
	return added
}

// cameFromElsewhere reports whether a file added in another step has a story of its own:
// it was renamed from some third path, was born together with the deleted file, or went before it.
func (t *Trail) cameFromElsewhere(gone, added Event) bool {
	x := t.steps[added.Step].files()
	_, twins := x.addedAt[gone.Path]
	end, ended := t.removalAfter(added.Path, added.Step)
	return twins || ended && end.Step >= gone.Step || len(x.deletedByBlob[added.New]) > 0 || len(x.deletedByName[path.Base(added.Path)]) > 0
}

// byName takes the one file of the same distinctive name that the step added, or that was put beside
// the deleted one to take over from it: a rewrite, or a port to another language.
func (t *Trail) byName(gone Event) move {
	x, key := t.steps[gone.Step].files(), stem(gone.Path)
	var namesakes []Event
	dir, _ := path.Split(gone.Path)
	beside := slices.DeleteFunc(slices.Clone(t.added[dir]), func(e Event) bool { return e.Step == gone.Step || stem(e.Path) != key })
	for _, e := range append(beside, x.addedByStem[key]...) {
		samePlace := path.Dir(e.Path) == path.Dir(gone.Path)
		together := e.Step == gone.Step && len(x.deletedByBlob[e.New]) == 0 && (samePlace || !IsCommonName(gone.Path))
		ahead := e.Step > gone.Step && samePlace && e.Path != gone.Path && !IsCommonName(gone.Path) && t.isYounger(e, gone) && !t.cameFromElsewhere(gone, e)
		if (together || ahead) && mayReplace(gone.Path, e.Path) {
			namesakes = append(namesakes, e)
		}
	}
	found := choose(gone, rank(gone, namesakes))
	if found.to != "" && path.Dir(found.to) != path.Dir(gone.Path) && t.before(gone).within(t.after(x.addedAt[found.to])) < related/3 {
		found.to, found.candidates = "", []string{found.to} // only the name ties them
	}
	return found
}

// isYounger reports whether an added file came while a deleted one was there.
func (t *Trail) isYounger(added, gone Event) bool {
	return !slices.ContainsFunc(t.events[gone.Path], func(e Event) bool { return e.Status == 'A' && e.Step > gone.Step && e.Step <= added.Step })
}

// asOf gives an added file the content that it had by a later step: a copy may since have become something else.
func (t *Trail) asOf(added Event, step int) Event {
	if added.Step <= step {
		return added
	}
	object, found := t.lookUp(t.Commit(step) + ":" + added.Path) // with no commit, that is the index
	if !found {
		return added
	}
	later := *added.Delta
	later.New = object.ID
	return Event{&later, added.Step}
}

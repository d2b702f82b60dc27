package pathhistory

import (
	"cmp"
	"path"
	"slices"
)

// byNearbyStep finds a move that was committed as a copy and a deletion, in either order.
func (t *Timeline) byNearbyStep(gone Event) move {
	var candidates []renameCandidate
	for _, c := range rank(gone, t.addedAround(gone)) {
		if len(candidates) == maxCandidates {
			break
		}
		isListed := slices.ContainsFunc(candidates, func(seen renameCandidate) bool { return seen.Path == c.Path })
		isOtherFile := c.Path != gone.Path && !differInNumber(gone.Path, c.Path)
		if isListed || !isOtherFile || t.cameFromElsewhere(gone, c.Event) {
			continue
		}
		old := t.before(gone)
		c.similarity = old.similarity(t.after(t.withContentAt(c.Event, gone.Step)))
		if isCopy(gone, old, c) {
			candidates = append(candidates, c)
		}
	}
	slices.SortStableFunc(candidates, func(a, b renameCandidate) int { return cmp.Compare(b.similarity, a.similarity) })
	return choose(gone, mostSimilar(candidates))
}

// isCopy reports whether a file that another step added is like enough to be the deleted one.
func isCopy(gone Event, old fingerprint, c renameCandidate) bool {
	hasTellingName := !sharesOnlyCommonName(gone, c)
	if old.size <= tinyFile {
		return c.similarity >= plainlySame && hasTellingName && c.pathScore >= sameStem
	}
	return c.similarity >= plainlySame || c.similarity >= renamed && hasTellingName
}

// addedAround lists the files of the same content or stem that the steps around a deletion added.
func (t *Timeline) addedAround(gone Event) []Event {
	var added []Event
	key := stem(gone.Path)
	for _, s := range t.steps[max(gone.Step-nearbySteps, 0):min(gone.Step+nearbySteps+1, len(t.steps))] {
		if s.number != gone.Step {
			added = append(append(added, s.files().addedByBlob[gone.Old]...), s.files().addedByStem[key]...)
		}
	}
	return added
}

// cameFromElsewhere reports whether a file added in another step is no copy of the deleted one:
// it was renamed from some third path, was added together with the deleted file, or went before it.
func (t *Timeline) cameFromElsewhere(gone, added Event) bool {
	x := t.steps[added.Step].files()
	_, addedTogether := x.addedAt[gone.Path]
	end, ended := t.removalAfter(added.Path, added.Step)
	wentFirst := ended && end.Step >= gone.Step
	return len(x.sourcesOf(added)) > 0 || addedTogether || wentFirst
}

// byName takes the one file of the same distinctive name that the step added, or that was put beside
// the deleted one to take over from it: a rewrite, or a port to another language.
func (t *Timeline) byName(gone Event) move {
	x, key := t.steps[gone.Step].files(), stem(gone.Path)
	hasTellingName := !IsCommonName(gone.Path)
	var namesakes []Event
	dir, _ := path.Split(gone.Path)
	beside := slices.DeleteFunc(t.added.find(t.steps, dir, 0), func(e Event) bool { return e.Step == gone.Step || stem(e.Path) != key })
	for _, e := range append(beside, x.addedByStem[key]...) {
		samePlace := path.Dir(e.Path) == path.Dir(gone.Path)
		takesOver := false
		switch {
		case e.Step == gone.Step:
			takesOver = len(x.deletedByBlob[e.New]) == 0 && (samePlace || hasTellingName)
		case e.Step > gone.Step && samePlace && hasTellingName:
			takesOver = e.Path != gone.Path && t.wasAddedBeside(e, gone) && !t.cameFromElsewhere(gone, e)
		}
		if takesOver && mayReplace(gone.Path, e.Path) {
			namesakes = append(namesakes, e)
		}
	}
	found := choose(gone, rank(gone, namesakes))
	if found.to == "" || path.Dir(found.to) == path.Dir(gone.Path) {
		return found
	}
	if t.before(gone).within(t.after(x.addedAt[found.to])) < related/3 && !t.wentWithSibling(gone, found.to) {
		found.to, found.candidates = "", []string{found.to} // only the name ties them
	}
	return found
}

// wentWithSibling reports whether the step that deleted a file moved another, with content of its own, from the same folder to that of a new path.
// That shows where the file went only if its name has several words.
func (t *Timeline) wentWithSibling(gone Event, to string) bool {
	x := t.steps[gone.Step].files()
	return HasSeveralWords(gone.Path) && slices.ContainsFunc(x.deleted, func(sibling Event) bool {
		if path.Dir(sibling.Path) != path.Dir(gone.Path) || sibling.Path == gone.Path {
			return false
		}
		beside := path.Join(path.Dir(to), path.Base(sibling.Path))
		return x.addedAt[beside].Change != nil && !t.isBoilerplate(sibling) && t.likeliestRename(sibling) == beside
	})
}

// wasAddedBeside reports whether an added file came while a deleted one was there.
func (t *Timeline) wasAddedBeside(added, gone Event) bool {
	return !slices.ContainsFunc(t.Events(gone.Path), func(e Event) bool { return e.Status == 'A' && e.Step > gone.Step && e.Step <= added.Step })
}

// withContentAt gives an added file the content that it had by a later step: a copy may since have become something else.
func (t *Timeline) withContentAt(added Event, step int) Event {
	if added.Step <= step {
		return added
	}
	object, found := t.lookUp(t.Commit(step) + ":" + added.Path) // with no commit, that is the index
	if !found {
		return added
	}
	later := *added.Change
	later.New = object.ID
	return Event{&later, added.Step}
}

package evidence

import (
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/check/resolve"
	"ctxjournal/internal/check/snapshot"
	"ctxjournal/internal/git"
	"ctxjournal/internal/pathhistory"
)

// Verdict is what history says became of a route.
type Verdict struct {
	pathhistory.Fate
	Reading resolve.Reading // the one that it was meant in
	Step    int             // that took the path away
	Guessed bool            // the route is only the end of the reading's path, which may be by chance

	BecameFolder bool // it was a file, and To is the folder of the same name that took its place
}

// LivesOn reports whether git shows the one place where the route's files are now.
func (v Verdict) LivesOn() bool { return v.To != "" || v.Merged }

// Unsure returns the verdict with its new path as a mere candidate.
func (v Verdict) Unsure() Verdict {
	if v.To != "" {
		v.To, v.Candidates, v.BecameFolder = "", []string{v.To}, false
	}
	return v
}

func (h *History) verdictOn(one resolve.Reading, removal pathhistory.Event) Verdict {
	v := Verdict{Fate: h.Follow(removal), Reading: one, Step: removal.Step}
	if v.To == "" {
		if folder := h.FolderInPlaceOf(removal, v.Candidates); folder != "" {
			v.Fate, v.BecameFolder = pathhistory.Fate{Commit: v.Commit, To: folder}, true
		}
	}
	return v
}

// Prove finds a reading by which a route named something while it stood in its document.
func (h *History) Prove(r resolve.Route) (Verdict, bool) {
	if r.Pattern {
		return h.proveGlob(r)
	}
	if v, proven := h.proveReading(r); proven {
		return v, true
	}
	if r.Exists() || r.IsShorthand() && !r.IsRelative() {
		return Verdict{}, false
	}
	if v, proven := h.proveOnBranch(r); proven {
		return v, true
	}
	if v, proven := h.proveDocumentMoved(r); proven {
		return v, true
	}
	return h.proveShorthand(r)
}

// FormerPath finds a path that was gone already when an unproven route was written.
func (h *History) FormerPath(r resolve.Route) (Verdict, bool) {
	for _, one := range r.Readings {
		if removal, removed := h.removalOf(r, one.Path); removed && (r.IsDeep() || r.IsAddress() || r.IsOwnPage()) {
			return h.verdictOn(one, removal), true
		}
	}
	return Verdict{}, false
}

// removalOf returns the latest deletion of a path, if it is of the kind that the route says.
func (h *History) removalOf(r resolve.Route, name string) (pathhistory.Event, bool) {
	actual, _ := r.Doc.Now.Locate(name)
	removal, found := h.Removal(actual)
	if !found {
		removal, found = h.Removal(name)
	}
	return removal, found && removal.Step <= h.OldestStep+pathhistory.Margin && fits(r, removal)
}

// fits rules out the deletion of a file for a route that ends in a slash.
func fits(r resolve.Route, removal pathhistory.Event) bool {
	return !r.IsFolder() || !git.IsRegular(removal.OldMode)
}

// proveReading tries each reading that is likelier than the first that exists.
func (h *History) proveReading(r resolve.Route) (Verdict, bool) {
	lost := r.Readings
	if r.Exists() {
		lost = lost[:r.Found]
	}
	for _, one := range lost {
		removal, removed := h.removalOf(r, one.Path)
		if !removed || !h.WasWritten(r, removal.Step) && !h.cameByMerge(r, removal) {
			continue
		}
		if r.Exists() && h.cameAfter(r, removal) { // so the route meant the reading that is still there
			continue
		}
		if h.hasNearerRival(r, removal) {
			return h.verdictOn(one, removal).Unsure(), true
		}
		return h.verdictOn(one, removal), true
	}
	return Verdict{}, false
}

// cameAfter reports whether a deleted path was first added when a route already stood in its document.
func (h *History) cameAfter(r resolve.Route, removal pathhistory.Event) bool {
	events := h.Events(removal.Path)
	first := events[len(events)-1]
	return first.Status == 'A' && h.WasWritten(r, first.Step)
}

// hasNearerRival reports whether a route that was read from outside its document's folder
// was also the end of a path inside it, which went at the same time.
func (h *History) hasNearerRival(r resolve.Route, removal pathhistory.Event) bool {
	isOwn := func(e pathhistory.Event) bool { return r.Doc.Describes(e.Path) && e.Step == removal.Step }
	return !r.IsAddress() && !isOwn(removal) && slices.ContainsFunc(h.RemovalsEnding(r.Name), isOwn)
}

// cameByMerge reports whether a route was written on a branch that still had its path, while the main line removed it.
func (h *History) cameByMerge(r resolve.Route, removal pathhistory.Event) bool {
	return slices.ContainsFunc(h.mergesInto(r.Doc), func(step int) bool {
		return step < removal.Step && h.wrote(step, r) && h.ExistedOnBranch(step, removal.Path)
	})
}

// mergesInto lists the merges that edited or added a document, newest first.
func (h *History) mergesInto(d *resolve.Document) []int {
	var steps []int
	for _, edit := range h.FileHistory(d).Edits {
		steps = append(steps, edit.Step)
	}
	return slices.DeleteFunc(append(steps, h.FileHistory(d).Created), func(step int) bool { return !h.IsMerge(step) })
}

// wrote reports whether a step brought a route into its document.
func (h *History) wrote(step int, r resolve.Route) bool {
	return !h.WasWritten(r, step) && h.WasWritten(r, step-1)
}

// proveOnBranch proves a route that one branch wrote and then broke, before it was merged.
// Reading a branch is slow, so the route must look like one of this repository's paths.
func (h *History) proveOnBranch(r resolve.Route) (Verdict, bool) {
	at := slices.IndexFunc(r.Readings, func(one resolve.Reading) bool { return r.IsAddress() || r.IsDeep() && r.StartsRight(one) })
	if at < 0 || !r.IsPlainlyPath() {
		return Verdict{}, false
	}
	one := r.Readings[at]
	if r.Doc.Now.IsIgnored(one.Path) || len(h.Events(one.Path)) > 0 {
		return Verdict{}, false
	}
	merges := h.mergesInto(r.Doc)
	last := slices.IndexFunc(merges, func(step int) bool { return !h.WasWritten(r, step) })
	if last < 0 || !h.wrote(merges[last], r) {
		return Verdict{}, false
	}
	removal, fate, then, found := h.RemovalOnBranch(merges[last], one.Path, r.Doc.Name)
	return Verdict{Fate: fate, Reading: one, Step: removal.Step}, found && fits(r, removal) && ContainsPath(then, r.Written())
}

// proveDocumentMoved proves a route that broke because its document moved.
func (h *History) proveDocumentMoved(r resolve.Route) (Verdict, bool) {
	dir := r.Doc.Dir()
	for _, edit := range h.FileHistory(r.Doc).Edits {
		if snapshot.Parent(edit.Path) == dir {
			continue
		}
		dir = snapshot.Parent(edit.Path)
		one := resolve.Reading{Base: r.Doc.Dir(), Path: path.Join(dir, r.Name)}
		if r.Doc.Now.Exists(one.Path) && h.WasWritten(r, edit.Step) {
			return Verdict{Fate: pathhistory.Fate{Commit: h.Commit(edit.Step), To: one.Path}, Reading: one, Step: edit.Step}, true
		}
		if removal, removed := h.removalOf(r, one.Path); removed && h.WasWritten(r, removal.Step) {
			return h.verdictOn(one, removal), true
		}
	}
	return Verdict{}, false
}

// proveShorthand proves a route that was the end of a longer path.
func (h *History) proveShorthand(r resolve.Route) (Verdict, bool) {
	if !mayBeShorthand(r) {
		return Verdict{}, false
	}
	var v Verdict
	var newest pathhistory.Event
	for _, removal := range h.RemovalsEnding(r.Name) {
		inReach := !resolve.IsVendored(removal.Path) && (r.IsDeep() || r.Doc.Describes(removal.Path))
		isDistinct := isDistinctName(r) || h.FolderInPlaceOf(removal, nil) != ""
		switch {
		case !inReach || !isDistinct || !fits(r, removal) || !h.WasWritten(r, removal.Step):
		case !v.Guessed:
			base := path.Clean(strings.TrimSuffix(removal.Path, r.Name))
			v, newest = h.verdictOn(resolve.Reading{Base: base, Path: removal.Path, Loose: true}, removal), removal
			v.Guessed = true
		case !h.isSameThing(removal, newest):
			// It was the end of several paths, so no one fix is right, and the text may be about a convention.
			v = v.Unsure()
			return v, len(v.Candidates) > 0
		}
	}
	return v, v.Guessed
}

// mayBeShorthand reports whether a route leaves open where it starts, and so may be the end of a path.
func mayBeShorthand(r resolve.Route) bool {
	switch {
	case r.IsAddress() || r.IsRelative() || r.IsRooted() || r.Exact:
		return false
	case r.IsDeep():
		return r.Form != mention.AsWord || r.EndsLikePath() // "build/test" is prose
	}
	return r.Form == mention.AsCode || r.Form == mention.AsLeaf || r.Form == mention.AsWord && r.Passage.IsRow()
}

// isDistinctName reports whether a route is unlikely to be the end of a deleted path by chance.
func isDistinctName(r resolve.Route) bool { return r.IsDeep() || !pathhistory.IsCommonName(r.Name) }

// isSameThing reports whether an older deletion was a move to the path of a newer one.
func (h *History) isSameThing(older, newer pathhistory.Event) bool {
	return older.Path == newer.Path ||
		slices.ContainsFunc(h.Events(newer.Path), func(e pathhistory.Event) bool { return e.Status == 'A' && e.Step <= older.Step })
}

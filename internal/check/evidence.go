package check

import (
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/pathhistory"
)

// verdict is what history says became of a route.
type verdict struct {
	pathhistory.Fate
	reading reading // the one that it was meant in
	removal pathhistory.Event
	guessed bool // the reading is only the end of a path, which may be by chance
}

// livesOn reports whether git shows the one place where a route's files are now.
func (v verdict) livesOn() bool { return v.To != "" || v.Merged }

// removalOf returns the latest deletion of what a reading names, if it is of the kind that the route says.
func (c *checker) removalOf(r route, name string) (pathhistory.Event, bool) {
	actual, _ := c.now.locate(name)
	removal, found := c.trail.Removal(actual)
	if !found && actual != name {
		removal, found = c.trail.Removal(name)
	}
	return removal, found && removal.Step <= c.horizon && r.fits(removal)
}

func (r route) fits(removal pathhistory.Event) bool {
	return !r.IsFolder() || removal.OldMode[:3] != "100"
}

// prove finds a reading by which a route named something while it stood in its document.
func (c *checker) prove(r route) (verdict, bool) {
	if r.Pattern && r.found >= 0 {
		return verdict{}, false
	}
	if r.Pattern {
		return c.judgeGlob(r)
	}
	lost := r.readings
	if r.found >= 0 {
		lost = lost[:r.found]
	}
	for _, one := range lost {
		removal, removed := c.removalOf(r, one.path)
		if removed && (c.stood(r.doc, r.Span, removal.Step) || c.cameByMerge(r, removal)) {
			v := verdict{Fate: c.trail.Follow(removal), reading: one, removal: removal}
			if v.To != "" && c.hasNearerRival(r, removal) {
				v.To, v.Candidates = "", []string{v.To}
			}
			return v, true
		}
	}
	if r.found >= 0 || r.isShorthand(c.now.listing) && !r.IsRelative() {
		return verdict{}, false
	}
	if v, lost := c.lostOnBranch(r); lost {
		return v, true
	}
	if v, moved := c.leftBehind(r); moved || r.IsAddress() || r.IsRelative() || strings.HasPrefix(r.Path, "/") {
		return v, moved
	}
	return c.proveShorthand(r)
}

// hasNearerRival reports whether a route that was read from outside its document's folder
// was also the end of a path inside it, which went at the same time.
func (c *checker) hasNearerRival(r route, removal pathhistory.Event) bool {
	isOwn := func(e pathhistory.Event) bool {
		_, inside := under(r.doc.reach(), e.Path)
		return inside && e.Step == removal.Step
	}
	return !r.IsAddress() && !isOwn(removal) && slices.ContainsFunc(c.trail.RemovalsEnding(r.name), isOwn)
}

// cameByMerge reports whether a route was written on a branch that still had its path, while the main line removed it.
func (c *checker) cameByMerge(r route, removal pathhistory.Event) bool {
	steps := []int{r.doc.lineage.Born}
	for _, edit := range r.doc.lineage.Edits {
		steps = append(steps, edit.Step)
	}
	return slices.ContainsFunc(steps, func(step int) bool {
		return step < removal.Step && c.trail.IsMerge(step) && !c.stood(r.doc, r.Span, step) &&
			c.stood(r.doc, r.Span, step-1) && c.trail.StoodOnBranch(step, removal.Path)
	})
}

// lostOnBranch proves a route that one branch wrote and then broke, before it was merged.
// Reading a branch is dear, so the route must look like one of this repository's paths.
func (c *checker) lostOnBranch(r route) (verdict, bool) {
	at := slices.IndexFunc(r.readings, func(one reading) bool { return r.IsAddress() || r.isDeep() && c.startsRight(one, r.name) })
	if at < 0 || !r.isPlainlyPath() || c.rules.ignored(r.readings[at].path) {
		return verdict{}, false
	}
	one := r.readings[at]
	step, merged := c.mergeThatWrote(r)
	if !merged || len(c.trail.Events(one.path)) > 0 {
		return verdict{}, false
	}
	removal, fate, then, found := c.trail.LostOnBranch(step, one.path, r.doc.name)
	return verdict{Fate: fate, reading: one, removal: removal}, found && r.fits(removal) && containsPath(then, r.In(r.doc.Content))
}

// mergeThatWrote returns the step that brought a route to the main line, if that is a merge.
func (c *checker) mergeThatWrote(r route) (int, bool) {
	for _, edit := range r.doc.lineage.Edits {
		if c.trail.IsMerge(edit.Step) && !c.stood(r.doc, r.Span, edit.Step) {
			return edit.Step, c.stood(r.doc, r.Span, edit.Step-1)
		}
	}
	born := r.doc.lineage.Born
	return born, c.trail.IsMerge(born) && c.stood(r.doc, r.Span, born-1)
}

// proveShorthand is prove for a route that was the end of a longer path.
func (c *checker) proveShorthand(r route) (verdict, bool) {
	if r.Form == mention.AsWord && !r.IsFolder() && !mention.HasExtension(r.name) { // build/test
		return verdict{}, false
	}
	if !r.isDeep() && (r.Form != mention.AsCode && r.Form != mention.AsLeaf || r.doc.Kind == agents.Skill || pathhistory.IsCommonName(r.name)) {
		return verdict{}, false
	}
	var meant []pathhistory.Event
	for _, removal := range c.trail.RemovalsEnding(r.name) {
		_, own := under(r.doc.reach(), removal.Path)
		if r.fits(removal) && !foreign(removal.Path) && (own || r.isDeep()) && len(meant) < 2 && c.stood(r.doc, r.Span, removal.Step) &&
			(meant == nil || !c.isSameThing(removal, meant[0])) {
			meant = append(meant, removal)
		}
	}
	if meant == nil {
		return verdict{}, false
	}
	removal := meant[0]
	v := verdict{c.trail.Follow(removal), reading{path.Clean(strings.TrimSuffix(removal.Path, r.name)), removal.Path, true}, removal, true}
	if len(meant) == 1 {
		return v, true
	}
	// It was the end of several paths, so no one fix is right, and the text may be about a convention.
	if v.To != "" {
		v.To, v.Candidates = "", []string{v.To}
	}
	return v, len(v.Candidates) > 0
}

// isSameThing reports whether an older deletion was a move to the path of a newer one.
func (c *checker) isSameThing(older, newer pathhistory.Event) bool {
	return older.Path == newer.Path || slices.ContainsFunc(c.trail.Events(newer.Path), func(e pathhistory.Event) bool { return e.Status == 'A' && e.Step <= older.Step })
}

// reach is the folder that a document describes: the one above an agent's own folder, for a file kept there.
func (d *document) reach() string {
	if before, _, found := strings.Cut("/"+parent(d.name), "/."); found {
		return path.Clean("." + before)
	}
	return parent(d.name)
}

// leftBehind proves a route that broke because its document moved.
func (c *checker) leftBehind(r route) (verdict, bool) {
	dir := parent(r.doc.name)
	for _, edit := range r.doc.lineage.Edits {
		if parent(edit.Path) == dir {
			continue
		}
		dir = parent(edit.Path)
		v := verdict{reading: reading{base: parent(r.doc.name), path: path.Join(dir, r.name)}, removal: edit}
		if c.now.exists(v.reading.path) && c.stood(r.doc, r.Span, edit.Step) {
			v.Commit, v.To = c.trail.Commit(edit.Step), v.reading.path
			return v, true
		}
		if removal, removed := c.removalOf(r, v.reading.path); removed && c.stood(r.doc, r.Span, removal.Step) {
			v.removal, v.Fate = removal, c.trail.Follow(removal)
			return v, true
		}
	}
	return verdict{}, false
}

// isNews reports whether a broken route is one to report: with a base revision,
// one that was not there at the base, or that still worked by one of the readings.
func (c *checker) isNews(r route, readings []reading) bool {
	if c.base == "" || !c.stoodAtBase(r.doc, r.Span) {
		return true
	}
	return slices.ContainsFunc(readings, func(one reading) bool { return r.isIn(c.atBase(), one.path) })
}

// stoodAtBase reports whether a span's text was in its document at the base revision. Without that version, it may have been.
func (c *checker) stoodAtBase(d *document, span markdown.Span) bool {
	entry, found := c.atBase().file(d.name)
	if edits := d.lineage.Edits; (!found || entry.Mode[:3] != "100") && len(edits) > 0 {
		entry, found = c.atBase().file(edits[len(edits)-1].Path)
	}
	if !found {
		return false
	}
	content, _ := c.trail.Text(entry.ID)
	return content == "" && c.trail.Incomplete() || containsPath(content, span.In(d.Content))
}

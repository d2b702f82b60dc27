package merge

import (
	"slices"
	"strings"

	"ctxjournal/internal/text"
	"ctxjournal/journal/page"
)

// A comparison shows a block that was edited or moved as one deletion and one insertion. What was inserted is its new form.

// formFinder finds the new forms of the base's blocks among those that one side inserted.
type formFinder struct {
	alignment[*page.Block]
	base    []*page.Block
	byText  map[string][]*page.Block
	byLine  map[string]*page.Block      // only lines that the base has once, since others say nothing of where a block came from
	paired  map[int]*page.Block         // by index in the base, where a run of blocks was replaced by as many others
	next    map[*page.Block]*page.Block // in the same insertion
	claimed map[*page.Block]bool
}

func newFormFinder(base []*page.Block, side alignment[*page.Block]) *formFinder {
	f := &formFinder{
		alignment: side, base: base, byText: map[string][]*page.Block{}, byLine: map[string]*page.Block{},
		paired: map[int]*page.Block{}, next: map[*page.Block]*page.Block{}, claimed: map[*page.Block]bool{},
	}
	inBase := map[string]int{}
	for _, b := range base {
		for _, line := range wordedLines(b.Text) {
			inBase[line]++
		}
	}
	for at, inserted := range side.inserted {
		oneForOne := len(inserted) > 0 && side.deletedFrom(at) == len(inserted)
		for n, b := range inserted {
			f.byText[blockText(b)] = append(f.byText[blockText(b)], b)
			if n > 0 {
				f.next[inserted[n-1]] = b
			}
			isNew := true
			for _, line := range wordedLines(b.Text) {
				if inBase[line] == 1 {
					f.byLine[line], isNew = b, false
				}
			}
			if oneForOne && isNew && base[at+n].Kind == b.Kind {
				f.paired[at+n] = b
			}
		}
	}
	return f
}

// claim returns the new form of base block i, which is several blocks if it was split, and none if it was deleted.
func (f *formFinder) claim(i int) []*page.Block {
	old := f.base[i]
	candidates := slices.Clone(f.byText[blockText(old)])
	parts := map[*page.Block]bool{}
	for _, line := range wordedLines(old.Text) {
		candidates, parts[f.byLine[line]] = append(candidates, f.byLine[line]), true
	}
	candidates = append(candidates, f.paired[i])
	first := slices.IndexFunc(candidates, func(b *page.Block) bool { return b != nil && !f.claimed[b] })
	if first < 0 {
		return nil
	}
	var form []*page.Block
	isFree := func(b *page.Block) bool { return b != nil && !f.claimed[b] }
	for b := candidates[first]; isFree(b) && (form == nil || parts[b]); b = f.next[b] {
		form, f.claimed[b] = append(form, b), true
	}
	return form
}

// joinForms settles each block that neither side has kept as and where it was. Two new forms become one,
// and a form that only moves or shortens the block gives way to its deletion.
func (m *blockMerge) joinForms() {
	oursFinder, theirsFinder := newFormFinder(m.base, m.ours), newFormFinder(m.base, m.theirs)
	dropped := map[*page.Block]bool{}
	drop := func(form []*page.Block) {
		for _, b := range form {
			dropped[b] = true
		}
	}
	for i, old := range slices.Backward(m.base) { // a heading's fate depends on what is left under it
		if !m.ours.isDeleted(i) || !m.theirs.isDeleted(i) {
			continue
		}
		ours, theirs := oursFinder.claim(i), theirsFinder.claim(i)
		switch {
		case ours != nil && theirs != nil:
			text := m.mergeLines(old.Text, page.Verbatim(ours), page.Verbatim(theirs))
			drop(slices.Concat(ours, theirs))
			m.placeJoined(i, text, ours[0], theirs[0], dropped)
		case oursFinder.addsNothing(ours, old, dropped):
			drop(ours)
		case theirsFinder.addsNothing(theirs, old, dropped):
			drop(theirs)
		case ours != nil || theirs != nil:
			m.clashed = true
		}
	}
	for _, side := range []alignment[*page.Block]{m.ours, m.theirs} {
		for at, inserted := range side.inserted {
			side.inserted[at] = slices.DeleteFunc(inserted, func(b *page.Block) bool { return dropped[b] })
		}
	}
}

// placeJoined gives the joined text of base block i its place: where a side moved the block, or else where it was.
// A side that left it in place counts as having kept it, so what that side wrote around it stays around it.
func (m *blockMerge) placeJoined(i int, text string, ours, theirs *page.Block, dropped map[*page.Block]bool) {
	ours.Text, theirs.Text = text, text
	oursInPlace, theirsInPlace := keepInPlace(m.ours, i, ours), keepInPlace(m.theirs, i, theirs)
	switch {
	case !oursInPlace:
		dropped[ours] = false
	case !theirsInPlace:
		dropped[theirs] = false
	}
}

// keepInPlace makes a form the side's copy of base block i, if it stands where that block stood.
func keepInPlace(side alignment[*page.Block], i int, form *page.Block) bool {
	start := side.starts[i]
	at := slices.Index(side.inserted[start], form)
	if at < 0 {
		return false
	}
	side.kept[i] = form
	side.inserted[i+1] = slices.Concat(side.inserted[start][at+1:], side.inserted[i+1])
	side.inserted[start] = side.inserted[start][:at]
	for below := range side.deletedFrom(i + 1) {
		side.starts[i+1+below] = i + 1
	}
	return true
}

// addsNothing reports whether a form has only lines of the old block, and is not a heading that still has text under it.
func (f *formFinder) addsNothing(form []*page.Block, old *page.Block, dropped map[*page.Block]bool) bool {
	oldLines := keyedLines(old.Text)
	isNew := func(line listKey) bool { return !oldLines.has(line) }
	if form == nil || slices.ContainsFunc(keyedLines(page.Verbatim(form)).keys, isNew) {
		return false
	}
	below := f.next[form[0]]
	for dropped[below] {
		below = f.next[below]
	}
	return !isHeading(old) || below == nil || isHeading(below)
}

// mergeLines merges two edits of one block. Where both changed a line, both wordings stay.
func (m *blockMerge) mergeLines(base, ours, theirs string) string {
	lines := func(content string) []string {
		return slices.Collect(strings.Lines(text.WithLastLineEnded(content, m.eol)))
	}
	old := lines(base)
	o, t := align(old, lines(ours), lineText), align(old, lines(theirs), lineText)
	var merged []string
	for i := range len(old) + 1 {
		shared, onlyOurs, onlyTheirs := splitShared(o.inserted[i], t.inserted[i], lineText)
		bothWrote := len(onlyOurs) > 0 && len(onlyTheirs) > 0
		bothDeleted := i < len(old) && o.isDeleted(i) && t.isDeleted(i)
		if bothWrote || bothDeleted && !slices.Equal(o.inserted[o.starts[i]], t.inserted[t.starts[i]]) {
			m.clashed = true
		}
		if o.isDeleted(i) && !t.isDeleted(i) { // theirs stands above the line that ours replaces
			onlyOurs, onlyTheirs = onlyTheirs, onlyOurs
		}
		merged = append(merged, slices.Concat(shared, onlyOurs, onlyTheirs)...)
		if !o.isDeleted(i) && !t.isDeleted(i) {
			merged = append(merged, o.kept[i])
		}
	}
	return strings.Join(merged, "")
}

package merge

import (
	"cmp"
	"slices"
	"strings"

	"ctxjournal/internal/text"
	"ctxjournal/journal/archive"
)

// newArchiveChanges finds the whole pieces that the two sides added or removed. A text merge would interleave two new pieces
// that share a line, which puts text under the wrong heading. A piece that someone edited is hand-written text.
func newArchiveChanges(v versions) *partChanges {
	// Reverting the commit that made the file takes its title, which the other side's pieces still need.
	header := text.WithLineEnd(archive.Header, text.LineEnd(cmp.Or(v.ours, v.theirs)))
	v = v.each(func(content string) string { return cmp.Or(content, header) })
	base, edited := keyedPieces(v.base), map[string]bool{}
	markEditedPieces(base, keyedPieces(v.ours), edited)
	markEditedPieces(base, keyedPieces(v.theirs), edited)
	c := newPartChanges(v, keyedPieces, func(piece string) bool { return archive.IsMarker(piece) && !edited[piece] })
	var added []string
	for _, piece := range c.bothSides() {
		if name := archive.PieceKey(piece); c.wanted[name] && !base.hasName(name) && !slices.Contains(added, name) {
			added = append(added, name)
		}
	}
	for _, piece := range coveredPieces(added) {
		c.wanted[piece] = false
	}
	return c
}

// keyedPieces splits an archive into its title and its pieces. A piece starts with the blank line above its marker.
func keyedPieces(content string) keyedList[string] {
	var pieces []string
	start, at, blank := 0, 0, 0
	for line := range strings.Lines(content) {
		if archive.IsMarker(line) && at-blank > start {
			pieces, start = append(pieces, content[start:at-blank]), at-blank
		}
		at, blank = at+len(line), 0
		if strings.TrimSpace(line) == "" {
			blank = len(line)
		}
	}
	return keyList(append(pieces, content[start:]), archive.PieceKey)
}

// markEditedPieces marks both forms of each piece that a side has edited. The new form stands in the old one's place,
// and still has its marker or another of its lines.
func markEditedPieces(base, side keyedList[string], edited map[string]bool) {
	a := align(base.elements(), side.elements(), archive.PieceKey)
	for start, inserted := range a.inserted {
		if len(inserted) == 0 {
			continue
		}
		for _, key := range base.keys[start : start+a.deletedFrom(start)] {
			old := key.name
			oldLines := wordedLines(old)
			at := slices.IndexFunc(inserted, func(piece string) bool {
				return slices.ContainsFunc(wordedLines(piece), func(line string) bool { return slices.Contains(oldLines, line) })
			})
			if at >= 0 {
				edited[old], edited[archive.PieceKey(inserted[at])] = true, true
				inserted = inserted[at+1:]
			}
		}
	}
}

// coveredPieces returns each piece whose units the other pieces hold too, as when two branches pruned one list to different lengths.
func coveredPieces(pieces []string) []string {
	units, holders := make([]map[string]bool, len(pieces)), map[string]int{}
	for i, piece := range pieces {
		units[i] = archive.Parse(piece).Known
		for key := range units[i] {
			holders[key]++
		}
	}
	var covered []string
	for i, piece := range pieces {
		isCovered := len(units[i]) > 0
		for key := range units[i] {
			isCovered = isCovered && holders[key] > 1
		}
		if !isCovered {
			continue
		}
		covered = append(covered, piece)
		for key := range units[i] {
			holders[key]--
		}
	}
	return covered
}

package journal

import (
	"cmp"
	"slices"
	"strings"
)

// MergeArchive merges two archives as sets of whole pieces. A text merge interleaves two pieces that share a line,
// which puts text under the wrong heading.
func MergeArchive(base, ours, theirs string) string {
	if merged, plain := oneSided(base, ours, theirs); plain {
		return merged
	}
	eol := lineEnd(cmp.Or(ours, theirs))
	old, mine, other := keyedPieces(base), keyedPieces(ours), keyedPieces(withLineEnd(theirs, eol))
	pieces := mergeLists(old, mine, other, func(base, ours, theirs string) string {
		if base != "" && (ours == "" || theirs == "") {
			return ""
		}
		return cmp.Or(ours, theirs)
	})
	if len(pieces) > 0 && isMarker(pieces[0]) { // reverting the commit that made the file took its title
		pieces = slices.Insert(pieces, 0, withLineEnd(archiveHeader, eol))
	}
	if len(pieces) == 0 {
		return ""
	}
	pieces = withoutCovered(pieces, func(piece string) bool { return !old.has(listKey{name: pieceKey(piece)}) })
	for i, piece := range pieces {
		pieces[i] = strings.TrimRight(piece, "\r\n") + eol
	}
	return strings.Join(pieces, eol)
}

// isMarker reports whether some text starts with the line that opens a piece.
func isMarker(content string) bool {
	line, _, _ := strings.Cut(content, "\n")
	return strings.HasPrefix(line, markerLead) && markerLine().MatchString(line)
}

func pieceKey(piece string) string { return strings.TrimSpace(withLineEnd(piece, "\n")) }

// keyedPieces splits an archive before each marker.
func keyedPieces(content string) keyedList[string] {
	var pieces []string
	start, at := 0, 0
	for line := range strings.Lines(content) {
		if at > 0 && isMarker(line) {
			pieces, start = append(pieces, content[start:at]), at
		}
		at += len(line)
	}
	return keyList(slices.DeleteFunc(append(pieces, content[start:]), func(piece string) bool { return pieceKey(piece) == "" }), pieceKey)
}

// withoutCovered drops each new piece whose units other new pieces hold too, as when two branches pruned one list to different lengths.
func withoutCovered(pieces []string, isNew func(string) bool) []string {
	units, holders := make([]map[string]bool, len(pieces)), map[string]int{}
	for i, piece := range pieces {
		if isMarker(piece) && isNew(piece) {
			units[i] = parseArchive("", piece).known
		}
		for key := range units[i] {
			holders[key]++
		}
	}
	var kept []string
	for i, piece := range pieces {
		covered := len(units[i]) > 0
		for key := range units[i] {
			covered = covered && holders[key] > 1
		}
		if !covered {
			kept = append(kept, piece)
			continue
		}
		for key := range units[i] {
			holders[key]--
		}
	}
	return kept
}

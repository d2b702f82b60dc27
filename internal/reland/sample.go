// Package reland recognises a reverted change when it is made again. It judges by content: a sample of the change's lines,
// which is small enough to keep in the log, so that no history is needed.
package reland

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Sample is some of the lines of a change that was reverted.
type Sample struct {
	added   []hash // the change added these
	removed []hash // and removed these; they are kept only when it added too few to tell it by
}

// IsEmpty reports whether there is nothing to recognise the change by.
func (s Sample) IsEmpty() bool { return len(s.added)+len(s.removed) == 0 }

// String writes the sample for the log: a word for each line, with "-" before a removed one.
func (s Sample) String() string {
	var words []string
	for _, h := range s.added {
		words = append(words, fmt.Sprintf("%06x", h))
	}
	for _, h := range s.removed {
		words = append(words, fmt.Sprintf("-%06x", h))
	}
	return strings.Join(words, " ")
}

// Parse reads what String wrote. Any other text gives an empty sample.
func Parse(written string) Sample {
	var s Sample
	for word := range strings.FieldsSeq(written) {
		digits, isRemoved := strings.CutPrefix(word, "-")
		number, err := strconv.ParseUint(digits, 16, hashBits)
		switch {
		case err != nil:
			return Sample{}
		case isRemoved:
			s.removed = append(s.removed, hash(number))
		default:
			s.added = append(s.added, hash(number))
		}
	}
	return s
}

// place is where a line stands.
type place struct {
	file string
	line int
}

// sightings is where some lines were first seen in a set of files.
type sightings map[hash]place

// add notes the lines of a file that are wanted.
func (seen sightings) add(path, content string, wanted map[hash]bool) {
	for number, l := range linesOf(path, content) {
		for _, h := range [...]hash{l.anywhere, l.inFile} {
			if wanted[h] && !seen.has(h) {
				seen[h] = place{path, number}
			}
		}
	}
}

// with returns the sightings of both sets of files.
func (seen sightings) with(others sightings) sightings {
	both := maps.Clone(others)
	maps.Copy(both, seen)
	return both
}

func (seen sightings) has(h hash) bool {
	_, found := seen[h]
	return found
}

func (seen sightings) count(lines []hash) int {
	count := 0
	for _, h := range lines {
		if seen.has(h) {
			count++
		}
	}
	return count
}

func (seen sightings) hasMost(lines []hash) bool { return isMostOf(lines, seen.count(lines)) }

// isMostOf reports whether a count is at least two thirds of the lines. A change seldom comes back word for word.
func isMostOf(lines []hash, count int) bool { return 3*count >= 2*len(lines) }

// wantedBy is the set of the samples' lines.
func wantedBy(samples ...Sample) map[hash]bool {
	wanted := make(map[hash]bool, len(samples)*maxAdded)
	for _, s := range samples {
		for _, h := range slices.Concat(s.added, s.removed) {
			wanted[h] = true
		}
	}
	return wanted
}

// isIn reports whether files with these lines have the change.
func (s Sample) isIn(seen sightings) bool {
	return seen.hasMost(s.added) && !slices.ContainsFunc(s.removed, seen.has)
}

// isMadeBy reports whether an edit of some files makes the change.
func (s Sample) isMadeBy(before, after sightings) bool {
	return s.isIn(after) && !s.isIn(before) && before.hasMost(s.removed)
}

package merge

import (
	"ctxjournal/internal/markdown"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// alignment is what one side did to a list of blocks, lines or pieces.
type alignment[T any] struct {
	kept     map[int]T // by index in the base: the side's copy of each element that it still has there
	starts   []int     // by index in the base: where the run of deleted elements that holds it starts
	inserted [][]T     // by index in the base: what the side has before that element, or in place of those deleted from there on
}

func (a alignment[T]) isDeleted(i int) bool {
	_, kept := a.kept[i]
	return !kept
}

// align compares a side with the base. Elements with the same key are equal.
func align[T any](base, side []T, key func(T) string) alignment[T] {
	// The library compares characters, so each key gets one. They start above the surrogates, which no string can hold.
	const firstSymbol = 0xE000
	symbols := map[string]rune{}
	encode := func(list []T) []rune {
		encoded := make([]rune, len(list))
		for i, element := range list {
			k := key(element)
			if symbols[k] == 0 {
				symbols[k] = firstSymbol + rune(len(symbols))
			}
			encoded[i] = symbols[k]
		}
		return encoded
	}
	differ := diffmatchpatch.New()
	differ.DiffTimeout = 0 // the result must not depend on the clock
	a := alignment[T]{kept: make(map[int]T, len(base)), starts: make([]int, len(base)), inserted: make([][]T, len(base)+1)}
	at, changeStart := 0, 0
	old := encode(base)
	for _, diff := range differ.DiffMainRunes(slices.Clone(old), encode(side), false) {
		count := utf8.RuneCountInString(diff.Text)
		switch diff.Type {
		case diffmatchpatch.DiffDelete:
			at += count
		case diffmatchpatch.DiffInsert:
			a.inserted[changeStart], side = append(a.inserted[changeStart], side[:count]...), side[count:]
		case diffmatchpatch.DiffEqual:
			for i, element := range side[:count] {
				a.kept[at+i] = element
			}
			at, changeStart, side = at+count, at+count, side[count:]
		}
	}
	a.slideDeletions(old)
	for i := range base {
		a.starts[i] = i
		if i > 0 && a.isDeleted(i-1) {
			a.starts[i] = a.starts[i-1]
		}
	}
	return a
}

// slideDeletions moves each plain deletion as far down as equal elements allow.
// Of repeated elements, both sides then count the same ones as kept.
func (a alignment[T]) slideDeletions(base []rune) {
	for start := 0; start < len(base); start++ {
		end := start + a.deletedFrom(start)
		canSlide := func() bool { return start < end && end < len(base) && base[start] == base[end] }
		for canSlide() && a.inserted[start] == nil && a.inserted[end+1] == nil {
			a.kept[start] = a.kept[end]
			delete(a.kept, end)
			start, end = start+1, end+a.deletedFrom(end)
		}
		start = end
	}
}

// deletedFrom counts the deleted elements from i up to the next kept one.
func (a alignment[T]) deletedFrom(i int) int {
	end := i
	for end < len(a.starts) && a.isDeleted(end) {
		end++
	}
	return end - i
}

// splitShared takes what both sides inserted at one place, and returns what they have in common and what each has besides.
func splitShared[T any](ours, theirs []T, key func(T) string) (shared, onlyOurs, onlyTheirs []T) {
	equal := func(a, b T) bool { return key(a) == key(b) }
	endsWith := func(list, end []T) bool {
		return len(end) <= len(list) && slices.EqualFunc(list[len(list)-len(end):], end, equal)
	}
	switch {
	case endsWith(ours, theirs):
		return nil, ours, nil
	case endsWith(theirs, ours):
		return nil, nil, theirs
	}
	n := 0
	for n < min(len(ours), len(theirs)) && equal(ours[n], theirs[n]) {
		n++
	}
	return ours[:n], ours[n:], theirs[n:]
}

// wordedLines returns the lines of a text that have words, trimmed. A fence or a table's rule is not one.
func wordedLines(content string) []string {
	var lines []string
	for line := range strings.Lines(content) {
		line = strings.TrimSpace(line)
		if !markdown.IsFence(line) && strings.ContainsFunc(line, func(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) }) {
			lines = append(lines, line)
		}
	}
	return lines
}

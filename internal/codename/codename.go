// Package codename finds the functions, types and settings that a text names, and proves that one has left the code.
//
// Most names that the code lacks were never its own: they are examples, or belong to a library. So a name is gone only if
// Missing finds it in no file, and Removals shows the change that took it out.
package codename

import (
	"iter"
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

// shortest is the fewest characters of a name. Shorter ones come and go by chance.
const shortest = 4

var (
	camelCase = text.Pattern(`^[a-z]{2,}[0-9]*[A-Z][a-z]`) // which macOS and iPhone are not
	fileName  = text.Pattern(`\.[a-z]{1,4}$`)
)

// In lists the names in a line of Markdown, each once.
func In(line string) []string {
	var names []string
	for _, piece := range markdown.Pieces(line, markdown.Span{End: len(line)}) {
		if piece.Kind != markdown.Words && piece.Kind != markdown.CodeSpan {
			continue
		}
		words := strings.Fields(piece.In(line))
		for _, word := range words {
			place := place{inCode: piece.Kind == markdown.CodeSpan, alone: len(words) == 1}
			names = append(names, place.namesIn(word)...)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// place is where a word stands, which says how plainly it must look like a name.
type place struct {
	inCode bool // in a code span
	alone  bool // with no other word
}

func (p place) namesIn(word string) (names []string) {
	isPath := strings.Contains(word, "/") || fileName().MatchString(strings.TrimRight(word, ".,;:)"))
	if isPath && !strings.Contains(word, "()") {
		return nil
	}
	for name := range identifiers(word) {
		if len(name) >= shortest && !text.IsDigit(name[0]) && p.isName(name, word) {
			names = append(names, name)
		}
	}
	return names
}

func (p place) isName(name, word string) bool {
	isCalled := strings.Contains(word, name+"()") || p.inCode && strings.Contains(word, name+"(")
	switch {
	case strings.HasSuffix(name, "_"): // a prefix, as in LOG_*, or the end of emphasis
		return false
	case isCalled, strings.Contains(name[1:], "_"), camelCase().MatchString(name):
		return true
	}
	hasBothCases := name != strings.ToLower(name) && name != strings.ToUpper(name)
	return p.inCode && p.alone && hasBothCases && !strings.Contains(word, "-")
}

// identifiers yields the runs of ASCII letters, digits and underscores.
func identifiers(s string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for end := 0; end < len(s); end++ {
			start := end
			for end < len(s) && (text.IsAlphanumeric(s[end]) || s[end] == '_') {
				end++
			}
			if end > start && !yield(s[start:end]) {
				return
			}
		}
	}
}

// IsCode reports whether a file may define or use a name. Documents only speak of names, and go on doing so when those are gone.
func IsCode(file string) bool {
	switch strings.ToLower(path.Ext(file)) {
	case ".mdc", ".rst", ".adoc", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg", ".pdf", ".mp4", ".woff", ".woff2", ".ttf", ".zip", ".gz":
		return false
	}
	return !markdown.IsFile(file) && !text.HasPrefix(path.Base(file), "CHANGELOG", "CHANGES", "NEWS")
}

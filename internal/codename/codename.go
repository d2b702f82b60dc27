// Package codename finds the functions, types and settings that a text names, and proves that one has left the code.
//
// Most names that the code lacks were never its own: they are examples, or belong to a library. So a name is gone only if
// no file has it now, and Search.Losses shows the change that took it out while the text stood.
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

// In lists the names in a line of Markdown, each once.
func In(line string) []string {
	var names []string
	for _, piece := range markdown.Pieces(line, markdown.Span{End: len(line)}) {
		for _, span := range InPiece(line, piece) {
			names = append(names, span.In(line))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// InPiece finds the names in some words or a code span of a document.
func InPiece(content string, piece markdown.Piece) (names []markdown.Span) {
	if piece.Kind != markdown.Words && piece.Kind != markdown.CodeSpan {
		return nil
	}
	all, at := piece.In(content), piece.Start
	for word := range strings.FieldsSeq(all) {
		at += strings.Index(content[at:], word)
		p := place{word: word, inCode: piece.Kind == markdown.CodeSpan, alone: word == strings.TrimSpace(all)}
		for _, span := range p.names() {
			names = append(names, markdown.Span{Start: at + span.Start, End: at + span.End})
		}
		at += len(word)
	}
	return names
}

// place is a word and where it stands, which says how plainly it must look like a name.
type place struct {
	word   string
	inCode bool // in a code span
	alone  bool // with no other word
}

func (p place) names() (names []markdown.Span) {
	file, rest, hasMember := strings.Cut(p.word, ":")
	followsFile := hasMember && (isSource(file) || isPath(file) && strings.HasPrefix(rest, ":")) // as in jobs.py:dispatch or jobs.py::dispatch
	if !followsFile && isPath(p.word) && !strings.Contains(p.word, "()") {
		return nil
	}
	for span := range identifiers(p.word) {
		name := span.In(p.word)
		if len(name) < shortest || text.IsDigit(name[0]) {
			continue
		}
		if followsFile && span.Start > len(file) || !followsFile && p.isName(span) {
			names = append(names, span)
		}
	}
	return names
}

func isPath(word string) bool {
	extension := path.Ext(strings.TrimRight(word, ".,;:)0123456789-"))
	isOfFile := len(extension) >= 2 && len(extension) <= 5 && strings.Trim(extension[1:], "abcdefghijklmnopqrstuvwxyz") == ""
	return isOfFile || strings.Contains(word, "/")
}

func (p place) isName(span markdown.Span) bool {
	name, after := span.In(p.word), p.word[span.End:]
	isCalled := strings.HasPrefix(after, "()") || p.inCode && strings.HasPrefix(after, "(")
	isPartOfPattern := p.inCode && (strings.HasPrefix(after, "*") || strings.HasSuffix(p.word[:span.Start], "*"))
	switch {
	case strings.HasSuffix(name, "_") || isPartOfPattern: // a prefix, as in LOG_*, or the end of emphasis
		return false
	case isCalled, strings.Contains(name[1:], "_"), isCamelCase(name):
		return true
	}
	hasBothCases := name != strings.ToLower(name) && name != strings.ToUpper(name)
	return p.inCode && p.alone && hasBothCases && !strings.Contains(p.word, "-")
}

// isCamelCase reports whether a name is written as closeAll is, which macOS and iPhone are not.
func isCamelCase(name string) bool {
	rest := strings.TrimLeft(name, "abcdefghijklmnopqrstuvwxyz")
	hasFirstWord := len(name)-len(rest) >= 2
	rest = strings.TrimLeft(rest, "0123456789")
	return hasFirstWord && len(rest) >= 2 && rest[1] >= 'a'
}

func isNameByte(c byte) bool { return text.IsAlphanumeric(c) || c == '_' }

// identifiers yields the runs of ASCII letters, digits and underscores.
func identifiers(s string) iter.Seq[markdown.Span] {
	return func(yield func(markdown.Span) bool) {
		for end := 0; end < len(s); end++ {
			start := end
			for end < len(s) && isNameByte(s[end]) {
				end++
			}
			if end > start && !yield(markdown.Span{Start: start, End: end}) {
				return
			}
		}
	}
}

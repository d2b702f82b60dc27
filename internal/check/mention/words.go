package mention

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
	"ctxjournal/internal/words"
)

// LongestPath is the most bytes that are read as one path.
const LongestPath = 400

// wordsIn yields the runs of characters that a path can be made of, if they have a dot or a slash.
func wordsIn(source string, within markdown.Span) iter.Seq[markdown.Span] {
	return func(yield func(markdown.Span) bool) {
		start, marked, braces := within.Start, false, 0
		for at := start; at <= within.End; {
			c, size := ' ', 1
			if at < within.End {
				c, size = utf8.DecodeRuneInString(source[at:within.End])
			}
			switch {
			case c >= 'a' && c <= 'z':
			case c == '.' || c == '/':
				marked = true
			case c == '{':
				braces++
			case c == '}':
				braces--
			case c == ',' && braces > 0:
			case EndsWord(c), c == '>' && strings.HasSuffix(source[start:at], "-"):
				if marked && !yield(markdown.Span{Start: start, End: at}) {
					return
				}
				start, marked, braces = at+size, false, 0
			}
			at += size
		}
	}
}

// EndsWord reports whether a character cannot be part of a path that stands without quotes.
func EndsWord(c rune) bool {
	if c < utf8.RuneSelf {
		return c <= ' ' || strings.ContainsRune("\"'`|,;=", c)
	}
	return c != '…' && c != utf8.RuneError && !unicode.In(c, unicode.L, unicode.N, unicode.M)
}

// trim takes a word's punctuation, emphasis and suffix off, and gives an empty span for a URL.
func trim(source string, word markdown.Span) markdown.Span {
	s := word.In(source)
	if len(s) > LongestPath || strings.Contains(s, "://") {
		return markdown.Span{}
	}
	if inner, isIncluded := strings.CutPrefix(s, "@{"); isIncluded { // as a Gemini command includes a file
		s, _, _ = strings.Cut(inner, "}")
		word.Start += len("@{")
	}
	for size := opening(s); size > 0 && !isWildcard(source, word.Start); size = opening(s) {
		s, word.Start = s[size:], word.Start+size
	}
	s = s[:pathEnd(s)]
	for size := closing(s); size > 0; size = closing(s) {
		s = s[:len(s)-size]
	}
	if before := source[:word.Start]; text.HasSuffix(before, "_", "*") { // the same marks end the emphasis, as in **docs/**
		s = strings.TrimSuffix(s, before[len(strings.TrimRight(before, "_*")):])
	}
	return markdown.Span{Start: word.Start, End: word.Start + len(s)}
}

// isWildcard reports whether there is a star at an offset that opens no emphasis, since no other in its paragraph could close it.
func isWildcard(source string, at int) bool {
	if source[at] != '*' {
		return false
	}
	rest, _, _ := strings.Cut(source[at+1:min(at+LongestPath, len(source))], "\n\n")
	return strings.Count(rest, "*") == strings.Count(rest, " *") // a star after a space closes nothing
}

// opening is the length of what stands before the path.
func opening(s string) int {
	switch {
	case len(s) < 2:
		return 0
	case s[0] == '(' || s[0] == '[':
		end := strings.IndexAny(s, ")]")
		if end < 0 || strings.Contains(s[:end], "/") || strings.Trim(s[end:], ")].:*") == "" { // else (shop)/page.tsx or [id].tsx
			return 1
		}
	case s[0] == '*':
		rest := strings.TrimLeft(s, "*")
		isGlob := strings.HasPrefix(rest, "/") || strings.HasPrefix(s, "*.")
		if rest != "" && !isGlob {
			return len(s) - len(rest)
		}
	case s[0] == '!', s[0] == '>', isEmphasized(s):
		return 1
	case strings.HasPrefix(s, "#file:"): // as a Copilot prompt attaches one
		return len("#file:")
	case isLabelled(s):
		return strings.IndexByte(s, ':') + 1
	case s[0] == '$' || s[0] == '{':
		return variableAt(s)
	}
	return 0
}

// isEmphasized reports whether a word is a path between underscores. A name such as __tests__ keeps its own.
func isEmphasized(s string) bool {
	s = strings.TrimRight(s, ".:")
	return strings.HasPrefix(s, "_") && strings.HasSuffix(s, "_") && strings.ContainsAny(s, "./")
}

// isLabelled reports whether a word is label:path, as in Cursor's mdc:docs/a.md. Git's HEAD:path is about another time.
func isLabelled(s string) bool {
	label, rest, _ := strings.Cut(s, ":")
	if !strings.Contains(rest, "/") || rest[0] == ':' {
		return false
	}
	return len(label) > 1 && label != "HEAD" && strings.TrimFunc(label, unicode.IsLetter) == ""
}

// pathEnd is where a line number, an anchor, a symbol or a remark in brackets begins.
func pathEnd(s string) int {
	depth := 0
	for i := range len(s) {
		switch s[i] {
		case ':', '#':
			return i
		case '(':
			if i > 0 && s[i-1] != '/' {
				return i
			}
			depth++
		case '[':
			depth++
		case ')', ']':
			depth--
			if depth < 0 {
				return i
			}
		}
	}
	return len(s)
}

// closing is the length of what stands after the path.
func closing(s string) int {
	switch {
	case s == "" || strings.HasSuffix(s, "/..") || strings.HasSuffix(s, "/..."):
		return 0
	case strings.ContainsRune(".!?-", rune(s[len(s)-1])):
		return 1
	case strings.HasSuffix(s, "**") && !strings.HasSuffix(s, "/**"): // the end of some words in bold
		return 2
	}
	return 0
}

// PlaceholderAt is where a path has its first part to be filled in, or -1.
func PlaceholderAt(s string) int {
	for i, c := range s {
		switch c {
		case '<', '>', '$', '%', '…', '^', '?':
			return i
		case '{':
			if !strings.Contains(s[i:], ",") { // else it is a glob's choice
				return i
			}
		case '.':
			if strings.HasPrefix(s[i:], "...") && !strings.HasSuffix(s[:i], "[") { // [...slug] is a folder's name
				return i
			}
		}
	}
	return -1
}

// IsUnspaced reports whether a character is of a script that puts no space between a word and a path.
// Korean has spaces, but joins its particles to the word before.
func IsUnspaced(c rune) bool {
	return words.IsUnspaced(c) || c > unicode.MaxLatin1 && unicode.Is(unicode.Hangul, c)
}

// unspacedReadings lists where a path may lie in a word that runs on in such a script.
// Its own names may be in that script too, so the longer readings come first.
func unspacedReadings(source string, word markdown.Span) []markdown.Span {
	const longestName = 8
	s := word.In(source)
	if !strings.ContainsFunc(s, IsUnspaced) {
		return nil
	}
	var readings []markdown.Span
	from := 0
	for i, c := range s + "一" {
		mayEndPath := i > 0 && IsUnspaced(c)
		if !mayEndPath || !HasExtension(s[from:i]) && i < len(s) {
			continue
		}
		first := from + max(strings.IndexAny(s[from:i], "/."), 0)
		var starts []int
		for at, c := range s[from:first] {
			if IsUnspaced(c) {
				starts = append(starts, from+at+utf8.RuneLen(c))
			}
		}
		for _, start := range append([]int{from}, starts[max(len(starts)-longestName, 0):]...) {
			readings = append(readings, markdown.Span{Start: word.Start + start, End: word.Start + i})
		}
		from = i
	}
	if bare := strings.TrimFunc(s, IsUnspaced); strings.HasSuffix(bare, "/") {
		start := word.Start + strings.Index(s, bare)
		readings = append(readings, markdown.Span{Start: start, End: start + len(bare)})
	}
	return readings
}

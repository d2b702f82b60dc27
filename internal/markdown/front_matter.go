package markdown

import (
	"strings"

	"ctxjournal/internal/text"
)

// FrontMatterSpan is where a document has its front matter: the settings between two "---" lines at the top.
type FrontMatterSpan struct {
	Settings Span // the lines between the two
	End      int  // past the closing line; 0 if the document has no front matter
	Unclosed bool // settings follow an opening line, but nothing closes them, so they are not front matter
}

// YAMLKey matches the start of a line that sets a top-level key. Its first group is the key.
var YAMLKey = text.Pattern(`^["']?([A-Za-z_][\w.-]*)["']?[ \t]*:`)

// FindFrontMatter finds a document's front matter. Prose between two horizontal rules is none.
func FindFrontMatter(source string) FrontMatterSpan {
	first, rest, _ := strings.Cut(strings.TrimPrefix(source, text.BOM), "\n")
	if !IsDelimiter(first) {
		return FrontMatterSpan{}
	}
	start := len(source) - len(rest)
	at := start
	for line := range strings.Lines(rest) {
		if !IsDelimiter(line) {
			at += len(line)
			continue
		}
		if isProse(source[start:at]) {
			return FrontMatterSpan{}
		}
		return FrontMatterSpan{Settings: Span{start, at}, End: at + len(line)}
	}
	return FrontMatterSpan{Unclosed: YAMLKey().MatchString(strings.TrimSpace(rest))}
}

// IsDelimiter reports whether a line is the "---" that opens or closes front matter.
func IsDelimiter(line string) bool { return strings.TrimRight(line, " \t\r\n") == "---" }

// isProse reports whether the lines between two "---" lines are text, not settings.
// A blank line usually follows a horizontal rule, so after one only a key shows that they are settings.
func isProse(lines string) bool {
	if first, _, found := strings.Cut(lines, "\n"); found && strings.TrimSpace(first) == "" {
		return strings.TrimSpace(lines) != "" && !YAMLKey().MatchString(strings.TrimLeft(lines, " \t\r\n"))
	}
	for line := range strings.Lines(lines) {
		if words := strings.TrimSpace(line); words != "" && words[0] != '#' {
			return !strings.Contains(lines, ":")
		}
	}
	return false
}

// BodyStart is where a document's text starts, after any byte order mark and front matter.
func BodyStart(source string) int { return max(FindFrontMatter(source).End, bomSize(source)) }

func bomSize(source string) int { return len(source) - len(strings.TrimPrefix(source, text.BOM)) }

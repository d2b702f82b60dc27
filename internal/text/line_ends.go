package text

import "strings"

// LineEnd is the line end that a text's first line has.
func LineEnd(content string) string {
	if first, _, found := strings.Cut(content, "\n"); found && strings.HasSuffix(first, "\r") {
		return "\r\n"
	}
	return "\n"
}

// CountLines counts a text's lines. An unfinished last line counts.
func CountLines(content string) int {
	lines := strings.Count(content, "\n")
	if content != "" && !strings.HasSuffix(content, "\n") {
		lines++
	}
	return lines
}

// WithLineEnd gives every line of a text the same line end.
func WithLineEnd(content, eol string) string {
	return strings.ReplaceAll(strings.ReplaceAll(content, "\r\n", "\n"), "\n", eol)
}

// WithLastLineEnded ends a text's last line, if that is unfinished.
func WithLastLineEnded(content, eol string) string {
	if content == "" || strings.HasSuffix(content, "\n") {
		return content
	}
	return content + eol
}

// WithLineFeeds lets a file whose lines end in a bare CR be read like any other. No byte moves.
func WithLineFeeds(content string) string {
	if strings.Contains(content, "\n") {
		return content
	}
	return strings.ReplaceAll(content, "\r", "\n")
}

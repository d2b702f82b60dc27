package markdown

import (
	"strings"
	"unicode"
)

// Skeleton is what stays the same in a line of text when Inline escapes it, and when a formatter wraps or restyles it.
// It is for comparing, not for showing.
func Skeleton(line string) string {
	for _, mark := range [...]string{`\`, "`", strayBacktick} {
		line = strings.ReplaceAll(line, mark, "")
	}
	if strings.Contains(line, ")[") || strings.Contains(line, "](") { // markdownlint turns (a)[b] into [a](b)
		line = strings.ReplaceAll(strings.ReplaceAll(line, "[", "("), "]", ")")
	}
	hasAddress := mayHoldAddress(line) || strings.Contains(line, "@")
	var out strings.Builder
	out.Grow(len(line))
	previous, spaced := '(', false
	for _, c := range line {
		switch c {
		case ' ':
			spaced = true
			continue
		case '<', '>':
			if hasAddress { // markdownlint puts these around one
				continue
			}
		case '*':
			c = '_'
		}
		if spaced && keepsSpace(previous, c) {
			out.WriteByte(' ')
		}
		out.WriteRune(c)
		previous, spaced = c, false
	}
	return out.String()
}

// keepsSpace reports whether formatters leave a space between two characters alone.
// They trim the inside of emphasis, code spans and links, and wrap Chinese and Japanese anywhere.
func keepsSpace(before, after rune) bool {
	switch after {
	case '_', '@', '.', ',', ';', ':', ')', ']':
		return false
	}
	return !strings.ContainsRune("_([", before) && !wrapsAnywhere(before) && !wrapsAnywhere(after)
}

func wrapsAnywhere(c rune) bool {
	return c > unicode.MaxASCII && (isChineseOrJapanese(c) || unicode.IsPunct(c))
}

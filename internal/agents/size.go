package agents

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"ctxjournal/internal/text"
)

// Size is how much text an agent gets. Tokens is an estimate.
type Size struct {
	Lines  int `json:"lines"`
	Bytes  int `json:"bytes"`
	Tokens int `json:"tokens"`
}

// Measure sizes a text.
func Measure(content string) Size {
	return Size{Lines: text.CountLines(content), Bytes: len(content), Tokens: estimateTokens(content)}
}

func (s Size) plus(other Size) Size {
	return Size{s.Lines + other.Lines, s.Bytes + other.Bytes, s.Tokens + other.Tokens}
}

// estimateTokens weighs each character by its script, in quarters of a token.
func estimateTokens(content string) int {
	quarters := 0
	for _, c := range content {
		switch {
		case c < utf8.RuneSelf:
			quarters++
		case c < 0x1100 || c < 0x2e80 && unicode.IsLetter(c):
			quarters += 2
		default: // Chinese, Japanese, Korean and symbols
			quarters += 4
		}
	}
	return (quarters + 3) / 4
}

// fits returns how many bytes of content are within the limit.
func (l limit) fits(content string) int {
	if l == (limit{}) {
		return len(content)
	}
	lines, characters := 0, 0
	for at, c := range content {
		if exceeds(lines+1, l.lines) || exceeds(characters+1, l.characters) || exceeds(at+utf8.RuneLen(c), l.bytes) {
			return at
		}
		characters++
		if c == '\n' {
			lines++
		}
	}
	return len(content)
}

func exceeds(count, most int) bool { return most > 0 && count > most }

// lineAt returns the number of the line that holds a byte.
func lineAt(content string, offset int) int { return 1 + strings.Count(content[:offset], "\n") }

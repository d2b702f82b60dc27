// Package text makes other people's words safe to store and to print, and holds small wording helpers.
package text

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// BOM is the byte order mark that some editors put first in a file.
const BOM = "\ufeff"

// Clean returns s as one line of valid UTF-8, with single spaces and nothing invisible.
func Clean(s string) string {
	if IsPlain(s) {
		return s
	}
	if strings.Contains(s, "\x1b[") { // pasted from a terminal
		s = colourCode().ReplaceAllString(s, "")
	}
	return strings.Join(strings.Fields(Visible(s)), " ")
}

var colourCode = Pattern(`\x1b\[[0-9;]*m`)

// IsPlain reports whether s is printable ASCII words with single spaces between them.
func IsPlain(s string) bool {
	for i := range len(s) {
		if !isPrintableASCII(rune(s[i])) {
			return false
		}
	}
	return len(strings.Trim(s, " ")) == len(s) && !strings.Contains(s, "  ")
}

// IsInCapitals reports whether a text has capital letters and no small ones.
func IsInCapitals(s string) bool { return s == strings.ToUpper(s) && s != strings.ToLower(s) }

func isPrintableASCII(c rune) bool { return c >= ' ' && c <= '~' }

// Visible drops control, bidi and invisible characters, and keeps spaces, tabs and line feeds.
// One joiner or presentation selector stays where a script or an emoji needs it.
func Visible(s string) string {
	var out strings.Builder
	out.Grow(len(s))
	previous := ' '
	for i, c := range s {
		switch {
		case c == '\r' && strings.HasPrefix(s[i+1:], "\n"):
			continue
		case c == '\n' || c == '\t' || isPrintableASCII(c):
		case unicode.IsSpace(c) && !unicode.Is(unicode.Zs, c):
			c = ' '
		case c == '\u200c' || c == '\u200d':
			next, _ := utf8.DecodeRuneInString(s[i+utf8.RuneLen(c):])
			if !joins(previous) && previous != '\ufe0f' || !joins(next) {
				continue
			}
		case c == '\ufe0f' && unicode.Is(unicode.So, previous):
		case isInvisible(c):
			continue
		}
		out.WriteRune(c)
		previous = c
	}
	return out.String()
}

func isInvisible(c rune) bool {
	return unicode.In(c, unicode.Cc, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// joins reports whether a joiner beside c changes how it is drawn.
func joins(c rune) bool {
	isJoiningScript := c >= 0x0600 && c <= 0x109f && !isInvisible(c) // Arabic to Myanmar
	isEmoji := c > 0x2000 && c != utf8.RuneError && unicode.In(c, unicode.So, unicode.Sk)
	return isJoiningScript || isEmoji
}

// Clip shortens s to at most limit characters, the last of them an ellipsis, ending on a word where one is near.
func Clip(s string, limit int) string {
	if len(s) <= limit || utf8.RuneCountInString(s) <= limit {
		return s
	}
	end := 0
	for range limit - 1 {
		_, size := utf8.DecodeRuneInString(s[end:])
		end += size
	}
	if space := strings.LastIndexByte(s[:end+1], ' '); space > end*3/4 {
		end = space
	}
	return s[:end] + "…"
}

// Count writes "1 entry" or "3 entries".
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return strconv.Itoa(n) + " " + many
}

// List writes "a", "a and b" or "a, b and c".
func List(items []string) string {
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}

// Shortened returns the first few items of a list, and then one that counts the rest.
func Shortened(items []string, most int) []string {
	if len(items) <= most {
		return items
	}
	return append(items[:most:most], "and "+strconv.Itoa(len(items)-most)+" more")
}

// ListUpTo is List for the first few items, with a count of the rest.
func ListUpTo(items []string, most int) string {
	if len(items) <= most {
		return List(items)
	}
	return strings.Join(items[:most], ", ") + " " + Shortened(items, most)[most]
}

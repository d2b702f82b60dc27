// Package words splits text and names into words, in any script.
package words

import (
	"strings"
	"unicode"
)

// Split returns the runs of letters and digits in s.
func Split(s string) []string { return split(s, func(_, _ rune) bool { return false }) }

// ForSearch is Split, but each character of a script that has no spaces is a word, so that a part of a sentence can match.
func ForSearch(s string) []string {
	return split(s, func(before, after rune) bool { return IsUnspaced(before) || IsUnspaced(after) })
}

// InName returns the words of a path or an identifier in lower case. A capital starts a word, as in camelCase.
func InName(name string) []string {
	found := split(name, func(before, after rune) bool { return unicode.IsLower(before) && unicode.IsUpper(after) })
	for i, word := range found {
		found[i] = strings.ToLower(word)
	}
	return found
}

// split ends a word at each character that is no part of one, and between any two that breaks names.
func split(s string, breaks func(before, after rune) bool) []string {
	var found []string
	for run := range strings.FieldsFuncSeq(s, func(c rune) bool { return !IsPart(c) }) {
		start, before := 0, ' '
		for i, c := range run {
			if i > 0 && breaks(before, c) {
				found, start = append(found, run[start:i]), i
			}
			before = c
		}
		found = append(found, run[start:])
	}
	return found
}

// IsPart reports whether a character can be part of a word: a letter, a digit or an accent.
func IsPart(c rune) bool {
	if c <= unicode.MaxASCII { // spares each slash and space a search of three tables
		return unicode.IsLetter(c) || unicode.IsDigit(c)
	}
	const emojiStyle = '\ufe0f' // Unicode counts it as an accent
	return unicode.IsLetter(c) || c != emojiStyle && unicode.In(c, unicode.N, unicode.Mn, unicode.Mc)
}

// IsUnspaced reports whether a character is Chinese, Japanese, Thai, Lao, Khmer or Burmese. These scripts put no spaces between words.
func IsUnspaced(c rune) bool {
	const firstThai = 0x0e00
	return c >= firstThai && (c == 'ー' || unicode.In(c, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
}

package words

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// plainLetters spells the letters whose stroke or join Unicode does not count as an accent.
var plainLetters = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer("ß", "ss", "æ", "ae", "œ", "oe", "ø", "o", "ł", "l", "đ", "d", "ı", "i", "ς", "σ")
})

// fold puts a word in lower case and takes off its accents, so that "Café" and "cafe" are equal.
func fold(word string) string {
	if isASCII(word) {
		return strings.ToLower(word)
	}
	bare := strings.Map(func(c rune) rune {
		if isAccent(c) {
			return -1
		}
		return unicode.ToLower(c)
	}, norm.NFKD.String(word))
	return norm.NFC.String(plainLetters().Replace(bare))
}

// isAccent reports whether a character is a mark that people often do not type: an accent, or a vowel sign of Hebrew or Arabic.
// The marks of Thai, Japanese and the Indian scripts, which come later in Unicode, are part of the spelling.
func isAccent(c rune) bool {
	const endOfArabic = 0x06ff
	return c <= endOfArabic && unicode.Is(unicode.Mn, c)
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

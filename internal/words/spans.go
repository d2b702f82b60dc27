package words

import (
	"iter"
	"unicode"
	"unicode/utf8"

	"ctxjournal/internal/text"
)

// spans yields each run of letters and digits with its offset. A run also ends where a script without spaces starts or ends.
func spans(s string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for start := 0; start < len(s); {
			end := endOfRun(s, start)
			if end == start {
				_, size := utf8.DecodeRuneInString(s[start:])
				end += size
			} else if !yield(start, s[start:end]) {
				return
			}
			start = end
		}
	}
}

func endOfRun(s string, start int) int {
	end := start
	for end < len(s) && text.IsAlphanumeric(s[end]) {
		end++
	}
	if end == len(s) || s[end] < utf8.RuneSelf {
		return end
	}
	inPieces := isSearchedInPieces(firstRune(s[start:]))
	for i, c := range s[end:] {
		isMark := c == '\u3099' || c == '\u309a' // of a Japanese syllable that was saved in two characters
		if !IsPart(c) || isSearchedInPieces(c) != inPieces && !isMark {
			return end + i
		}
	}
	return len(s)
}

// isSearchedInPieces reports whether a character's script does not show where a word ends. Korean has spaces, but joins its particles to the word.
func isSearchedInPieces(c rune) bool {
	return IsUnspaced(c) || c > unicode.MaxLatin1 && unicode.Is(unicode.Hangul, c)
}

// pieces cuts a run of such a script into overlapping pieces about as long as a short word.
func pieces(run string) []string {
	characters, size := []rune(run), 2
	if unicode.In(characters[0], unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar) { // these are alphabets
		size = 4
	}
	size = min(size, len(characters))
	found := make([]string, len(characters)-size+1)
	for i := range found {
		found[i] = string(characters[i : i+size])
	}
	return found
}

func firstRune(s string) rune {
	c, _ := utf8.DecodeRuneInString(s)
	return c
}

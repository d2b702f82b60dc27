package summary

import (
	"slices"
	"strings"
	"unicode"

	"ctxjournal/internal/text"
	"ctxjournal/internal/words"
)

// word is a word of the notes, in any of its forms. It tells a reader something only the first time that it is said.
type word struct {
	weight int // its length in bytes, since long words are the specific ones, or 1 for a word that names no topic
	isSaid bool
}

// vocabulary holds the words of the notes by their stems.
type vocabulary map[string]*word

func (v vocabulary) word(key string, weight int) *word {
	w := v[key]
	if w == nil {
		w = &word{weight: weight}
		v[key] = w
	}
	return w
}

// phrase takes all the letters of a text as one word of little weight.
func (v vocabulary) phrase(s string) *word {
	return v.word(" "+strings.Join(strings.FieldsFunc(s, func(c rune) bool { return !unicode.IsLetter(c) }), " "), 1)
}

// newWords lists the words of a text once each, without its numbers and the earlier words.
func (v vocabulary) newWords(s string, earlier []*word) []*word {
	var found []*word
	add := func(key string, weight int) {
		w := v.word(key, weight)
		if !slices.Contains(found, w) && !slices.Contains(earlier, w) {
			found = append(found, w)
		}
	}
	for field := range strings.FieldsFuncSeq(strings.ToLower(s), func(c rune) bool { return c == ' ' || c == '`' }) {
		if isPath(field) {
			add(field, 1)
			continue
		}
		previous := ""
		for _, part := range words.ForSearch(field) {
			switch {
			case strings.ContainsFunc(part, words.IsUnspaced): // one character, which makes a word with its neighbour
				if previous != "" {
					add(previous+part, len(part))
				}
				previous = part
			case !strings.ContainsFunc(part, unicode.IsLetter):
			case text.HasDigit(part) || words.IsGrammar(part):
				add(part, 1)
			default:
				add(words.Stem(part), len(part))
			}
		}
	}
	return found
}

// isPath reports whether a text with no spaces is a file in a folder, or a web address. It says where, and seldom what.
func isPath(field string) bool {
	_, name, inFolder := strings.Cut(field, "/")
	return inFolder && strings.ContainsAny(name, "./") && !strings.ContainsFunc(field, words.IsUnspaced)
}

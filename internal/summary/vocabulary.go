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
	found := make([]*word, 0, len(s)/4)
	add := func(key string, weight int) {
		w := v.word(key, weight)
		if !slices.Contains(found, w) && !slices.Contains(earlier, w) {
			found = append(found, w)
		}
	}
	previous := ""
	for _, part := range words.ForSearch(strings.ToLower(withoutFolders(s))) {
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
	return found
}

// foldersOfPath is the folders of a path or a web address, and the name after them.
var foldersOfPath = text.Pattern(`(?:[\w.:~-]*/)+([\w-]+[./])`)

// withoutFolders leaves the last name of each path. Its folders seldom tell what a note is about.
func withoutFolders(s string) string {
	if !strings.Contains(s, "/") {
		return s
	}
	return foldersOfPath().ReplaceAllString(s, " $1")
}

package words

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// What a term counts for. A short word is often grammar in a language that has no list here.
const (
	wholeWord = 1
	character = 0.25 // of a script without spaces, alone or with its neighbour
	shortWord = 0.25

	longestShortWord = 3 // letters
)

// How alike two texts must be to resemble each other.
const (
	leastShared = 2   // the weight of the terms that both have
	leastShare  = 0.6 // of the weight of their terms
	nearlyAll   = 0.9 // a share that is enough for texts of a few short words
)

// term is a word's stem, or one or two neighbouring characters of a script without spaces.
type term struct {
	key    string
	weight float64
}

func resemble(a, b []term) bool {
	shared := 0.0
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch order := byKey(a[i], b[j]); {
		case order < 0:
			i++
		case order > 0:
			j++
		default:
			shared += a[i].weight
			i, j = i+1, j+1
		}
	}
	share := 2 * shared / (weightOf(a) + weightOf(b))
	shareMuch := shared >= leastShared && share >= leastShare
	areNearlyEqual := len(a) > 1 && share >= nearlyAll
	return shareMuch || areNearlyEqual
}

func weightOf(terms []term) (sum float64) {
	for _, t := range terms {
		sum += t.weight
	}
	return sum
}

func byKey(a, b term) int { return strings.Compare(a.key, b.key) }

// termsOf reads a text in lower case. It leaves out grammar and negation, since "never X" and "always X" are about the same thing.
func termsOf(lower string) []term {
	var terms []term
	for _, run := range Split(lower) {
		terms = appendTerms(terms, run)
	}
	slices.SortFunc(terms, byKey)
	return slices.CompactFunc(terms, func(a, b term) bool { return a.key == b.key })
}

// appendTerms adds those of one run of letters. Each key is a part of that run.
func appendTerms(terms []term, run string) []term {
	before := "" // the last character, if it is of a script without spaces
	for _, word := range ForSearch(run) {
		first, _ := utf8.DecodeRuneInString(word)
		isCharacter := IsUnspaced(first) && !unicode.Is(unicode.Hiragana, first) // which is the grammar of Japanese
		switch {
		case isCharacter && before != "":
			terms = append(terms, term{word, character}, term{before + word, character})
		case isCharacter:
			terms = append(terms, term{word, character})
		case IsUnspaced(first), IsGrammar(word), isNegation(word):
		case utf8.RuneCountInString(word) <= longestShortWord && !unicode.Is(unicode.Hangul, first):
			terms = append(terms, term{word, shortWord})
		default:
			terms = append(terms, stemmed(word))
		}
		before = ""
		if isCharacter {
			before = word
		}
	}
	return terms
}

// stemmed gives "runs" the weight of "run", so that a key has one weight in every text.
func stemmed(word string) term {
	stem := Stem(word)
	if len(stem) <= longestShortWord {
		return term{stem, shortWord}
	}
	return term{stem, wholeWord}
}

// isNegation takes "don't" as Split leaves it, in two words.
func isNegation(word string) bool {
	switch word {
	case "no", "not", "never", "cannot", "longer", "instead", "don", "doesn", "isn", "t":
		return true
	}
	return false
}

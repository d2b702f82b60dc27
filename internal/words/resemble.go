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

// mostHolders is how many texts of a collection a term may be in, and still say that two of them have one subject.
func mostHolders(texts int) int { return min(max(8, texts/20), 40) }

// term is a word's stem, or one or two neighbouring characters of a script without spaces.
type term struct {
	key    string
	weight float64
}

// Collection is some short texts, among which it finds those that say something about the same thing in much the same words.
// They may agree or contradict each other.
type Collection struct {
	terms   [][]term         // of each text, sorted by key
	holders map[string][]int // the texts that have each term
}

// NewCollection indexes texts.
func NewCollection(texts []string) *Collection {
	c := &Collection{terms: make([][]term, len(texts)), holders: map[string][]int{}}
	for i, s := range texts {
		c.terms[i] = termsOf(s)
		for _, t := range c.terms[i] {
			c.holders[t.key] = append(c.holders[t.key], i)
		}
	}
	return c
}

// Resembling lists, in order, the other texts that resemble one. They share a term that few texts have,
// so those that only follow one template do not count.
func (c *Collection) Resembling(text int) []int {
	var others []int
	for _, t := range c.terms[text] {
		if holders := c.holders[t.key]; len(holders) <= mostHolders(len(c.terms)) {
			others = append(others, holders...)
		}
	}
	slices.Sort(others)
	return slices.DeleteFunc(slices.Compact(others), func(other int) bool {
		return other == text || !resemble(c.terms[text], c.terms[other])
	})
}

func resemble(a, b []term) bool {
	shared := 0.0
	for _, t := range a {
		if _, found := slices.BinarySearchFunc(b, t, byKey); found {
			shared += t.weight
		}
	}
	share := 2 * shared / (weightOf(a) + weightOf(b))
	return shared >= leastShared && share >= leastShare || len(a) > 1 && share >= nearlyAll
}

func weightOf(terms []term) (sum float64) {
	for _, t := range terms {
		sum += t.weight
	}
	return sum
}

func byKey(a, b term) int { return strings.Compare(a.key, b.key) }

// termsOf leaves out grammar and negation, since "never X" and "always X" are about the same thing.
func termsOf(s string) []term {
	var terms []term
	before := "" // the last character, if it is of a script without spaces
	for _, word := range ForSearch(strings.ToLower(s)) {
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
	slices.SortFunc(terms, byKey)
	return slices.CompactFunc(terms, func(a, b term) bool { return a.key == b.key })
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

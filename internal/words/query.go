package words

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Query is what to search some texts for: a few words, a question, or an error message.
// Letter case, accents and the endings of words do not matter. It is not safe for concurrent use.
type Query struct {
	terms    []queryTerm
	lines    [][]use // each is matched on its own
	isOutput bool

	byStart [buckets][]int   // the terms, by their first two bytes
	known   map[string][]int // the terms that a word of a text matches
}

// queryTerm is one thing to look for.
type queryTerm struct {
	word, stem string // folded
	isPiece    bool   // it is a few characters that may stand anywhere in a word
}

// use is one place where a line of the query has a term.
type use struct {
	term     int
	position int // in words
	weight   float64
}

// maxUses is how many words of a line are searched for.
const maxUses = 60

// NewQuery reads what someone typed or pasted. Several lines are read as a program's output.
func NewQuery(typed string) *Query {
	typed = strings.TrimSpace(typed)
	if strings.Contains(typed, "\n") {
		return NewOutputQuery(typed)
	}
	q := &Query{known: map[string][]int{}}
	q.addLine(typed)
	if len(q.terms) == 0 && typed != "" { // an operator, such as ?.
		q.lines = [][]use{{{term: q.add(queryTerm{word: typed, isPiece: true}), weight: distinctiveWeight}}}
	}
	return q
}

// NewOutputQuery reads the output of a program that failed. Nobody chose its words, so it takes more of them to match.
func NewOutputQuery(output string) *Query {
	q := &Query{known: map[string][]int{}, isOutput: true}
	for _, line := range failureLines(output) {
		q.addLine(line)
	}
	return q
}

func (q *Query) addLine(line string) {
	var uses []use
	position := 0
	for field := range strings.FieldsSeq(line) {
		for start, word := range spans(field) {
			folded := fold(word)
			switch {
			case folded == "" || len(uses) >= maxUses:
			case isSearchedInPieces(firstRune(folded)):
				for i, piece := range pieces(folded) {
					uses = append(uses, use{q.add(queryTerm{word: piece, isPiece: true}), position + i, weightOfPiece(piece)})
				}
				position += utf8.RuneCountInString(folded) - 1
			default:
				term := q.add(queryTerm{word: folded, stem: Stem(folded)})
				uses = append(uses, use{term, position, weightInField(field, start, word)})
			}
			position++
		}
	}
	if len(uses) == 0 {
		return
	}
	if !slices.ContainsFunc(uses, func(u use) bool { return u.weight > 0 }) { // as in a search for "while"
		for i := range uses {
			uses[i].weight = fillerWeight
		}
	}
	q.lines = append(q.lines, uses[:min(len(uses), maxUses)])
}

// weightInField weighs a word that starts at an offset of some text without spaces. The folders of a long path say little,
// and a part of a name such as EMAIL_HOST is no error code.
func weightInField(field string, start int, word string) float64 {
	weight := weightOfWord(word)
	switch {
	case strings.Count(field, "/") > 1 && start < strings.LastIndexByte(field, '/'):
		return min(weight, fillerWeight)
	case strings.Contains(field, "_"):
		return min(weight, nameWeight)
	}
	return weight
}

// add returns the index of a term, which it adds if it is new.
func (q *Query) add(t queryTerm) int {
	bucket := &q.byStart[bucketOf(t.word)]
	isSame := func(i int) bool { return q.terms[i] == t || !t.isPiece && q.terms[i].stem == t.stem }
	if i := slices.IndexFunc(*bucket, isSame); i >= 0 {
		return (*bucket)[i]
	}
	q.terms, *bucket = append(q.terms, t), append(*bucket, len(q.terms))
	return len(q.terms) - 1
}

package words

import (
	"strings"
	"unicode/utf8"

	"ctxjournal/internal/text"
)

// occurrence is one place where a text has a term of a query.
type occurrence struct {
	term     int32
	position int32 // in words
	offset   int32 // in bytes, of the word's start
}

// appendOccurrences finds the query's terms in a text, in order. It reads the text once, however many terms there are.
func (q *Query) appendOccurrences(found []occurrence, s string) []occurrence {
	if len(q.terms) == 1 && !IsPart(firstRune(q.terms[0].word)) {
		if at := strings.Index(s, q.terms[0].word); at >= 0 {
			found = append(found, occurrence{offset: int32(at)})
		}
		return found
	}
	position := int32(0)
	for start, word := range spans(s) {
		if word[0] >= utf8.RuneSelf && isSearchedInPieces(firstRune(word)) {
			found, position = q.appendPieces(found, fold(word), position, start)
			continue
		}
		if q.mayMatch(word) {
			for _, term := range q.termsOfWord(word) {
				found = append(found, occurrence{int32(term), position, int32(start)})
			}
		}
		position++
	}
	return found
}

// appendPieces searches a run of a script without spaces, in which each character counts as a word. It returns the position after it.
func (q *Query) appendPieces(found []occurrence, run string, position int32, start int) ([]occurrence, int32) {
	for i := range run {
		for _, term := range q.byStart[bucketOf(run[i:])] {
			if q.terms[term].isPiece && strings.HasPrefix(run[i:], q.terms[term].word) {
				found = append(found, occurrence{int32(term), position, int32(start + i)})
			}
		}
		position++
	}
	return found, position
}

// mayMatch rules out most words at little cost: those in plain lower case that start as no term does.
func (q *Query) mayMatch(word string) bool {
	for i := 1; i < len(word); i++ {
		if !text.IsLower(word[i]) && !text.IsDigit(word[i]) {
			return true
		}
	}
	return q.byStart[bucketOf(word)] != nil
}

// termsOfWord lists the terms that a word matches, as a whole or by a part of its camelCase.
func (q *Query) termsOfWord(word string) []int {
	terms, isKnown := q.known[word]
	if isKnown {
		return terms
	}
	forms := []string{word}
	if parts := InName(word); len(parts) > 1 {
		forms = append(forms, parts...)
	}
	for _, form := range forms {
		form = fold(form)
		for _, term := range q.byStart[bucketOf(form)] {
			if q.matches(q.terms[term], form) {
				terms = append(terms, term)
			}
		}
	}
	q.known[word] = terms
	return terms
}

// How alike two spellings must be to count as forms of one word, in bytes.
const (
	shortestPrefix = 4 // "auth" finds "authentication"
	shortestRoot   = 6 // "idempotent" finds "idempotency", and "migração" finds "migrações"
	longestEnding  = 4
)

// matches reports whether a folded word is a form of a term.
func (q *Query) matches(t queryTerm, word string) bool {
	if t.isPiece || text.HasDigit(t.word) { // TS2345 is not TS2344
		return word == t.word
	}
	shared := 0
	for shared < min(len(word), len(t.word)) && word[shared] == t.word[shared] {
		shared++
	}
	isAbbreviation := !q.isOutput && len(t.stem) >= shortestPrefix && shared == len(t.word)
	differsInEnding := shared >= shortestRoot && max(len(word), len(t.word))-shared <= longestEnding
	return isAbbreviation || differsInEnding || verbOf(Stem(word)) == verbOf(t.stem)
}

// verbOf takes "ation" off the stem of a noun, so that "configuration" meets "configure".
func verbOf(stem string) string {
	if verb := strings.TrimSuffix(stem, "ation"); len(verb) >= shortestPrefix {
		return verb
	}
	return stem
}

const buckets = 1024

// bucketOf hashes the first two bytes of a word, whatever the case of an ASCII letter.
func bucketOf(word string) int {
	const lowerCase = 0x20
	hash := 0
	for i := range min(2, len(word)) {
		hash = hash*37 + int(word[i]|lowerCase)
	}
	return hash % buckets
}

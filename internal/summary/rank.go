package summary

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"ctxjournal/internal/text"
	"ctxjournal/internal/words"
)

// The usual constants of BM25.
const (
	saturation = 1.2
	lengthBias = 0.75
)

// Query is some words to look for.
type Query struct {
	whole string
	terms []string
}

// NewQuery reads words in any script. Letter case and common English endings do not matter.
func NewQuery(words string) Query {
	return Query{whole: strings.ToLower(strings.Join(strings.Fields(words), " ")), terms: queryTerms(words)}
}

// queryTerms leaves out grammar, unless there is nothing else.
func queryTerms(query string) []string {
	var terms, weak []string
	for _, t := range tokenize(query) {
		switch {
		case t.key == "":
		case isHan(firstRune(t.key)) && t.kind == word:
			t.terms(func(term string) { terms = append(terms, term) })
		case isHan(firstRune(t.key)) && utf8.RuneCountInString(t.key) > 1:
			terms = append(terms, t.key)
		case isHan(firstRune(t.key)), words.IsGrammar(t.key):
			weak = append(weak, t.key)
		default:
			for part := range strings.FieldsFuncSeq(t.key, func(c rune) bool { return strings.ContainsRune("-_:#/", c) }) {
				terms = append(terms, words.Stem(part))
			}
		}
	}
	if len(terms) == 0 {
		terms = weak
	}
	if len(terms) == 0 {
		terms = strings.Fields(query) // an operator, such as ?.
	}
	slices.Sort(terms)
	return slices.Compact(terms)
}

// Rank returns the indexes of the texts that match, best first and in their given order where equal.
// Where some hold every word, the others are left out.
func (q Query) Rank(texts []string) []int {
	type hit struct {
		index, matched int
		counts         []int
		score          float64
	}
	var hits []hit
	holders, size, most := make([]int, len(q.terms)), 0, 0
	counts := make([]int, len(q.terms))
	for i, s := range texts {
		lower, matched := strings.ToLower(s), 0
		for j, term := range q.terms {
			counts[j] = occurrences(s, lower, term)
			if counts[j] > 0 {
				holders[j], matched = holders[j]+1, matched+1
			}
		}
		size += len(s)
		if matched == 0 {
			continue
		}
		h := hit{index: i, matched: matched, counts: slices.Clone(counts), score: 1}
		if strings.Contains(lower, q.whole) {
			h.score = 1.5
		}
		hits, most = append(hits, h), max(most, matched)
	}
	hits = slices.DeleteFunc(hits, func(h hit) bool { return most == len(q.terms) && h.matched < most })
	for i, h := range hits {
		sum, relative := 0.0, float64(len(texts[h.index]))*float64(len(texts))/float64(size)
		for j, n := range h.counts {
			rarity := math.Log(1 + (float64(len(texts)-holders[j])+0.5)/(float64(holders[j])+0.5))
			sum += rarity * float64(n) / (float64(n) + saturation*(1-lengthBias+lengthBias*relative))
		}
		hits[i].score *= sum * float64(h.matched)
	}
	slices.SortFunc(hits, func(a, b hit) int { return cmp.Or(cmp.Compare(b.score, a.score), a.index-b.index) })
	ranked := make([]int, len(hits))
	for i, h := range hits {
		ranked[i] = h.index
	}
	return ranked
}

// Excerpt returns about limit characters of one line of text, from just before the first word that matches.
func (q Query) Excerpt(s string, limit int) string {
	lower, first := strings.ToLower(s), len(s)
	for _, term := range q.terms {
		if at := strings.Index(lower, term); at >= 0 {
			first = min(first, at)
		}
	}
	if first == len(s) || utf8.RuneCountInString(s[:first]) < limit*3/4 {
		return text.Clip(s, limit)
	}
	before := []rune(strings.ToValidUTF8(s[:first], ""))
	lead := string(before[max(0, len(before)-limit/3):])
	if _, words, found := strings.Cut(lead, " "); found {
		lead = words
	}
	return text.Clip("…"+lead+strings.ToValidUTF8(s[first:], ""), limit)
}

// occurrences counts the words of s that start with a term, the humps of camelCase among them.
// A term of under four letters must be about the whole word. lower is s in lower case.
func occurrences(s, lower, term string) int {
	if len(s) != len(lower) {
		s = lower
	}
	n, spaced := 0, isWordRune(firstRune(term))
	for from := 0; ; {
		at := strings.Index(lower[from:], term)
		if at < 0 {
			return n
		}
		at += from
		from = at + len(term)
		if !spaced || isBoundary(s, at) && (len(term) > 3 || endsWord(s, from)) {
			n++
		}
	}
}

func isBoundary(s string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(s[:at])
	after := firstRune(s[at:])
	return !isWordRune(before) || !isWordRune(after) || before == '_' || after == '_' || unicode.IsUpper(after) && !unicode.IsUpper(before)
}

func endsWord(s string, at int) bool {
	for _, ending := range [...]string{"", "s", "e", "y", "es", "ed", "ies", "ing", s[at-1:at] + "ed", s[at-1:at] + "ing"} {
		if end := at + len(ending); end <= len(s) && strings.EqualFold(s[at:end], ending) && isBoundary(s, end) {
			return true
		}
	}
	return false
}

package words

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"ctxjournal/internal/text"
)

// Match is a text that answers a query.
type Match struct {
	Index int
	Weak  bool // it has too few of the distinctive words to be sure

	hasAll bool // it has every term that someone typed
	score  float64
}

// Rank returns the texts that match: the clear ones first, then the best, and in their given order where equal.
// If some have every word that was typed, the others are left out.
func (q *Query) Rank(texts []string) []Match {
	var all []occurrence
	ends := make([]int, len(texts)+1)
	for i, s := range texts {
		all = q.appendOccurrences(all, s)
		ends[i+1] = len(all)
	}
	scorer := q.newScorer(q.rarities(all, ends))
	var matches []Match
	for i, s := range texts {
		if m, isMatch := scorer.judge(all[ends[i]:ends[i+1]], len(s)); isMatch {
			const padding = 500 // bytes, so that length only decides between texts with about the same evidence
			m.Index = i
			m.score /= math.Log(float64(len(s)) + padding) // of two with the same words, the shorter is more about them
			matches = append(matches, m)
		}
	}
	if slices.ContainsFunc(matches, func(m Match) bool { return m.hasAll }) {
		matches = slices.DeleteFunc(matches, func(m Match) bool { return !m.hasAll })
	}
	slices.SortFunc(matches, func(a, b Match) int {
		switch {
		case a.Weak && !b.Weak:
			return 1
		case b.Weak && !a.Weak:
			return -1
		}
		return cmp.Or(cmp.Compare(b.score, a.score), a.Index-b.Index)
	})
	return matches
}

// rarities gives each term 1 if at most one text has it, and less the more texts do.
// A few texts say little about what is rare, so it counts as if there were some more that have no term.
func (q *Query) rarities(all []occurrence, ends []int) []float64 {
	const imagined = 50
	holders, lastHolder := make([]int, len(q.terms)), make([]int, len(q.terms))
	for i := 1; i < len(ends); i++ {
		for _, o := range all[ends[i-1]:ends[i]] {
			if lastHolder[o.term] != i {
				holders[o.term], lastHolder[o.term] = holders[o.term]+1, i
			}
		}
	}
	rarities, count := make([]float64, len(q.terms)), float64(len(ends)+imagined)
	for term, n := range holders {
		rarities[term] = math.Log(count/float64(max(n, 1))) / math.Log(count)
	}
	return rarities
}

// Excerpt returns about limit characters of one line of text, from just before the passage that matches best.
func (q *Query) Excerpt(s string, limit int) string {
	first := 0
	if len(s) > limit {
		scorer := q.newScorer(slices.Repeat([]float64{1}, len(q.terms)))
		found, most := q.appendOccurrences(nil, s), 0.0
		for _, line := range scorer.lines {
			if best := scorer.bestPassage(line, found); best.evidence > most {
				first, most = min(best.offset, len(s)), best.evidence
			}
		}
	}
	if utf8.RuneCountInString(s[:first]) < limit*3/4 {
		return text.Clip(s, limit)
	}
	before := []rune(strings.ToValidUTF8(s[:first], ""))
	lead := string(before[max(0, len(before)-limit/3):])
	if _, words, found := strings.Cut(lead, " "); found {
		lead = words
	}
	return text.Clip("…"+lead+strings.ToValidUTF8(s[first:], ""), limit)
}

package words

import (
	"math"
	"slices"
)

// What it takes to match a line of a query. A text's evidence is the weight of the terms that it has close together,
// and its share is that divided by the weight of the whole line.
const (
	passageWords = 30 // how close together

	clearShare     = 0.6
	clearEvidence  = 1.0
	outputEvidence = 2.0 // in place of clearEvidence, for a program's output
	ampleEvidence  = 4.0 // is clear at half the share, as when a text quotes a part of a long message

	weakShare    = 0.3
	weakEvidence = 0.7

	fewTerms  = 3   // a text that has all of so few is a clear match, wherever they stand in it
	shortText = 300 // bytes; a longer text has more words by chance, so its evidence counts for less
)

// scorer weighs the evidence that texts of one collection answer a query.
type scorer struct {
	lines    []weighedLine
	terms    []queryTerm
	isOutput bool
	counted  []bool // for each term, whether the passage at hand has had it
	paired   []bool // likewise, whether it has had it in a phrase
}

// weighedLine is a line of the query, with less weight on the words that are frequent in the collection.
type weighedLine struct {
	uses    []use
	weights []float64 // for each term of the query; 0 if this line lacks it
	total   float64
	count   int   // of the terms with a weight
	codes   []int // the terms that are error codes, and rare ones
}

func (q *Query) newScorer(rarities []float64) *scorer {
	s := &scorer{terms: q.terms, isOutput: q.isOutput, counted: make([]bool, len(q.terms)), paired: make([]bool, len(q.terms))}
	for _, uses := range q.lines {
		line := weighedLine{uses: uses, weights: make([]float64, len(q.terms))}
		for _, u := range uses {
			weight := u.weight * rarities[u.term]
			if line.weights[u.term] > 0 && u.weight == distinctiveWeight { // the line repeats it, so it is likely the subject
				line.weights[u.term] = nameWeight * rarities[u.term]
			}
			if weight == 0 || line.weights[u.term] > 0 {
				continue
			}
			line.weights[u.term], line.total = weight, line.total+min(weight, distinctiveWeight) // a name adds more than its absence takes away
			line.count++
			if weight >= outputEvidence {
				line.codes = append(line.codes, u.term)
			}
		}
		s.lines = append(s.lines, line)
	}
	return s
}

// judge says how well a text of some length matches the line of the query that it matches best.
func (s *scorer) judge(found []occurrence, length int) (m Match, isMatch bool) {
	if len(found) == 0 {
		return m, false
	}
	discount := 1.0
	if length > shortText {
		discount += math.Log(float64(length)/shortText) / 8
	}
	isClear := false
	for _, line := range s.lines {
		count, weight := s.termsIn(line, found)
		hasAll := !s.isOutput && count == line.count
		if !hasAll && weight < leastQuoteWeight {
			continue
		}
		evidence := s.bestPassage(line, found).evidence
		isTogether := evidence >= min(weight, line.total)
		evidence = (evidence + s.weighQuote(line, found)) / discount
		share := evidence / line.total
		hasCode := slices.ContainsFunc(found, func(o occurrence) bool { return slices.Contains(line.codes, int(o.term)) })

		m.hasAll = hasAll && (count <= fewTerms || isTogether)
		matchesClearly := m.hasAll || hasCode || s.isClear(evidence, share)
		matchesWeakly := hasAll || share >= weakShare && evidence >= weakEvidence
		isClear = isClear || matchesClearly
		isMatch = isMatch || matchesClearly || matchesWeakly
		m.score = max(m.score, evidence)
	}
	m.Weak = !isClear
	return m, isMatch
}

func (s *scorer) isClear(evidence, share float64) bool {
	switch {
	case evidence >= ampleEvidence:
		return share >= clearShare/2
	case s.isOutput:
		return share >= clearShare && evidence >= outputEvidence
	}
	return share >= clearShare && evidence >= clearEvidence
}

// termsIn counts and weighs the terms of a line that occur anywhere in a text.
func (s *scorer) termsIn(line weighedLine, found []occurrence) (count int, weight float64) {
	for _, o := range found {
		s.counted[o.term] = false
	}
	for _, o := range found {
		if line.weights[o.term] > 0 && !s.counted[o.term] {
			count, weight, s.counted[o.term] = count+1, weight+line.weights[o.term], true
		}
	}
	return count, weight
}

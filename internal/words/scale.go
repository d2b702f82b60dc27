package words

import "slices"

// What it takes to match a line of a query. A text's evidence is the weight of the terms that it has close together,
// and its share is that divided by the weight of the whole line.
const (
	passageWords = 40 // how close together

	clearShare     = 0.6
	clearEvidence  = 1.0
	outputEvidence = 2.0 // in place of clearEvidence, for a program's output
	ampleEvidence  = 4.0 // is clear at half the share, as when a text quotes a part of a long message

	weakShare    = 0.3
	weakEvidence = 0.7
)

// scale weighs the evidence that texts of one collection answer a query.
type scale struct {
	lines    []weighedLine
	isOutput bool
	counted  []bool // for each term, whether the passage at hand has had it
	paired   []bool // likewise, whether it has had it in a phrase
}

// weighedLine is a line of the query, with less weight on the words that are frequent in the collection.
type weighedLine struct {
	uses    []use
	weights []float64 // for each term of the query; 0 if this line lacks it
	total   float64
	codes   []int // the terms that are error codes, and rare ones
}

func (q *Query) newScale(rarities []float64) *scale {
	s := &scale{isOutput: q.isOutput, counted: make([]bool, len(q.terms)), paired: make([]bool, len(q.terms))}
	for _, uses := range q.lines {
		line := weighedLine{uses: uses, weights: make([]float64, len(q.terms))}
		for _, u := range uses {
			if line.weights[u.term] > 0 {
				continue
			}
			weight := u.weight * rarities[u.term]
			line.weights[u.term], line.total = weight, line.total+weight
			if weight >= outputEvidence {
				line.codes = append(line.codes, u.term)
			}
		}
		s.lines = append(s.lines, line)
	}
	return s
}

// judge says how well a text with these occurrences matches the line of the query that it matches best.
func (s *scale) judge(found []occurrence) (m Match, isMatch bool) {
	if len(found) == 0 {
		return m, false
	}
	m.hasAll = !s.isOutput && s.hasEveryTerm(found)
	isClear, isMatch := m.hasAll, m.hasAll
	for _, line := range s.lines {
		evidence := s.bestPassage(line, found).evidence
		share := evidence / line.total
		hasCode := slices.ContainsFunc(found, func(o occurrence) bool { return slices.Contains(line.codes, int(o.term)) })
		isClear = isClear || hasCode || s.isClear(evidence, share)
		isMatch = isMatch || isClear || share >= weakShare && evidence >= weakEvidence
		m.score = max(m.score, evidence)
	}
	m.Weak = !isClear
	return m, isMatch
}

func (s *scale) isClear(evidence, share float64) bool {
	switch {
	case evidence >= ampleEvidence:
		return share >= clearShare/2
	case s.isOutput:
		return share >= clearShare && evidence >= outputEvidence
	}
	return share >= clearShare && evidence >= clearEvidence
}

func (s *scale) hasEveryTerm(found []occurrence) bool {
	clear(s.counted)
	for _, o := range found {
		s.counted[o.term] = true
	}
	return !slices.Contains(s.counted, false)
}

// passage is a stretch of a text.
type passage struct {
	offset   int
	evidence float64
}

// bestPassage finds the stretch of a text with the most evidence for a line. Of equal ones it takes the first.
func (s *scale) bestPassage(line weighedLine, found []occurrence) (best passage) {
	end := 0
	for start, first := range found {
		if line.weights[first.term] == 0 || end == len(found) { // the rest lies within the last passage
			continue
		}
		for end < len(found) && found[end].position < first.position+passageWords {
			end++
		}
		if evidence := s.weigh(line, found[start:end]); evidence > best.evidence {
			best = passage{int(first.offset), evidence}
		}
	}
	return best
}

// weigh adds up the terms of a passage, each once. Two that follow each other as they do in the query are a phrase,
// for which the lighter one counts again.
func (s *scale) weigh(line weighedLine, found []occurrence) (evidence float64) {
	for _, o := range found {
		s.counted[o.term], s.paired[o.term] = false, false
	}
	for i, o := range found {
		weight := line.weights[o.term]
		if weight == 0 {
			continue
		}
		if !s.counted[o.term] {
			evidence, s.counted[o.term] = evidence+weight, true
		}
		if i > 0 && !s.paired[o.term] && line.hasPhrase(found[i-1], o) {
			evidence, s.paired[o.term] = evidence+min(weight, line.weights[found[i-1].term]), true
		}
	}
	return evidence
}

// hasPhrase reports whether the line has two terms in the same order, and no closer together.
func (l weighedLine) hasPhrase(first, second occurrence) bool {
	for i, u := range l.uses[1:] {
		if before := l.uses[i]; u.term == int(second.term) && before.term == int(first.term) {
			return int(second.position-first.position) <= u.position-before.position
		}
	}
	return false
}

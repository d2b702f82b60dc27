package words

import "ctxjournal/internal/text"

// passage is a stretch of a text.
type passage struct {
	offset   int
	evidence float64
}

// bestPassage finds the stretch of a text with the most evidence for a line. Of equal ones it takes the first.
func (s *scorer) bestPassage(line weighedLine, found []occurrence) (best passage) {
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
func (s *scorer) weigh(line weighedLine, found []occurrence) (evidence float64) {
	for _, o := range found {
		s.counted[o.term], s.paired[o.term] = false, false
	}
	before := occurrence{term: -1}
	for _, o := range found {
		weight := line.weights[o.term]
		if weight == 0 {
			continue
		}
		if !s.counted[o.term] {
			evidence, s.counted[o.term] = evidence+weight, true
		}
		if before.term >= 0 && !s.paired[o.term] && line.hasPhrase(before, o) {
			evidence, s.paired[o.term] = evidence+min(weight, line.weights[before.term]), true
		}
		before = o
	}
	return evidence
}

// hasPhrase reports whether the line has two terms in the same order, with only grammar between them, and no closer together.
func (l weighedLine) hasPhrase(first, second occurrence) bool {
	before := use{term: -1}
	for _, u := range l.uses {
		if u.term == int(second.term) && before.term == int(first.term) {
			return int(second.position-first.position) <= u.position-before.position
		}
		if u.weight > 0 {
			before = u
		}
	}
	return false
}

// A text that repeats some words of a line exactly, such as "address already in use", quotes it, however common each word is.
const (
	shortestQuote    = 4    // words
	leastQuoteWeight = 0.45 // which grammar and filler do not reach
	quotedWordWeight = 0.5
)

// weighQuote returns the evidence of the longest quotation of a line, or 0 if there is none.
func (s *scorer) weighQuote(line weighedLine, found []occurrence) float64 {
	longest := 0
	for i := 0; i+shortestQuote <= len(found); i++ {
		for j := 0; j+shortestQuote <= len(line.uses); j++ {
			if line.uses[j].term != int(found[i].term) || s.terms[found[i].term].isPiece {
				continue
			}
			if length, weight := s.commonRun(line, line.uses[j:], found[i:]); length >= shortestQuote && weight >= leastQuoteWeight {
				longest = max(longest, length)
			}
		}
	}
	return float64(longest) * quotedWordWeight
}

// commonRun counts and weighs the words with which a part of the line and a part of a text both start.
// Numbers do not count, or 127.0.0.1 would be a quotation.
func (s *scorer) commonRun(line weighedLine, uses []use, found []occurrence) (length int, weight float64) {
	next := 0
	for _, o := range found {
		distance := int(o.position - found[0].position)
		if next == len(uses) || distance > next {
			break
		}
		if distance < next || int(o.term) != uses[next].term { // one word may match several terms
			continue
		}
		next++
		if !text.IsDigit(s.terms[o.term].word[0]) {
			length, weight = length+1, weight+line.weights[o.term]
		}
	}
	return length, weight
}

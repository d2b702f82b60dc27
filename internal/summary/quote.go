package summary

import (
	"slices"
	"strings"
)

// The separators of a line: "QUOTE; LEAD-IN: PART / PART".
const (
	betweenQuotes = "; "
	afterLeadIn   = ": "
	betweenParts  = " / "
)

// quote is a note as the index shows it, or may.
type quote struct {
	note    *Note
	line    *line
	parent  *quote  // the heading or lead-in that governs it, unless that is the line's label
	worth   float64 // 1 for a quote with no parent
	clauses []clause
	isWhole bool     // the clauses are all of the note
	shown   int      // how many of the clauses are in the line
	parts   []*quote // shown after it
}

// clause is a place at which a quote may end.
type clause struct {
	wording string  // from the start of the note
	words   []*word // those that no earlier clause has
}

// newQuotes reads some notes that stand side by side. It leaves out those that cannot be quoted.
func newQuotes(l *line, parent *quote, notes []*Note, known vocabulary) []*quote {
	var quotes []*quote
	for i, p := range withoutStamps(notes, l.tag) {
		q := &quote{note: notes[i], line: l, parent: parent, worth: 1}
		if parent != nil {
			q.worth = parent.worth * deeperNote
		}
		found, isWhole := p.wordings(q.note.Kind)
		var earlier []*word
		for _, wording := range found {
			added := known.newWords(strings.TrimPrefix(wording, q.upTo(len(q.clauses))), earlier)
			if q.note.Kind == Heading { // it is worth naming, though each of its words has been said
				added = append(added, known.phrase(wording))
			}
			q.clauses, earlier = append(q.clauses, clause{wording, added}), append(earlier, added...)
		}
		if len(found) > 0 {
			q.isWhole, quotes = isWhole, append(quotes, q)
		}
	}
	return quotes
}

// upTo is the wording that has this many clauses.
func (q *quote) upTo(clauses int) string {
	if clauses == 0 {
		return ""
	}
	return q.clauses[clauses-1].wording
}

// show puts this many clauses in the line, after the whole of the words that govern them.
func (q *quote) show(clauses int) {
	if q.parent != nil {
		q.parent.show(len(q.parent.clauses))
	}
	switch {
	case q.shown > 0:
	case q.parent != nil:
		q.parent.parts = withQuote(q.parent.parts, q)
	default:
		q.line.quotes = withQuote(q.line.quotes, q)
		q.line.areas[childOnPath(q.note.Area, "")] = true
	}
	for _, c := range q.clauses[q.shown:clauses] {
		for _, w := range c.words {
			w.isSaid = true
		}
	}
	q.shown = clauses
}

// withQuote adds a quote to a list that is in the order of its notes.
func withQuote(quotes []*quote, q *quote) []*quote {
	at, _ := slices.BinarySearchFunc(quotes, q, func(a, b *quote) int { return newestFirst(a.note, b.note) })
	return slices.Insert(quotes, at, q)
}

// String puts a part in brackets where its own parts or separators could be taken for its neighbours.
func (q *quote) String() string {
	s, separator := q.upTo(q.shown), afterLeadIn
	for _, part := range q.parts {
		s, separator = s+separator+part.String(), betweenParts
	}
	if q.parent == nil {
		return s
	}
	isCompound, hasNeighbours := len(q.parts) > 0 || strings.Contains(s, betweenParts), len(q.parent.parts) > 1
	if isCompound && hasNeighbours || strings.Contains(q.upTo(q.shown), betweenQuotes) {
		return "(" + s + ")"
	}
	return s
}

// isLeadIn reports whether the quote introduces some items.
func (q *quote) isLeadIn() bool { return q.note.Kind == LeadIn && len(q.note.Parts) > 0 }

// needsPart reports whether the quote is shown only with one of its items, since it says little without.
func (q *quote) needsPart() bool { return q.isLeadIn() && q.isWhole }

// count is how many of its line's notes the quote shows.
func (q *quote) count() int {
	if q.isLeadIn() {
		return len(q.parts)
	}
	return 1
}

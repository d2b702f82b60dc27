package summary

import "strconv"

const (
	maxNotesRead = 300 // for quotes, in all the lines together; all are counted
	minNotesRead = 12  // for each line
	bytesPerPart = 15  // of free room for each part that is read, once the notes above the parts are quoted
)

// How steps are weighed against each other.
const (
	topicBytes  = 32   // this many bytes of new words name a topic, and more in one step count for nothing
	stepBytes   = 10   // added to the cost of each step, so that a bare "Summary" does not seem a bargain
	laterClause = 0.35 // what a later clause is worth beside a note's opening
	deeperNote  = 0.9  // what a part is worth beside the note that governs it
	crowdSize   = 10   // a part is worth half when this many of its neighbours are shown
)

// stage is when a step is taken. Within each stage, lessons come before reverts.
type stage int

const (
	firstOfLine stage = iota
	firstOfArea       // the first quote for a folder or heading that has no line
	subheading
	otherNote // any other that stands directly under its line's label
	detail    // a part, or a later clause
	filler    // a clause with no new word
)

// step shows a quote, or more of it.
type step struct {
	quote   *quote
	clauses int // how many are shown after it
	stage   stage
	value   float64 // for each byte
}

func (s step) isBefore(other step) bool {
	if s.stage != other.stage {
		return s.stage < other.stage
	}
	if isRevert := s.quote.note.Kind == Revert; isRevert != (other.quote.note.Kind == Revert) {
		return !isRevert
	}
	return s.value > other.value
}

// chooseQuotes fills the lines while there is room. Each area and heading is named before any has a second quote.
// Within that order, it always takes the step that adds the most new words for its bytes.
func chooseQuotes(lines []*line, room int) {
	quotes := readQuotes(lines, room)
	for {
		best, found := bestStep(quotes, room)
		if !found {
			return
		}
		l := best.quote.line
		before := len(l.String())
		best.quote.show(best.clauses)
		room -= len(l.String()) - before
	}
}

// readQuotes lists the quotes that the lines could take: their newest notes, and then the parts of those, level by level.
func readQuotes(lines []*line, room int) []*quote {
	total, known := 0, vocabulary{}
	for _, l := range lines {
		total += len(l.notes)
	}
	var quotes []*quote
	for _, l := range lines {
		for _, w := range known.newWords(l.label, nil) {
			w.isSaid = true
		}
		quotes = append(quotes, newQuotes(l, nil, l.firstNotes(max(minNotesRead, maxNotesRead*len(l.notes)/total)), known)...)
	}
	for _, q := range quotes {
		room -= len(q.upTo(1))
	}
	more := max(0, min(maxNotesRead-len(quotes), room/bytesPerPart))
	for i := 0; i < len(quotes); i++ {
		q, limit := quotes[i], more
		if q.parent == nil && q.needsPart() {
			limit = max(limit, 1)
		}
		if q.isWhole {
			parts := q.note.Parts[:min(limit, len(q.note.Parts))]
			quotes, more = append(quotes, newQuotes(q.line, q, parts, known)...), max(0, more-len(parts))
		}
	}
	return quotes
}

// firstNotes returns up to limit of the line's notes, lessons before reverts.
func (l *line) firstNotes(limit int) []*Note {
	var notes []*Note
	for _, reverts := range []bool{false, true} {
		for _, n := range l.notes {
			if (n.Kind == Revert) == reverts && len(notes) < limit {
				notes = append(notes, n)
			}
		}
	}
	return notes
}

// bestStep finds the next step among those that fit. Of two that are as good, it takes the earlier quote.
func bestStep(quotes []*quote, room int) (best step, found bool) {
	for _, q := range quotes {
		if q.needsPart() || q.shown == len(q.clauses) {
			continue
		}
		stage := q.stage()
		if found && stage > best.stage {
			continue
		}
		for clauses := q.shown + 1; clauses <= len(q.clauses); clauses++ {
			cost := q.cost(clauses)
			if cost > room {
				break
			}
			next := step{quote: q, clauses: clauses, stage: stage}
			switch gain := q.gain(clauses); {
			case gain > 0:
				next.value = (gain + q.parentsGain()) / float64(cost+stepBytes) / q.crowding()
			case q.shown > 0:
				next.stage = filler
			default:
				continue
			}
			if !found || next.isBefore(best) {
				best, found = next, true
			}
		}
	}
	return best, found
}

func (q *quote) stage() stage {
	isHeading := q.note.Kind == Heading
	switch {
	case q.parent != nil && q.parent.needsPart() && q.parent.shown == 0:
		return q.parent.stage()
	case q.parent != nil || q.shown > 0:
		return detail
	case len(q.line.quotes) == 0:
		return firstOfLine
	case q.line.isMixed && (isHeading || !q.line.areas[childOnPath(q.note.Area, "")]):
		return firstOfArea
	case isHeading:
		return subheading
	}
	return otherNote
}

// cost is the most bytes that it adds to the line to show this many clauses, after the whole of the words that govern them.
func (q *quote) cost(clauses int) int {
	bytes := len(q.upTo(clauses)) - len(q.upTo(q.shown))
	switch {
	case q.parent != nil:
		return bytes + len("()"+betweenParts+"()") + q.parent.cost(len(q.parent.clauses))
	case len(q.line.quotes) == 0 && q.line.total > 1:
		return bytes + len(": ; and  more") + len(strconv.Itoa(q.line.total))
	case q.shown == 0:
		return bytes + len(betweenQuotes)
	}
	return bytes
}

// gain is what it tells a reader to show this many clauses: the weight of their words that the index lacks.
func (q *quote) gain(clauses int) float64 {
	gain, left := 0.0, topicBytes
	for i := q.shown; i < clauses; i++ {
		weight := 0
		for _, w := range q.clauses[i].words {
			if !w.isSaid {
				weight += w.weight
			}
		}
		weight = min(weight, left)
		left -= weight
		worth := q.worth
		if i > 0 {
			worth *= laterClause
		}
		gain += float64(worth * float64(weight)) // the outer conversion rounds alike on every processor
	}
	return gain
}

// crowding grows with the parts that are shown beside a quote, so that one long list does not take all the room.
func (q *quote) crowding() float64 {
	if q.parent == nil {
		return 1
	}
	return 1 + float64(len(q.parent.parts))/crowdSize
}

// parentsGain is the gain from the headings and lead-ins that come with a quote.
func (q *quote) parentsGain() float64 {
	if q.parent == nil {
		return 0
	}
	return q.parent.gain(len(q.parent.clauses)) + q.parent.parentsGain()
}

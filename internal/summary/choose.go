package summary

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"ctxjournal/internal/words"
)

const (
	maxOffers  = 400 // notes that are read for quotes, in all the lines together; all are counted
	minOffers  = 12  // of them for each line
	shortQuote = 80  // bytes; longer quotes wait for the shorter ones
)

// What stands between the words that govern and the first thing that they govern, and between two such things.
const (
	afterLeadIn  = ": "
	betweenParts = " / "
)

// quote is a note as the index shows it, or may.
type quote struct {
	note     *Note
	wordings []string // the first is the one in use
	isWhole  bool     // the last wording is all of the note
	parts    []*quote // shown after it
	unread   []*Note  // its parts that have not been tried
}

func newQuote(n *Note) *quote {
	q := &quote{note: n, unread: n.Parts}
	q.wordings, q.isWhole = wordings(n)
	return q
}

// String puts the parts that govern others last, so that their words do not seem to govern their neighbours.
func (q *quote) String() string {
	s, separator := q.wordings[0], afterLeadIn
	for _, governs := range []bool{false, true} {
		for _, part := range q.parts {
			if governs == (len(part.parts) > 0) {
				s, separator = s+separator+part.String(), betweenParts
			}
		}
	}
	return s
}

// isLeadIn reports whether the quote introduces some items. It says little without one of them.
func (q *quote) isLeadIn() bool { return q.note.Kind == LeadIn && len(q.note.Parts) > 0 }

// count is how many of its line's notes the quote shows.
func (q *quote) count() int {
	if q.isLeadIn() {
		return len(q.parts)
	}
	return 1
}

// chooser fills the lines with quotes while there is room.
type chooser struct {
	room int
	said map[string]bool // the words of the quotes so far
}

// chooseQuotes chooses for coverage. Each area and heading is named before any has a second quote, and lessons come before reverts.
// Room that is left goes to whole headings, then to what stands under them, then to whole sentences.
func chooseQuotes(lines []*line, room int) {
	c := chooser{room: room, said: map[string]bool{}}
	total := 0
	for _, l := range lines {
		total += len(l.notes)
	}
	var offers []offer
	for _, l := range lines {
		offers = append(offers, l.offers(max(minOffers, maxOffers*len(l.notes)/total))...)
	}
	slices.SortStableFunc(offers, compareOffers)
	var chosen []*quote
	for _, o := range offers {
		if c.add(o.line, o.quote) {
			chosen = append(chosen, o.quote)
		}
	}
	c.lengthen(slices.DeleteFunc(slices.Clone(chosen), func(q *quote) bool { return q.note.Kind != Heading }))
	for open := slices.Clone(chosen); len(open) > 0; {
		open = slices.DeleteFunc(open, func(q *quote) bool { return !c.addPart(q, 0) })
	}
	for _, q := range slices.Clone(chosen) {
		chosen = append(chosen, q.parts...)
	}
	c.lengthen(chosen)
}

// offer is a quote that a line could take.
type offer struct {
	*quote
	line  *line
	stage stage
	turn  float64 // the share of the line's notes that are offered before it
}

// stage is when an offer is taken.
type stage int

const (
	firstOfLine stage = iota
	firstOfArea
	laterLesson
	laterRevert
)

func compareOffers(a, b offer) int {
	return cmp.Or(cmp.Compare(a.stage, b.stage), cmp.Compare(a.turn, b.turn))
}

// offers reads up to limit of the line's notes: lessons before reverts, short quotes before long ones, and else in the line's order.
func (l *line) offers(limit int) []offer {
	var offers []offer
	for _, reverts := range []bool{false, true} {
		start := len(offers)
		for _, n := range l.notes {
			if (n.Kind == Revert) == reverts && len(offers) < limit {
				offers = append(offers, offer{quote: newQuote(n), line: l})
			}
		}
		offers = slices.DeleteFunc(offers, func(o offer) bool { return len(o.wordings) == 0 })
		slices.SortStableFunc(offers[start:], func(a, b offer) int { return len(a.wordings[0])/shortQuote - len(b.wordings[0])/shortQuote })
	}
	named := map[string]bool{}
	for i := range offers {
		o := &offers[i]
		top := below(o.note.Area, "")
		switch {
		case i == 0:
			o.stage = firstOfLine
		case l.isMixed && (o.note.Kind == Heading || !named[top]):
			o.stage = firstOfArea
		case o.note.Kind == Revert:
			o.stage = laterRevert
		default:
			o.stage = laterLesson
		}
		o.turn, named[top] = float64(i)/float64(len(l.notes)), true
	}
	return offers
}

// add puts a quote in a line, if it fits.
func (c *chooser) add(l *line, q *quote) bool {
	extra := len("; ")
	if len(l.quotes) == 0 && l.total > 1 {
		extra += len("; and  more") + len(strconv.Itoa(l.total))
	}
	if !c.take(q, extra) {
		return false
	}
	l.quotes = append(l.quotes, q)
	return true
}

// addPart shows one more of the things that a heading or lead-in governs, after the whole of its words.
// It reports whether one fitted, with some extra bytes.
func (c *chooser) addPart(q *quote, extra int) bool {
	if !q.isWhole {
		return false
	}
	whole := q.wordings[len(q.wordings)-1:]
	extra += len(whole[0]) - len(q.wordings[0]) + len(betweenParts)
	for tries := 0; len(q.unread) > 0 && tries < minOffers && extra+shortQuote/4 < c.room; tries++ {
		part := newQuote(q.unread[0])
		q.unread = q.unread[1:]
		if c.take(part, extra) {
			q.wordings, q.parts = whole, append(q.parts, part)
			return true
		}
	}
	return false
}

// take gives room to a quote, and to some extra bytes, and reports whether they fit.
// It takes the shortest wording that has a word the index lacks. A lead-in comes with one of its items.
func (c *chooser) take(q *quote, extra int) bool {
	if q.isLeadIn() && q.isWhole {
		return c.addPart(q, extra+len(q.wordings[0]))
	}
	isNew := func(word string) bool { return !c.said[word] }
	i := slices.IndexFunc(q.wordings, func(wording string) bool { return slices.ContainsFunc(wordsIn(wording), isNew) })
	if i < 0 || len(q.wordings[i])+extra > c.room {
		return false
	}
	q.wordings = q.wordings[i:]
	c.room -= len(q.wordings[0]) + extra
	for _, word := range wordsIn(q.wordings[0]) {
		c.said[word] = true
	}
	return true
}

// wordsIn lists the words of a text in lower case, without its numbers.
func wordsIn(s string) []string {
	return slices.DeleteFunc(words.Split(strings.ToLower(s)), func(word string) bool { return !strings.ContainsFunc(word, unicode.IsLetter) })
}

// lengthen gives each quote its next clause in turn, the shortest first, while there is room.
func (c *chooser) lengthen(quotes []*quote) {
	for grew := true; grew; {
		grew = false
		slices.SortStableFunc(quotes, func(a, b *quote) int { return len(a.wordings[0]) - len(b.wordings[0]) })
		for _, q := range quotes {
			if len(q.wordings) > 1 && len(q.wordings[1])-len(q.wordings[0]) <= c.room {
				c.room -= len(q.wordings[1]) - len(q.wordings[0])
				q.wordings, grew = q.wordings[1:], true
			}
		}
	}
}

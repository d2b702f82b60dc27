package summary

import (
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

func (q *quote) String() string {
	s, separator := q.wordings[0], afterLeadIn
	for _, part := range q.parts {
		s, separator = s+separator+part.String(), betweenParts
	}
	return s
}

// count is how many of its line's notes the quote shows.
func (q *quote) count() int {
	if q.note.Kind == LeadIn && len(q.note.Parts) > 0 {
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
		open = slices.DeleteFunc(open, func(q *quote) bool { return !c.addPart(q) })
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
	turn  int // how many of the line's offers come before it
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
	if a.stage != b.stage {
		return int(a.stage - b.stage)
	}
	return a.turn - b.turn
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
		o.turn, named[top] = i, true
	}
	return offers
}

// add puts a quote in a line, if it fits. A lead-in says little alone, so it brings its first item.
func (c *chooser) add(l *line, q *quote) bool {
	extra := len("; ")
	if len(l.quotes) == 0 && l.total > 1 {
		extra += len("; and  more") + len(strconv.Itoa(l.total))
	}
	if !c.take(q, extra) {
		return false
	}
	l.quotes = append(l.quotes, q)
	if q.note.Kind == LeadIn {
		c.addPart(q)
	}
	return true
}

// addPart shows one more of the things that a heading or lead-in governs, after the whole of its words. It reports whether one fitted.
func (c *chooser) addPart(q *quote) bool {
	longest := q.wordings[len(q.wordings)-1:]
	growth := len(longest[0]) - len(q.wordings[0])
	for tries := 0; q.isWhole && len(q.unread) > 0 && tries < minOffers && growth+shortQuote/4 < c.room; tries++ {
		part := newQuote(q.unread[0])
		q.unread = q.unread[1:]
		if c.take(part, growth+len(betweenParts)) {
			q.wordings, q.parts = longest, append(q.parts, part)
			return true
		}
	}
	return false
}

// take gives room to the shortest wording of a quote that has a word the index lacks, and to some extra bytes. It reports whether they fit.
func (c *chooser) take(q *quote, extra int) bool {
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

// lengthen gives each quote its next clause in turn, while there is room.
func (c *chooser) lengthen(quotes []*quote) {
	for grew := true; grew; {
		grew = false
		for _, q := range quotes {
			if len(q.wordings) > 1 && len(q.wordings[1])-len(q.wordings[0]) <= c.room {
				c.room -= len(q.wordings[1]) - len(q.wordings[0])
				q.wordings, grew = q.wordings[1:], true
			}
		}
	}
}

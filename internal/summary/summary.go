// Package summary writes an index of notes: a line for each folder or heading, with a count and quotes.
// A quote is a whole thought in its author's words. What does not fit is counted, and never clipped.
// It needs no model, and gives the same lines for the same notes in any order.
package summary

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"ctxjournal/internal/text"
)

// Kind is what the text of a note is.
type Kind int

// The kinds of note.
const (
	Entry   Kind = iota // a lesson, a decision, a list item, a table row or a paragraph
	Revert              // names a change that was undone
	Heading             // stands over its parts
	LeadIn              // introduces its parts, as "Never do any of these:" or the header of a table does
)

// Note is one thing that was remembered, or the words that govern several.
type Note struct {
	Kind  Kind
	Text  string  // inline Markdown
	Day   string  // newer notes are quoted first
	Place int     // of two from one day, the lower comes first
	Area  string  // the file, or the folder with a final slash, that it is about
	Link  string  // where a heading is in the archive
	Parts []*Note // of a heading or a lead-in
}

// count is how many notes n stands for. A section is one note, and so is each item of a list.
func (n *Note) count() int {
	if n.Kind == LeadIn {
		return max(1, countNotes(n.Parts))
	}
	return 1
}

func countNotes(notes []*Note) int {
	total := 0
	for _, n := range notes {
		total += n.count()
	}
	return total
}

// newestFirst orders notes by nothing but what they hold.
func newestFirst(a, b *Note) int {
	if a.Day != b.Day {
		return strings.Compare(b.Day, a.Day)
	}
	if a.Place != b.Place {
		return a.Place - b.Place
	}
	if a.Text != b.Text {
		return strings.Compare(a.Text, b.Text)
	}
	return cmp.Or(strings.Compare(a.Area, b.Area), cmp.Compare(a.Kind, b.Kind), strings.Compare(a.Link, b.Link))
}

// Lines writes the index in at most maxLines bullets of maxBytes in all, counting two bytes for each line's end.
// The less room there is, the coarser the groups. With no room even for a count, it returns nothing.
// A line names only a path that exists.
func Lines(notes []*Note, maxLines, maxBytes int, exists func(path string) bool) []string {
	if len(notes) == 0 || maxLines < 1 {
		return nil
	}
	notes = slices.SortedFunc(slices.Values(notes), newestFirst)
	var lines []*line
	room := maxBytes
	for _, g := range arrange(notes, maxLines, maxBytes, exists) {
		l := &line{group: g, total: countNotes(g.notes), tag: sharedTag(g.notes), areas: map[string]bool{}}
		lines, room = append(lines, l), room-len(l.String())-len("\r\n")
	}
	if room < 0 {
		return nil
	}
	chooseQuotes(lines, room)
	written := make([]string, len(lines))
	for i, l := range lines {
		written[i] = l.String()
	}
	return written
}

// line is one bullet of the index.
type line struct {
	group
	total  int
	tag    string // what all its notes open with
	quotes []*quote
	areas  map[string]bool // the top folders that it has a quote from
}

// String gives "- LABEL, N notes: QUOTE; QUOTE; and 5 more".
func (l *line) String() string {
	opening := "- " + strings.TrimSpace(l.label+" "+l.tag) + ", " + text.Count(l.total, "note", "notes")
	if len(l.quotes) == 0 {
		return opening
	}
	var said []string
	unquoted := l.total
	for _, q := range l.quotes {
		said, unquoted = append(said, q.String()), unquoted-q.count()
	}
	if unquoted > 0 {
		said = append(said, "and "+strconv.Itoa(unquoted)+" more")
	}
	return opening + ": " + strings.Join(said, betweenQuotes)
}

var linePattern = text.Pattern(`^- .+, \d+ notes?(?:: .+)?$`)

// IsLine reports whether a line, without its end, has the form that Lines writes.
func IsLine(line string) bool {
	return strings.Contains(line, " note") && linePattern().MatchString(line)
}

// Package summary says what a set of notes is about, in their authors' own words, and ranks notes against a query.
// It needs no model, and gives the same result for the same notes in any order.
package summary

import (
	"cmp"
	"hash/crc32"
	"math"
	"slices"
	"strings"
	"sync"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

const (
	sampleSize = 1200 // notes that are read for phrases; all are counted
	lineSize   = 180  // bytes that a line needs to say something
	maxPhrases = 24
)

// Note is one thing that was remembered.
type Note struct {
	Title  string // its heading, if it is a section
	Text   string // Markdown; what comes first counts most
	Area   string // the file, or the folder with a final slash, that it is about
	Topic  string // the heading that it stood under
	Undone bool   // Text names a change that was reverted

	hash uint32
}

// compareNotes is an arbitrary order that a new note does not disturb, so the first few are a steady sample.
func compareNotes(a, b *Note) int {
	if a.hash != b.hash {
		return cmp.Compare(a.hash, b.hash)
	}
	return cmp.Or(cmp.Compare(a.Title, b.Title), cmp.Compare(a.Text, b.Text), cmp.Compare(a.Area, b.Area), cmp.Compare(a.Topic, b.Topic), cmp.Compare(a.warning(), b.warning()))
}

// Lines summarizes notes in at most maxLines bullets of maxBytes in all, counting two bytes for each line's end.
// The less room there is, the coarser the groups. With no room even for a count, it returns nothing.
// A line names only a path that exists.
func Lines(notes []Note, maxLines, maxBytes int, exists func(path string) bool) []string {
	if len(notes) == 0 || maxLines < 1 {
		return nil
	}
	notes = slices.Clone(notes)
	sorted := make([]*Note, len(notes))
	var buffer []byte
	for i := range notes {
		buffer = append(append(buffer[:0], notes[i].Title...), notes[i].Text...)
		notes[i].hash, sorted[i] = crc32.ChecksumIEEE(buffer), &notes[i]
	}
	slices.SortFunc(sorted, compareNotes)
	for limit := max(1, min(maxLines, maxBytes/lineSize, (len(notes)+1)/2)); limit > 0; limit /= 2 {
		if lines := describe(arrange(sorted, limit, exists), maxBytes); lines != nil {
			return lines
		}
	}
	return describe([]group{{notes: sorted}}, maxBytes)
}

// describe writes a line for each group, sharing the room out by their sizes; nil if the labels alone do not fit.
func describe(groups []group, room int) []string {
	var all frequencies
	lines, readings, shares := make([]string, len(groups)), make([][]reading, len(groups)), 0.0
	total := 0
	for _, g := range groups {
		total += len(g.notes)
	}
	var readers sync.WaitGroup
	for i, g := range groups {
		lines[i] = g.heading(len(groups) == 1)
		room, shares = room-len(lines[i])-len("\r\n"), shares+g.share()
		readers.Go(func() {
			for _, note := range g.notes[:min(len(g.notes), max(maxPhrases, sampleSize*len(g.notes)/total))] {
				readings[i] = append(readings[i], read(note))
			}
		})
	}
	readers.Wait()
	for _, group := range readings {
		all.add(group)
	}
	if room < 0 {
		return nil
	}
	order := make([]int, len(groups))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return len(groups[a].notes) - len(groups[b].notes) })
	for _, i := range order { // what a small group leaves goes to the larger ones
		g := groups[i]
		share := min(room, max(lineSize/4, int(float64(room)*g.share()/shares)))
		said := say(newChooser(readings[i], all, g.label), g.phraseLimit(), share)
		lines[i] += said
		room, shares = room-len(said), shares-g.share()
	}
	return lines
}

// phraseLimit allows a phrase for each short note, and several for a long one.
func (g group) phraseLimit() int {
	limit := 2
	for _, note := range g.notes[:min(len(g.notes), maxPhrases)] {
		limit += 1 + min(len(note.Text)/leadSize, 3)
	}
	return min(limit, maxPhrases)
}

func (g group) share() float64 { return math.Sqrt(2 + float64(len(g.notes))) }

func (g group) heading(alone bool) string {
	label := markdown.Inline(g.label)
	switch {
	case g.folder && !strings.Contains(g.label, "`"):
		label = "`" + text.Clean(g.label) + "`"
	case label == "" && alone:
		label = "All topics"
	case label == "":
		label = "Other topics"
	}
	return "- " + label + ", " + text.Count(len(g.notes), "note", "notes")
}

// say lists up to limit phrases in at most room bytes.
func say(c *chooser, limit, room int) string {
	var chosen []*candidate
	said := ""
	for range limit {
		p := c.next(room - len(said) - len(", "))
		if p == nil {
			break
		}
		if longer := list(append(chosen[:len(chosen):len(chosen)], p)); len(longer) <= room {
			chosen, said = append(chosen, p), longer
		}
	}
	return said
}

// list puts names first and prohibitions after them, each set off, so that a "never" does not seem to cover its neighbours.
func list(chosen []*candidate) string {
	slices.SortStableFunc(chosen, func(a, b *candidate) int {
		if a.warning != b.warning || a.negated == b.negated {
			return cmp.Compare(a.warning, b.warning)
		}
		if a.negated {
			return 1
		}
		return -1
	})
	var out strings.Builder
	warning := ""
	for i, p := range chosen {
		switch {
		case i == 0:
			out.WriteString(": ")
		case p.negated, p.warning != warning:
			out.WriteString("; ")
		default:
			out.WriteString(", ")
		}
		if p.warning != warning {
			warning = p.warning
			out.WriteString(warning + " ")
		}
		out.WriteString(p.text)
	}
	return markdown.Inline(out.String())
}

var linePattern = text.Pattern(`^- .+, \d+ notes?(?:: .+)?$`)

// IsLine reports whether a line, without its end, has the form that Lines writes.
func IsLine(line string) bool {
	return strings.Contains(line, " note") && linePattern().MatchString(line)
}

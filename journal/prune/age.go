package prune

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
)

// AgeSource is where a unit's age comes from.
type AgeSource string

// The sources of an age.
const (
	FromDate     AgeSource = "date"
	FromBlame    AgeSource = "blame"
	FromCommit   AgeSource = "commit" // the commit that added it, which proves the unit's own date wrong
	FromPosition AgeSource = "position"
)

// uncommitted follows today's date in the age of text that is not committed yet, and sorts after any time of day.
const uncommitted = "T99"

func dayOf(age string) string { return age[:min(len(age), len(time.DateOnly))] }

// day is the unit's age as a date, or "" where only its place is known.
func (u unit) day() string {
	if u.source == FromPosition {
		return ""
	}
	return dayOf(u.age)
}

// byAge puts the older unit first. Within a day, what is undated comes before what is dated.
func byAge(a, b unit) int {
	isDated := func(u unit) int {
		if u.source == FromDate || u.source == FromCommit {
			return 1
		}
		return 0
	}
	if byDay := cmp.Compare(dayOf(a.age), dayOf(b.age)); byDay != 0 {
		return byDay
	}
	return cmp.Or(isDated(a)-isDated(b), cmp.Compare(a.age, b.age), cmp.Compare(a.Date(), b.Date()), a.place-b.place)
}

// setAges gives an age and a place to each unit. They are in page order.
func (p *pruner) setAges(units []unit) {
	rising, previous := 0, ""
	for i := range units {
		u := &units[i]
		u.age, u.source = u.Date(), FromDate
		if u.entry != nil {
			u.age = u.entry.Day
		}
		if u.age != "" {
			rising += strings.Compare(u.age, cmp.Or(previous, u.age))
			previous = u.age
		}
	}
	p.correctDates(units, rising > 0)
	for _, u := range units {
		p.newestDay = max(p.newestDay, dayOf(u.age))
	}
	for i := range units {
		u := &units[i]
		// Dates show which way a file grows. Without them it grows at the end, as an agent's own index does.
		newestFirst := rising < 0 || rising == 0 && u.age != ""
		u.place = i
		if u.entry != nil || newestFirst {
			u.place = -i
		}
		switch {
		case u.age != "":
		case introducesSection(u.Node): // it lasts as long as what it introduces
			u.age, u.source = p.blame(u.Parent)
			u.place = len(units)
		default:
			u.age, u.source = p.blame(u.Node)
		}
	}
}

func introducesSection(n *page.Node) bool {
	return n.IsParagraph && isSection(n.Parent) && n.Parent.Children[0] == n
}

// readLineTimes asks git when each line of the page last changed, if hand-written text may leave and history is at hand.
func (p *pruner) readLineTimes() error {
	written := slices.DeleteFunc(p.units(p.root), p.isCaptured)
	needsAges := slices.ContainsFunc(written, func(n *page.Node) bool { return n.Date() == "" })
	if p.Repo == nil || !needsAges && len(written) < 2 {
		return nil
	}
	times, err := p.Repo.LineTimes(p.Draft, p.Location.Memory)
	switch {
	case err == nil:
		p.lineTimes = times
	case needsAges:
		return fmt.Errorf("cannot tell which text in %s is oldest: %w", p.Location.Memory, err)
	}
	return nil // where git cannot check the dates, as in a partial clone, they stand
}

// lineAges returns the ages of the oldest and the newest line of some blocks.
func (p *pruner) lineAges(blocks []*page.Block) (oldest, newest string) {
	var last time.Time
	for _, b := range blocks {
		for i := range page.SizeOf(b.Text).Lines {
			var when time.Time
			if b.Line > 0 && b.Line+i <= len(p.lineTimes) {
				when = p.lineTimes[b.Line+i-1]
			}
			if oldest != "" && when.Equal(last) {
				continue
			}
			age := p.Today + uncommitted
			if !when.IsZero() {
				age = when.UTC().Format(time.RFC3339)
			}
			oldest, newest, last = min(cmp.Or(oldest, age), age), max(newest, age), when
		}
	}
	return oldest, newest
}

// blame ages a node by the last change to any line of it. Where git does not know the file,
// undated text stays until only the newest dated entries are left.
func (p *pruner) blame(n *page.Node) (age string, source AgeSource) {
	if len(p.lineTimes) == 0 {
		return p.newestDay, FromPosition
	}
	_, age = p.lineAges(n.Blocks())
	if strings.HasSuffix(age, uncommitted) {
		return age, FromPosition
	}
	return age, FromBlame
}

// correctDates ages a hand-written note by its commit where git disproves its date. Either every line of it was written
// before that date, or after a note that claims to be no older. Notes that came in one commit say nothing against each other.
func (p *pruner) correctDates(units []unit, oldestFirst bool) {
	if len(p.lineTimes) == 0 {
		return
	}
	notes := p.datedNotes(units, oldestFirst)
	slices.SortStableFunc(notes, func(a, b datedNote) int { return cmp.Compare(a.written, b.written) })
	newest, newestBefore := "", "" // of the notes so far, and of those from earlier commits
	for i, note := range notes {
		if i > 0 && note.written != notes[i-1].written {
			newestBefore = newest
		}
		switch {
		case isDaysAfter(note.age, note.changed):
			note.age, note.source = note.changed, FromCommit
		case note.mayBeNew && note.age <= newestBefore && isDaysAfter(note.written, note.age):
			note.age, note.source = note.written, FromCommit
		}
		newest = max(newest, dayOf(note.age))
	}
}

// isDaysAfter reports whether one age lies further after another than time zones explain.
func isDaysAfter(later, earlier string) bool {
	start, err := time.Parse(time.DateOnly, dayOf(earlier))
	return err == nil && dayOf(later) > eventlog.Day(start.AddDate(0, 0, 1))
}

// datedNote is a hand-written unit with a date, and what git knows of it.
type datedNote struct {
	*unit
	written  string // the age of its oldest line
	changed  string // and of its newest
	mayBeNew bool   // false for one line that stands in date order, which was more likely edited than added
}

// datedNotes lists the hand-written units with a date, from the end of the page where the oldest stand.
func (p *pruner) datedNotes(units []unit, oldestFirst bool) []datedNote {
	var notes []datedNote
	for i, u := range units {
		if u.entry == nil && u.age != "" {
			notes = append(notes, datedNote{unit: &units[i]})
		}
	}
	if !oldestFirst {
		slices.Reverse(notes)
	}
	latest := ""
	for i, note := range notes {
		blocks := note.Blocks()
		for n := note.Node; n.Day == ""; { // the heading that gives the date must be new too
			n = n.Parent
			blocks = append(blocks, n.OwnBlocks...)
		}
		notes[i].written, notes[i].changed = p.lineAges(blocks)
		notes[i].mayBeNew = note.age < latest || len(blocks) > 1 || page.SizeOf(blocks[0].Text).Lines > 1
		latest = max(latest, note.age)
	}
	return notes
}

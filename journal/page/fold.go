package page

import (
	"slices"
	"strings"
	"time"

	"ctxjournal/internal/dates"
	"ctxjournal/journal/eventlog"
)

// A day costs three lines besides its bullets. To fold a bullet is to move it to a section for its year,
// with its day in front of its words: "- 2026-03-22: text". It is the same entry in either form.

const (
	yearLength = len("2006")
	dayEnd     = ": "

	// FoldedDayBytes is how much longer a bullet is once it is folded.
	FoldedDayBytes = len(time.DateOnly + dayEnd)
)

// YearOf is the title of the section that a day folds into.
func YearOf(day string) string { return day[:yearLength] }

// cutDay splits a bullet of the folded form into its day and the text after that. For any other block the day is "".
func (b *Block) cutDay() (day, rest string) {
	marker := b.Marker()
	day, after, _ := strings.Cut(strings.TrimLeft(b.Text[len(marker):], " \t"), ":")
	rest = strings.TrimLeft(after, " \t\r\n")
	hasWords := rest != "" && rest != after
	if marker == "" || len(day) != len(time.DateOnly) || !hasWords {
		return "", ""
	}
	if read, _ := dates.Only(day); read != day {
		return "", ""
	}
	return day, rest
}

// setFoldedDay writes a day in front of a bullet's words, in place of any that is there. With "" it writes none.
func (b *Block) setFoldedDay(day string) {
	if day == b.FoldedDay {
		return
	}
	rest := b.Text[len(b.Marker()):]
	if b.FoldedDay != "" {
		_, rest = b.cutDay()
	}
	b.FoldedDay = day
	b.SetWords(rest)
}

// SetWords replaces the text of a bullet, and keeps its marker and its folded day. The text includes its line end.
func (b *Block) SetWords(words string) {
	if b.FoldedDay != "" {
		words = b.FoldedDay + dayEnd + words
	}
	b.Text = b.Marker() + words
}

// findFolded marks the folded bullets, and the years that have any.
func (p *Page) findFolded() {
	for i, s := range p.Sections {
		if !p.mayHoldFolded(i) {
			continue
		}
		for _, b := range s.Blocks {
			b.FoldedDay, _ = b.cutDay()
			s.IsYear = s.IsYear || isFolded(b)
		}
	}
}

// FindMovedFolds marks the folded bullets that a person or a text merge took out of their year, date and all.
// Outside a year, only the log can tell them from bullets that were written with a date.
func (p *Page) FindMovedFolds(entries []*eventlog.Entry) {
	byDay := map[string][]*Block{}
	for _, b := range p.Blocks {
		if day, _ := b.cutDay(); day != "" && b.FoldedDay == "" {
			byDay[day] = append(byDay[day], b)
		}
	}
	for _, e := range entries {
		for _, b := range byDay[e.Day] {
			folded := *b
			folded.FoldedDay = e.Day
			if BulletKey(&folded) == KeyFor(e) {
				b.FoldedDay = e.Day
			}
		}
	}
}

// Fold moves some bullets from under their days to their years, and drops the headings that this leaves bare.
func (p *Page) Fold(folds func(*Section, *Block) bool) {
	var years []string
	byYear := map[string][]*Block{}
	emptied := p.RemoveBlocks(func(s *Section, b *Block) bool {
		if !s.IsDay || !folds(s, b) {
			return false
		}
		year := YearOf(s.Day)
		if byYear[year] == nil {
			years = append(years, year)
		}
		b.setFoldedDay(s.Day)
		byYear[year] = append(byYear[year], b)
		return true
	})
	for _, year := range years { // the days' headings still show where the dated sections are
		p.addFolded(p.YearSection(year), byYear[year])
	}
	p.DropHeadings(func(s *Section) bool { return emptied[s] })
}

// Unfold moves some folded bullets back under their days.
func (p *Page) Unfold(unfolds func(*Section, *Block) bool) {
	var bullets []*Block
	emptied := p.RemoveBlocks(func(s *Section, b *Block) bool {
		moves := s.IsYear && b.FoldedDay != "" && unfolds(s, b)
		if moves {
			bullets = append(bullets, b)
		}
		return moves
	})
	for _, b := range slices.Backward(bullets) {
		p.DaySection(b.FoldedDay).Add(b)
	}
	p.DropHeadings(func(s *Section) bool { return emptied[s] })
}

// FoldableDays lists, oldest first, the days that hold only captured bullets. A day with anything that a person wrote keeps its heading,
// and so does one inside a wrapper such as <details>, or at the level of the page's title.
func (p *Page) FoldableDays(owners Owners) []*Section {
	var days []*Section
	wrapped := p.wrappedSections()
	for i, s := range p.Sections {
		isFree := s.Level > 1 && !wrapped[s]
		if s.IsDay && isFree && p.HasOnlyCaptured(i, owners) {
			days = append(days, s)
		}
	}
	slices.SortStableFunc(days, func(a, b *Section) int { return strings.Compare(a.Day, b.Day) })
	return days
}

// HasOnlyCaptured reports whether section i has captured bullets, and no other text or subsection.
func (p *Page) HasOnlyCaptured(i int, owners Owners) bool {
	s := p.Sections[i]
	return len(s.Blocks) > 0 && !s.HasHandWritten(owners) && p.endOfSection(i) == i+1
}

// HasHandWritten reports whether a section has a block that is no entry's bullet.
func (s *Section) HasHandWritten(owners Owners) bool {
	return slices.ContainsFunc(s.Blocks, func(b *Block) bool { return owners[b] == nil })
}

// FoldDays folds all the bullets of some days.
func (p *Page) FoldDays(days []*Section) {
	folds := map[*Section]bool{}
	for _, s := range days {
		folds[s] = true
	}
	p.Fold(func(s *Section, _ *Block) bool { return folds[s] })
}

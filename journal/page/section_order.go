package page

import (
	"cmp"
	"slices"
	"strings"
)

// FindDayOrder decides from the sections that count which way the page's dates run.
func (p *Page) FindDayOrder(counts func(*Section) bool) {
	var days []string
	for _, s := range p.Sections {
		if s.Day != "" && counts(s) {
			days = append(days, s.Day)
		}
	}
	p.OldestFirst = trend(days) > 0
}

// trend is above zero if some days mostly rise, and below if they mostly fall.
func trend(days []string) int {
	rising := 0
	for i := 1; i < len(days); i++ {
		rising += strings.Compare(days[i], days[i-1])
	}
	return rising
}

// DayOrder compares two days by where they belong on the page.
func (p *Page) DayOrder(a, b string) int {
	if p.OldestFirst {
		return strings.Compare(a, b)
	}
	return strings.Compare(b, a)
}

// PinnedSection finds or makes the Pinned section, which comes first.
func (p *Page) PinnedSection() *Section {
	if i := slices.IndexFunc(p.Sections, (*Section).IsPinned); i >= 0 {
		return p.Sections[i]
	}
	return p.InsertSection(p.top(), 2, PinnedTitle)
}

// top is the index of the first section below the title and its introduction.
func (p *Page) top() int {
	for i, s := range p.Sections[1:] {
		isNamed := s.Day == "" && !s.IsPinned()
		isTitle := i == 0 && s.Level == 1 && isNamed
		if !isTitle && (s.Level <= 2 || s.IsDay) {
			return i + 1
		}
	}
	return len(p.Sections)
}

// DaySection finds the section for a day, or makes it in its place among the other dated ones.
func (p *Page) DaySection(day string) *Section {
	if i := slices.IndexFunc(p.Sections, func(s *Section) bool { return s.Day == day && s.IsDay }); i >= 0 {
		return p.Sections[i]
	}
	at, level := p.placeFor(day)
	return p.InsertSection(at, level, day)
}

// placeFor returns the index and the level that a new section with this date has among the other dated ones.
func (p *Page) placeFor(day string) (at, level int) {
	at = p.top()
	if i := slices.IndexFunc(p.Sections, (*Section).IsPinned); i >= 0 {
		at = p.endOfSection(i)
	}
	for i, s := range p.Sections {
		date := s.Day
		if s.IsYear && p.endOfSection(i) == i+1 {
			date = startOf(s.Title)
		}
		isDated := date != "" && (s.Level == 2 || s.IsDayOrYear())
		if !isDated || level != 0 && s.Level != level {
			continue
		}
		level, at = s.Level, p.endOfSection(i)
		if p.DayOrder(day, date) <= 0 {
			at = i
			break
		}
	}
	return at, cmp.Or(level, 2)
}

// FirstOfEachDay finds the section for each day, and for each year that is folded. A text merge may have left several.
func (p *Page) FirstOfEachDay() map[string]*Section {
	days := map[string]*Section{}
	for _, s := range slices.Backward(p.Sections) {
		if s.IsDay {
			days[s.Day] = s
		} else if s.IsYear {
			days[s.Title] = s
		}
	}
	return days
}

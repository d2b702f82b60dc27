package page

import (
	"slices"
	"strings"
)

// Where the section for a year stands, and the order of the bullets in it.

// FindYear returns the section that a year's days fold into, or nil if the page has none.
func (p *Page) FindYear(year string) *Section {
	for i, s := range p.Sections {
		if s.Title != year {
			continue
		}
		if s.IsYear || p.mayHoldFolded(i) && !p.wrappedSections()[s] {
			return s
		}
	}
	return nil
}

// HasYears reports whether anything on the page is folded.
func (p *Page) HasYears() bool {
	return slices.ContainsFunc(p.Sections, func(s *Section) bool { return s.IsYear })
}

// startOf gives a year its place among dates: it is older than each of its days.
func startOf(year string) string { return year + "-00" }

// YearSection finds the section for a year, or makes it in its place among the dated ones.
func (p *Page) YearSection(year string) *Section {
	s := p.FindYear(year)
	if s == nil {
		at, level := p.placeFor(startOf(year))
		s = p.InsertSection(p.outsideWrappers(at, level), level, year)
	}
	s.IsYear = true
	return s
}

// mayHoldFolded reports whether the heading of section i is a year, at the second level or beside days.
// One that stands deeper down without them, as in a roadmap, is about something else.
func (p *Page) mayHoldFolded(i int) bool {
	s := p.Sections[i]
	if len(s.Title) != yearLength || strings.Trim(s.Title, "0123456789") != "" {
		return false
	}
	if s.Level <= 2 {
		return s.Level == 2
	}
	parent := i
	for p.Sections[parent].Level >= s.Level {
		parent--
	}
	return slices.ContainsFunc(p.Sections[parent:p.endOfSection(parent)], func(other *Section) bool { return other.IsDay && other.Level == s.Level })
}

// outsideWrappers moves the place for a new section towards the newer days, until it is inside no wrapper.
func (p *Page) outsideWrappers(at, level int) int {
	wrapped := p.wrappedSections()
	if at == len(p.Sections) || !wrapped[p.Sections[at]] {
		return at
	}
	step := -1
	if p.OldestFirst {
		step = 1
	}
	for i := at; i >= p.top(); i += step {
		if i == len(p.Sections) || !wrapped[p.Sections[i]] && p.Sections[i].Level <= level {
			return i
		}
	}
	return len(p.Sections)
}

// wrappedSections finds the sections whose headings stand inside a wrapper.
func (p *Page) wrappedSections() map[*Section]bool {
	wrapped, wrappers := map[*Section]bool{}, p.findWrappers()
	var closer *Block
	for s, b := range p.Blocks {
		switch {
		case closer == nil:
			closer = wrappers[b]
		case b == closer:
			closer = nil
		case b == s.Heading:
			wrapped[s] = true
		}
	}
	return wrapped
}

func isFolded(b *Block) bool { return b.FoldedDay != "" }

// addFolded puts bullets among those that a year has, by date. Within a day they go first, as the newest do.
func (p *Page) addFolded(s *Section, bullets []*Block) {
	order := p.orderIn(s)
	slices.SortStableFunc(bullets, order)
	if !slices.ContainsFunc(s.Blocks, isFolded) {
		last := len(bullets) - 1
		s.insertBullet(bullets[last])
		bullets = bullets[:last]
	}
	var blocks []*Block
	var neighbour *Block // the last folded bullet so far
	afterNeighbour := 0
	for _, old := range s.Blocks {
		if !isFolded(old) {
			blocks = append(blocks, old)
			continue
		}
		for len(bullets) > 0 && order(bullets[0], old) <= 0 {
			b := bullets[0]
			b.takeMarker(old)
			b.Gap, b.Follows, old.Follows = old.Gap, old.Follows, Unplaced
			blocks, bullets = append(blocks, b), bullets[1:]
		}
		blocks = append(blocks, old)
		neighbour, afterNeighbour = old, len(blocks)
	}
	for _, b := range bullets {
		b.takeMarker(neighbour)
		b.Follows = Unplaced
	}
	s.Blocks = slices.Insert(blocks, afterNeighbour, bullets...)
}

// orderIn compares folded bullets by the way that a year's dates run, or else the page's.
func (p *Page) orderIn(s *Section) func(a, b *Block) int {
	var days []string
	for _, b := range s.Blocks {
		if isFolded(b) {
			days = append(days, b.FoldedDay)
		}
	}
	way := Page{OldestFirst: p.OldestFirst}
	if rising := trend(days); rising != 0 {
		way.OldestFirst = rising > 0
	}
	return func(a, b *Block) int { return way.DayOrder(a.FoldedDay, b.FoldedDay) }
}

// SortYear puts in order a year that has nothing but folded bullets. The blank lines stay where they are.
func (p *Page) SortYear(s *Section) {
	top := s.Blocks[0]
	slices.SortStableFunc(s.Blocks, func(a, b *Block) int { return p.DayOrder(a.FoldedDay, b.FoldedDay) })
	first := s.Blocks[0]
	first.Gap, first.Follows, top.Gap, top.Follows = top.Gap, top.Follows, first.Gap, first.Follows
}

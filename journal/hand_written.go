package journal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
	"ctxjournal/journal/archive"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
)

// HandWritten is a unit of hand-written text, on the page or in the archive, described as an entry.
type HandWritten struct {
	*eventlog.Entry
	Node       *page.Node
	File       string
	LinesAbove int  // how many lines of the file precede those that the node's blocks count
	OnlyForget bool // it is a paragraph, row or nested list on the page, whose id no other command takes
}

// HandWritten lists the hand-written text that still holds.
func (j *Journal) HandWritten() ([]HandWritten, error) {
	var units []HandWritten
	unpruned := j.unpruned()
	for _, f := range j.allPages() {
		units = append(units, j.handWrittenOn(f, unpruned)...)
	}
	a, err := archive.Read(j.files, j.location)
	for _, f := range j.allPages() {
		for _, u := range a.Current(f.location, j.log, f.page) {
			e := j.archivedEntry(u)
			e.Place = f.place()
			units = append(units, HandWritten{Entry: e, Node: u.Node, File: j.location.Archive(), LinesAbove: u.MarkerLine})
		}
	}
	return units, err
}

func (j *Journal) handWrittenOn(f *pageFile, unpruned []*eventlog.Entry) (units []HandWritten) {
	owners, generated := f.owners(unpruned), f.page.SummaryBlocks()
	for n := range f.page.Outline(page.AnyDay).Nodes {
		if !n.IsSmallest() {
			continue
		}
		first := n.Blocks()[0]
		isGenerated := owners[first] != nil || generated[first] || page.IsMarker(first)
		if isGenerated || first.Kind == markdown.FrontMatter {
			continue
		}
		e := j.asEntry(n.Words(), n.Date(), eventlog.Live)
		if logged := j.log.ByID[e.ID]; logged != nil && logged.State == eventlog.Pruned && f.shows(logged) { // a merge left its bullet
			continue
		}
		e.Pinned, e.Place = n.IsUnder((*page.Section).IsPinned), f.place()
		units = append(units, HandWritten{Entry: e, Node: n, File: f.location.Memory, OnlyForget: !first.IsPlainBullet()})
	}
	return units
}

// unpruned lists the entries that may have a bullet. Most entries of a long log are pruned, and matching each with a page takes time.
func (j *Journal) unpruned() []*eventlog.Entry {
	return slices.DeleteFunc(j.Entries(), func(e *eventlog.Entry) bool { return e.State == eventlog.Pruned })
}

// handWrittenBullets describes as entries the one-paragraph bullets of some pages that none of the logged entries owns.
func (j *Journal) handWrittenBullets(pages []*pageFile, logged []*eventlog.Entry) []*eventlog.Entry {
	var entries []*eventlog.Entry
	for _, f := range pages {
		owners, generated := f.owners(logged), f.page.SummaryBlocks()
		for s, b := range f.page.Blocks {
			if owners[b] == nil && !generated[b] && b.IsPlainBullet() {
				e := j.asEntry(text.Clean(b.Words()), cmp.Or(b.FoldedDay, s.Day), eventlog.Live)
				e.Pinned, e.Place = s.IsPinned(), f.place()
				entries = append(entries, e)
			}
		}
	}
	return entries
}

// archivedEntry describes a unit of the archive. A bullet keeps the id that it had on the page.
func (j *Journal) archivedEntry(u archive.Unit) *eventlog.Entry {
	return j.asEntry(u.WordsOnPage(j.location), u.Age, eventlog.Pruned)
}

func (j *Journal) asEntry(words, day string, state eventlog.State) *eventlog.Entry {
	return &eventlog.Entry{ID: j.log.IDFor(words), Kind: eventlog.Memory, Day: day, Text: words, State: state}
}

// find returns what an id names: a logged entry, hand-written text, or a hand-written record.
// It also returns the first hand-written unit with that id, if there is one.
func (j *Journal) find(id string) (*eventlog.Entry, *HandWritten, error) {
	if !eventlog.IsID(id) {
		return nil, nil, fmt.Errorf("%q is not an id; `ctxjournal recall WORDS` shows the eight characters of each", id)
	}
	units, err := j.HandWritten()
	if err != nil {
		return nil, nil, err
	}
	var unit *HandWritten
	if i := slices.IndexFunc(units, func(u HandWritten) bool { return u.ID == id && !u.OnlyForget }); i >= 0 {
		unit = &units[i]
	}
	switch e := j.log.ByID[id]; {
	case e != nil && e.Text != "":
		return e, unit, nil
	case unit != nil:
		return unit.Entry, unit, nil
	case e != nil && e.State == eventlog.Forgotten:
		return e, nil, nil
	}
	records, err := j.Records()
	if e := withID(j.handWrittenRecords(records), id); e != nil && e.Holds() {
		return e, nil, nil
	}
	return nil, nil, cmp.Or(err, fmt.Errorf("no entry has the id %s; `ctxjournal recall WORDS` shows the ids", id))
}

// Find returns what an id names: a logged entry, a hand-written bullet, or a hand-written record.
func (j *Journal) Find(id string) (*eventlog.Entry, error) {
	e, _, err := j.find(strings.ToLower(id))
	return e, err
}

// findAnyText is find for all that `recall --retired` shows under an id.
func (j *Journal) findAnyText(id string) (*eventlog.Entry, error) {
	e, _, notFound := j.find(id)
	if notFound == nil || !eventlog.IsID(id) {
		return e, notFound
	}
	records, recordsErr := j.Records()
	units, unitsErr := j.HandWritten()
	others := slices.Concat(j.handWrittenRecords(records), j.log.Subjects(func(*eventlog.Event) bool { return true }))
	for _, u := range units {
		others = append(others, u.Entry)
	}
	if logged := j.log.ByID[id]; logged != nil && logged.AsUnmatched() != nil {
		return logged.AsUnmatched(), nil
	}
	if e := withID(others, id); e != nil {
		return e, nil
	}
	return nil, cmp.Or(recordsErr, unitsErr, notFound)
}

func withID(entries []*eventlog.Entry, id string) *eventlog.Entry {
	if i := slices.IndexFunc(entries, func(e *eventlog.Entry) bool { return e.ID == id }); i >= 0 {
		return entries[i]
	}
	return nil
}

package journal

import (
	"slices"
	"strings"

	"ctxjournal/internal/markdown"
	"ctxjournal/journal/archive"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
)

// written is a unit of hand-written text, on the page or in the archive.
type written struct {
	*eventlog.Entry
	node *page.Node
	file string
	top  int // how many lines of the file precede those that the node's blocks count
}

// writtenUnits lists the hand-written text that still holds, as entries. A unit has an id if a command can act on it:
// a bullet on the page, or anything in the archive.
func (j *Journal) writtenUnits() ([]written, error) {
	var units []written
	owners, generated := j.owners(), j.page.SummaryBlocks()
	for n := range j.page.Outline(page.AnyDay).Nodes {
		if !n.IsSmallest() {
			continue
		}
		if first := n.Blocks()[0]; owners[first] == nil && !generated[first] && first.Kind != markdown.FrontMatter {
			e := &eventlog.Entry{Kind: eventlog.Memory, Day: n.Date(), Text: n.Words(), State: eventlog.Live, Pinned: n.IsPinned()}
			if first.IsPlainBullet() {
				e.ID = j.log.IDFor(e.Text)
			}
			units = append(units, written{Entry: e, node: n, file: j.cfg.Memory})
		}
	}
	a, err := j.openArchive()
	for _, u := range a.Units {
		units = append(units, written{Entry: j.archivedEntry(u), node: u.Node, file: j.cfg.Archive(), top: u.MarkerLine})
	}
	return units, err
}

// openArchive reads the archive, less the units that have since been retired or pinned: the log speaks for those.
func (j *Journal) openArchive() (*archive.Archive, error) {
	a, err := archive.OpenArchive(j.draft, j.cfg.Archive())
	if len(j.log.Entries) > 0 {
		a.Units = slices.DeleteFunc(a.Units, func(u archive.Unit) bool {
			e := j.log.ByID[j.archivedEntry(u).ID]
			return e != nil && e.Text != "" && (e.State != eventlog.Live || j.onPage[page.KeyFor(e)] || j.raised[e])
		})
	}
	return a, err
}

func (j *Journal) archivedEntry(u archive.Unit) *eventlog.Entry {
	words := u.WordsOnPage(j.cfg.Location)
	return &eventlog.Entry{ID: j.log.IDFor(words), Kind: eventlog.Memory, Day: u.Age, Text: words, State: eventlog.Pruned}
}

// archivedByID returns the unit of the archive that the words of a Memory-Replaces name by its id, if any.
func (j *Journal) archivedByID(query string) ([]*eventlog.Entry, error) {
	id, _, _ := strings.Cut(strings.ToLower(query), " ")
	if id = strings.Trim(id, "\"'`:,"); !eventlog.IsID(id) || j.log.ByID[id] != nil {
		return nil, nil
	}
	a, err := j.openArchive()
	for _, u := range a.Units {
		if e := j.archivedEntry(u); e.ID == id {
			return []*eventlog.Entry{e}, nil
		}
	}
	return nil, err
}

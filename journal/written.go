package journal

import (
	"slices"
	"strings"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

// written is a unit of hand-written text, on the page or in the archive.
type written struct {
	*Entry
	node *node
	file string
	top  int // how many lines of the file precede those that the node's blocks count
}

// writtenUnits lists the hand-written text that still holds, as entries. A unit has an id if a command can act on it:
// a bullet on the page, or anything in the archive.
func (j *Journal) writtenUnits() ([]written, error) {
	var units []written
	owners, generated := j.owners(), j.page.summaryBlocks()
	for n := range j.page.outline("9").each {
		if !n.isSmallest() {
			continue
		}
		if first := n.blocks()[0]; owners[first] == nil && !generated[first] && first.kind != markdown.FrontMatter {
			e := &Entry{Kind: Memory, Day: n.date(), Text: n.words(), State: Live, Pinned: n.isPinned()}
			if first.marker() != "" && len(markdown.Blocks(first.unindented())) == 1 {
				e.ID = j.log.idFor(e.Text)
			}
			units = append(units, written{Entry: e, node: n, file: j.cfg.Memory})
		}
	}
	a, err := j.openArchive()
	for _, u := range a.units {
		units = append(units, written{Entry: j.archivedEntry(u), node: u.node, file: a.path, top: u.line})
	}
	return units, err
}

// openArchive reads the archive, less the units that have since been retired or pinned: the log speaks for those.
func (j *Journal) openArchive() (*archive, error) {
	a, err := openArchive(j.draft, j.ArchivePath())
	if len(j.log.entries) > 0 {
		a.units = slices.DeleteFunc(a.units, func(u archived) bool {
			e := j.log.byID[j.archivedEntry(u).ID]
			return e != nil && e.Text != "" && (e.State != Live || j.onPage[j.key(e)] || j.raised[e])
		})
	}
	return a, err
}

// archivedEntry describes a unit of the archive. A bullet keeps the id that it had on the page.
func (j *Journal) archivedEntry(u archived) *Entry {
	toFolder := linkMover{toPage: markdown.RelativeLink(j.ArchivePath(), j.cfg.Memory)}.folder()
	words := u.words()
	if toFolder != "" {
		words = strings.ReplaceAll(words, "]("+toFolder, "](")
	}
	return &Entry{ID: j.log.idFor(words), Kind: Memory, Day: u.day, Text: words, State: Pruned}
}

// words is all of a node's text on one line, without its first bullet or heading marks.
func (n *node) words() string {
	blocks := n.blocks()
	words := text.Clean(verbatim(blocks))
	switch {
	case n.section != nil:
		return strings.TrimSuffix(text.Clean(n.section.title)+": "+text.Clean(verbatim(blocks[1:])), ": ")
	case blocks[0].kind == markdown.Item:
		_, words, _ = strings.Cut(words, " ")
	}
	return words
}

func (n *node) isPinned() bool {
	return n != nil && (n.section != nil && n.section.isPinned() || n.parent.isPinned())
}

// archivedByID returns the unit of the archive that the words of a Memory-Replaces name by its id, if any.
func (j *Journal) archivedByID(query string) ([]*Entry, error) {
	id, _, _ := strings.Cut(strings.ToLower(query), " ")
	if id = strings.Trim(id, "\"'`:,"); !isID(id) || j.log.byID[id] != nil {
		return nil, nil
	}
	a, err := j.openArchive()
	for _, u := range a.units {
		if e := j.archivedEntry(u); e.ID == id {
			return []*Entry{e}, nil
		}
	}
	return nil, err
}

func isID(word string) bool {
	return len(word) == idLength && strings.Trim(word, "0123456789abcdef") == ""
}

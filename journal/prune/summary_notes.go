package prune

import (
	"strings"
	"unicode"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/summary"
	"ctxjournal/journal/archive"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
	"ctxjournal/journal/statement"
)

// capturedNotes describes the logged entries that have left the page.
func (p *pruner) capturedNotes() []*summary.Note {
	var notes []*summary.Note
	areas := map[string]string{}
	for _, e := range p.Log.Entries {
		if !e.IsSummarized() || e.Folder != p.Location.Folder {
			continue
		}
		area, known := areas[e.PathList]
		if !known && e.PathList != "" {
			area = summary.AreaOf(p.Log.PathsNow(e))
			areas[e.PathList] = area
		}
		note := &summary.Note{Text: e.Text, Day: e.Day, Area: area}
		if e.Kind == eventlog.Revert {
			_, reason := statement.SplitRevert(e.Text)
			note.Kind, note.Text = summary.Revert, strings.TrimSuffix(e.Text, ": "+reason)
		}
		notes = append(notes, note)
	}
	return notes
}

// archivedNotes describes the hand-written text that has left the page, under the headings and lead-ins that it had there.
func (p *pruner) archivedNotes() []*summary.Note {
	tree := noteTree{archive: p.archive, link: markdown.RelativeLink(p.Location.Memory, p.Location.Archive()), branches: map[branch]*summary.Note{}}
	for _, u := range p.archive.Units {
		tree.add(u, u.Node, tree.parentOf(u, u.Node))
	}
	return tree.root.Parts
}

// noteTree joins the pieces of the archive. What left one section at different times comes together under its heading.
type noteTree struct {
	archive  *archive.Archive
	link     string // from the page to the archive
	root     summary.Note
	branches map[branch]*summary.Note
}

// branch names a heading or a lead-in by its words and what it stands under.
type branch struct {
	parent *summary.Note
	words  string
}

// add puts a node of a unit under a note, with all that is below it.
func (t *noteTree) add(u archive.Unit, n *page.Node, parent *summary.Note) {
	if n.Parent.IsWrapper && n == wrapperTitle(n.Parent) {
		return
	}
	if !n.IsSmallest() {
		parent = t.enter(u, n, parent)
		for _, child := range n.Children {
			t.add(u, child, parent)
		}
	} else if words := openingWords(n.Blocks()); strings.ContainsFunc(words, unicode.IsLetter) { // not code, or a rule
		parent.Parts = append(parent.Parts, &summary.Note{Text: words, Day: u.Age, Place: len(parent.Parts)})
	}
}

// parentOf returns the note for the words that govern a node.
func (t *noteTree) parentOf(u archive.Unit, n *page.Node) *summary.Note {
	if n.Parent == nil {
		return &t.root
	}
	return t.enter(u, n.Parent, t.parentOf(u, n.Parent))
}

// enter returns the note for a heading or lead-in. For one that only says when, it returns the parent.
func (t *noteTree) enter(u archive.Unit, n *page.Node, parent *summary.Note) *summary.Note {
	kind, words := governingWords(n)
	if words == "" {
		return parent
	}
	note := t.branches[branch{parent, words}]
	if note == nil {
		note = &summary.Note{Kind: kind, Text: words, Place: len(parent.Parts)}
		if kind == summary.Heading && parent == &t.root {
			note.Link = t.link + t.archive.Fragment(u, n.Section)
		}
		t.branches[branch{parent, words}], parent.Parts = note, append(parent.Parts, note)
	}
	note.Day = max(note.Day, u.Age)
	return note
}

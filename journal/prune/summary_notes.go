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

// notes describes all that has left the page.
func (p *pruner) notes() []summary.Note {
	notes := make([]summary.Note, 0, len(p.Log.Entries)+len(p.archive.Units))
	areas := map[string]string{}
	for _, e := range p.Log.Entries {
		if !e.IsSummarized() {
			continue
		}
		area, known := areas[e.PathList]
		if !known && e.PathList != "" {
			area = summary.AreaOf(e.Paths())
			areas[e.PathList] = area
		}
		note := summary.Note{Text: e.Text, Area: area}
		if e.Kind == eventlog.Revert {
			note.Text, _ = statement.SplitRevert(e.Text)
			note.Undone = true
		}
		notes = append(notes, note)
	}
	for i, u := range p.archive.Units {
		if i > 0 && continuesNote(u, p.archive.Units[i-1]) {
			continue
		}
		if note := noteOf(u); strings.ContainsFunc(note.Title+note.Text, unicode.IsLetter) { // not a rule, or an empty day
			notes = append(notes, note)
		}
	}
	return notes
}

// continuesNote reports whether a unit is a paragraph with no bold opening, which goes on with the note before it.
func continuesNote(u, previous archive.Unit) bool {
	isParagraph := u.Section == nil && !u.InSeries
	return isParagraph && u.Parent == previous.Parent && !strings.HasPrefix(u.Opening(), "**")
}

func noteOf(u archive.Unit) summary.Note {
	var words strings.Builder
	for d := range u.Nodes {
		if d.Section != nil && d != u.Node { // subheadings say more than the opening words do
			words.WriteString(d.Section.Title + "\n")
		}
	}
	for _, b := range u.Blocks() {
		isTitle := u.Section != nil && b == u.Section.Heading
		if b.Kind != markdown.Code && !isTitle && words.Len() < 4096 {
			words.WriteString(unwrapped(b))
		}
	}
	note := summary.Note{Text: words.String(), Topic: u.Topic()}
	if u.Section != nil {
		note.Title = u.Section.Title
	}
	return note
}

// unwrapped joins the lines of a sentence, so that "is not" and what it is about stay together.
func unwrapped(b *page.Block) string {
	words := strings.Join(strings.Fields(b.Text), " ")
	if b.Gap != "" || b.Kind != markdown.Paragraph || page.IsRow(b) {
		return "\n" + words
	}
	return " " + words
}

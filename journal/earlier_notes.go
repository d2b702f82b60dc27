package journal

import (
	"strings"
	"unicode"

	"ctxjournal/internal/dates"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/summary"
	"ctxjournal/internal/text"
)

// notes describes all that has left the page.
func (p *pruner) notes() []summary.Note {
	notes := make([]summary.Note, 0, len(p.log.entries)+len(p.archive.units))
	areas := map[string]string{}
	for _, e := range p.log.entries {
		if !isSummarized(e) {
			continue
		}
		area, known := areas[e.paths]
		if !known && e.paths != "" {
			area = summary.AreaOf(e.Paths())
			areas[e.paths] = area
		}
		note := summary.Note{Text: e.Text, Area: area}
		if e.Kind == Revert {
			note.Text, _ = splitRevert(e.Text)
			note.Undone = true
		}
		notes = append(notes, note)
	}
	for i, u := range p.archive.units {
		if i > 0 && u.section == nil && !u.listed && u.parent == p.archive.units[i-1].parent && !strings.HasPrefix(u.opening(), "**") {
			continue // a paragraph with no bold opening goes on with the note before it
		}
		if note := u.note(); strings.ContainsFunc(note.Title+note.Text, unicode.IsLetter) { // not a rule, or an empty day
			notes = append(notes, note)
		}
	}
	return notes
}

func isSummarized(e *Entry) bool { return e.State == Pruned && !e.unlisted }

func (u archived) note() summary.Note {
	var words strings.Builder
	for d := range u.each {
		if d.section != nil && d != u.node { // subheadings say more than the opening words do
			words.WriteString(d.section.title + "\n")
		}
	}
	for _, b := range u.blocks() {
		if b.kind != markdown.Code && words.Len() < 4096 && (u.section == nil || b != u.section.heading) {
			words.WriteString(unwrapped(b))
		}
	}
	note := summary.Note{Text: words.String(), Topic: u.topic()}
	if u.section != nil {
		note.Title = u.section.title
	}
	return note
}

// unwrapped joins the lines of a sentence, so that "is not" and what it is about stay together.
func unwrapped(b *block) string {
	words := strings.Join(strings.Fields(b.text), " ")
	if b.gap != "" || b.kind != markdown.Paragraph || isRow(b) {
		return "\n" + words
	}
	return " " + words
}

// topic is the heading that says most about n: one that forbids, else the nearest that is more than a date.
func (n *node) topic() string {
	topic := ""
	for above := n.parent; above != nil && n.parent != nil; above = above.parent {
		title := ""
		if above.section != nil {
			title = above.section.title
		} else if len(above.own) > 0 && !above.isTable() {
			title = text.Clean(above.own[len(above.own)-1].text)
		}
		if summary.Forbids(title) {
			return title
		}
		if _, isDate := dates.Only(title); topic == "" && above.section != nil && !isDate && !above.section.named(earlierTitle) {
			topic = title
		}
	}
	return topic
}

// Package evidence asks history what a route named while it stood in its document, and what became of that.
package evidence

import (
	"slices"

	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/check/resolve"
	"ctxjournal/internal/pathhistory"
	"ctxjournal/internal/text"
)

// History is what happened to a repository's paths and context files, back to where the oldest of those was written.
// Its steps are commits, numbered from 0, the newest. It is not safe for concurrent use.
type History struct {
	*pathhistory.Timeline
	OldestStep int // the step that wrote the oldest context file

	byDocument  map[string]pathhistory.FileHistory // by the name of a document
	lastScanned *mention.File                      // see Earlier
}

// Read reads a timeline back to where the oldest context file was written, and closes it.
// A file that one leads to, such as a README, may be far older, but it was no context before then.
func Read(timeline *pathhistory.Timeline, sources []resolve.Source) *History {
	h := &History{Timeline: timeline, byDocument: map[string]pathhistory.FileHistory{}}
	for _, source := range sources {
		if !source.Indirect {
			h.byDocument[source.Name] = timeline.FileHistory(source.Name, resolve.IsContext)
			h.OldestStep = max(h.OldestStep, h.byDocument[source.Name].Created)
		} else if resolve.IsContext(source.Alias) {
			h.OldestStep = max(h.OldestStep, timeline.FileHistory(source.Alias, resolve.IsContext).Created)
		}
	}
	timeline.ReadPast(h.OldestStep)
	timeline.Close()
	for name := range h.byDocument {
		if _, restored := timeline.Removal(name); restored {
			delete(h.byDocument, name) // only a closed timeline follows a file through its deletion
		}
	}
	return h
}

// FileHistory returns a document's edits.
func (h *History) FileHistory(d *resolve.Document) pathhistory.FileHistory {
	past, known := h.byDocument[d.Name]
	if !known {
		past = h.Timeline.FileHistory(d.Name, resolve.IsContext)
		past.Created = min(past.Created, h.OldestStep+pathhistory.Margin)
		h.byDocument[d.Name] = past
	}
	return past
}

// documentBefore returns a document as it was just before a step, or "".
func (h *History) documentBefore(d *resolve.Document, step int) string {
	past := h.FileHistory(d)
	if step >= past.Created {
		return ""
	}
	if edit, changed := past.Before(step); changed {
		return text.WithLineFeeds(h.TextBefore(edit))
	}
	if blob := d.Now.IndexedBlob(d.Name); blob != "" {
		return text.WithLineFeeds(h.TextAt("", d.Name, blob))
	}
	return d.Content
}

// Earlier scans a document as it was just before a step.
func (h *History) Earlier(d *resolve.Document, step int) *mention.File {
	content := h.documentBefore(d, step)
	if content == d.Content {
		return d.File
	}
	if h.lastScanned == nil || h.lastScanned.Content != content {
		h.lastScanned = mention.Scan(content, d.Kind)
	}
	return h.lastScanned
}

// ComesAndGoes reports whether a path was deleted again and again while a route's text was in its document.
// A few times are not enough, since deletions get reverted and then made again.
func (h *History) ComesAndGoes(r resolve.Route, name string) bool {
	const often = 4
	deletions := slices.DeleteFunc(slices.Clone(h.Events(name)), func(e pathhistory.Event) bool { return e.Status != 'D' })
	return len(deletions) >= often && h.WasWritten(r, deletions[often-1].Step)
}

// HadPath reports whether a document had a path just before a step.
func (h *History) HadPath(d *resolve.Document, name string, step int) bool {
	return ContainsPath(h.documentBefore(d, step), name)
}

// WasWritten reports whether a route's text was in its document just before a step.
func (h *History) WasWritten(r resolve.Route, step int) bool {
	content := h.documentBefore(r.Doc, step)
	return content == r.Doc.Content || ContainsPath(content, r.Written())
}

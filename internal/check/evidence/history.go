// Package evidence asks history what a route named while it stood in its document, and what became of that.
package evidence

import (
	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/check/resolve"
	"ctxjournal/internal/pathhistory"
)

// History is what happened to a repository's paths and context files, back to where the oldest of those was written.
// Its steps are commits, numbered from 0, the newest. It is not safe for concurrent use.
type History struct {
	*pathhistory.Trail
	Horizon int // the step that wrote the oldest context file

	lineages    map[string]pathhistory.Lineage // by the name of a document
	lastScanned *mention.File                  // see Earlier
}

// Read reads a trail back to where the oldest context file was written, and closes it.
// A file that one leads to, such as a README, may be far older, but it was no context before then.
func Read(trail *pathhistory.Trail, sources []resolve.Source) *History {
	h := &History{Trail: trail, lineages: map[string]pathhistory.Lineage{}}
	for _, source := range sources {
		if !source.Indirect {
			h.lineages[source.Name] = trail.Lineage(source.Name, resolve.IsContext)
			h.Horizon = max(h.Horizon, h.lineages[source.Name].Born)
		} else if resolve.IsContext(source.Alias) {
			h.Horizon = max(h.Horizon, trail.Lineage(source.Alias, resolve.IsContext).Born)
		}
	}
	trail.Reach(h.Horizon)
	trail.Close()
	for name := range h.lineages {
		if _, restored := trail.Removal(name); restored {
			delete(h.lineages, name) // only a closed trail follows a file through its deletion
		}
	}
	return h
}

// Lineage returns a document's edits.
func (h *History) Lineage(d *resolve.Document) pathhistory.Lineage {
	lineage, known := h.lineages[d.Name]
	if !known {
		lineage = h.Trail.Lineage(d.Name, resolve.IsContext)
		lineage.Born = min(lineage.Born, h.Horizon+pathhistory.Margin)
		h.lineages[d.Name] = lineage
	}
	return lineage
}

// textBefore returns a document as it was just before a step, or "".
func (h *History) textBefore(d *resolve.Document, step int) string {
	lineage := h.Lineage(d)
	if step >= lineage.Born {
		return ""
	}
	blob := d.Now.IndexedBlob(d.Name)
	if edit, changed := lineage.Before(step); changed {
		blob = edit.Old
	} else if blob == "" {
		return d.Content
	}
	content, _ := h.Text(blob)
	return content
}

// Earlier scans a document as it was just before a step.
func (h *History) Earlier(d *resolve.Document, step int) *mention.File {
	content := h.textBefore(d, step)
	if content == d.Content {
		return d.File
	}
	if h.lastScanned == nil || h.lastScanned.Content != content {
		h.lastScanned = mention.Scan(content, d.Kind)
	}
	return h.lastScanned
}

// WasWritten reports whether a route's text was in its document just before a step.
func (h *History) WasWritten(r resolve.Route, step int) bool {
	content := h.textBefore(r.Doc, step)
	return content == r.Doc.Content || ContainsPath(content, r.Written())
}

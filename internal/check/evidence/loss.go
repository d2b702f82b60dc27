package evidence

import (
	"ctxjournal/internal/check/resolve"
	"ctxjournal/internal/markdown"
)

// Loss is the edit that took a heading, a script or a target out of a file.
type Loss struct {
	Commit        string // "" if it is not committed
	Step          int
	Before, After string // the file's content
}

// FindLoss goes back through a file's versions to the last that holds something, and reports whether the route was written by then.
func (h *History) FindLoss(r resolve.Route, file string, holds func(content string) bool) (Loss, bool) {
	after, _ := r.Doc.Now.Text(file)
	if blob := r.Doc.Now.IndexedBlob(file); blob != "" {
		if indexed := h.TextAt("", file, blob); indexed != after && holds(indexed) {
			return Loss{Before: indexed, After: after}, h.WasWritten(r, 0)
		}
	}
	for _, edit := range h.Events(file) {
		if edit.Status == 'A' || edit.Step >= h.FileHistory(r.Doc).Created {
			break
		}
		if markdown.IsFile(file) && !h.WasWritten(r, edit.Step) { // which spares parsing the older versions
			break
		}
		before := h.TextBefore(edit)
		if holds(before) {
			return Loss{h.Commit(edit.Step), edit.Step, before, after}, h.WasWritten(r, edit.Step)
		}
		after = before
	}
	return Loss{}, false
}

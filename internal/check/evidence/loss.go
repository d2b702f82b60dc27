package evidence

import (
	"ctxjournal/internal/check/resolve"
	"ctxjournal/internal/pathhistory"
)

// Loss is the edit that took a heading, a line, a script or a target out of a file.
type Loss struct {
	Commit        string // "" if it is not committed
	Step          int
	Before, After string // the file's content
}

// FindLoss goes back through a file's versions to the last that holds something, and reports whether the route was written by then.
func (h *History) FindLoss(r resolve.Route, file string, holds func(content string) bool) (Loss, bool) {
	return h.findLoss(r, file, holds, func(edit pathhistory.Event) bool { return holds(h.TextBefore(edit)) })
}

// FindCommandLoss is FindLoss for a script or target. Manifests have many versions, so what each defines is remembered.
func (h *History) FindCommandLoss(call resolve.Call, manifest string) (Loss, bool) {
	return h.findLoss(call.Route, manifest, call.IsDefinedBy, func(edit pathhistory.Event) bool {
		return h.HeldBefore(edit, call.Tool.Noun+" "+call.Name, call.IsDefinedBy)
	})
}

func (h *History) findLoss(r resolve.Route, file string, holds func(string) bool, heldBefore func(pathhistory.Event) bool) (Loss, bool) {
	after, _ := r.Doc.Now.Text(file)
	if blob := r.Doc.Now.IndexedBlob(file); blob != "" {
		if indexed := h.TextAt("", file, blob); indexed != after && holds(indexed) {
			return Loss{Before: indexed, After: after}, h.WasWritten(r, 0)
		}
	}
	edits := h.Events(file)
	for i, edit := range edits {
		if edit.Status == 'A' || edit.Step >= h.FileHistory(r.Doc).Created {
			break
		}
		if !resolve.IsManifest(file) && !h.WasWritten(r, edit.Step) { // which spares parsing the older versions
			break
		}
		if !heldBefore(edit) {
			continue
		}
		if i > 0 {
			after = h.TextBefore(edits[i-1])
		}
		return Loss{h.Commit(edit.Step), edit.Step, h.TextBefore(edit), after}, h.WasWritten(r, edit.Step)
	}
	return Loss{}, false
}

package evidence

import (
	"sort"

	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/check/resolve"
	"ctxjournal/internal/codename"
)

// NamesIn lists the functions, types and settings that some documents name.
func NamesIn(documents []*resolve.Document) (names []string) {
	for _, d := range documents {
		for _, m := range d.Names {
			names = append(names, m.Path)
		}
	}
	return names
}

// UsesOf says when and where the documents came to have each of some names.
func (h *History) UsesOf(names []string, documents []*resolve.Document) (uses []codename.Use) {
	const nearby = 300 // bytes on each side of a name
	isWanted := make(map[string]bool, len(names))
	for _, name := range names {
		isWanted[name] = true
	}
	for _, d := range documents {
		seen := map[string]bool{}
		for _, m := range d.Names {
			if isWanted[m.Path] && !seen[m.Path] {
				seen[m.Path] = true
				around := d.Content[max(m.Start-nearby, 0):min(m.End+nearby, len(d.Content))]
				uses = append(uses, codename.Use{Name: m.Path, Written: h.stepThatWrote(d, m), Folder: d.ScopeDir(), Around: around})
			}
		}
	}
	return uses
}

// stepThatWrote finds the step that brought a name into a document.
func (h *History) stepThatWrote(d *resolve.Document, m *mention.Mention) int {
	past := h.FileHistory(d)
	hasName := func(content string) bool { return codename.HasWord(content, m.Path) }
	lacked := func(i int) bool { return !h.HeldBefore(past.Edits[i], "word "+m.Path, hasName) }
	if i := sort.Search(len(past.Edits), lacked); i < len(past.Edits) {
		return past.Edits[i].Step
	}
	return past.Created
}

// HadName reports whether a document had a name just before a step.
func (h *History) HadName(d *resolve.Document, name string, step int) bool {
	return codename.HasWord(h.documentBefore(d, step), name)
}

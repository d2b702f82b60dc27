package files

import (
	"slices"
)

// Edit replaces the whole content of one file.
type Edit struct {
	Path           string
	Before, After  string
	Create, Delete bool

	// Interim, when set, is written before any other edit of the same batch, and After in
	// its turn. It holds both old and new text, so a crash in between hides neither.
	Interim string
}

// Reverse returns the edits that take these back.
func Reverse(edits []Edit) []Edit {
	var back []Edit
	for _, edit := range slices.Backward(edits) {
		back = append(back, Edit{Path: edit.Path, Before: edit.After, After: edit.Before, Create: edit.Delete, Delete: edit.Create, Interim: edit.Interim})
	}
	return back
}

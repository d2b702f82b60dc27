package report

import (
	"encoding/json"
	"io"
)

// WriteJSON prints {"findings": […]}, with the notes on what could not be checked if there are any.
func WriteJSON(w io.Writer, findings []Finding, notes []string) error {
	return EncodeJSON(w, struct {
		Findings []Finding `json:"findings"`
		Notes    []string  `json:"notes,omitempty"`
	}{append([]Finding{}, findings...), notes})
}

// EncodeJSON prints a document as indented JSON, with no escapes for HTML.
func EncodeJSON[Document any](w io.Writer, document Document) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(document)
}

package report

import (
	"fmt"
	"io"
	"strings"

	"ctxjournal/internal/text"
)

// Effect is what became of something that does not resolve.
type Effect string

// The effects.
const (
	Silent  Effect = "silent"
	Lowered Effect = "lowered" // to a warning, or to one that has no fix
)

// Explanation says why something that does not resolve is no finding, or only a warning. One about a whole file has no line.
type Explanation struct {
	File      string `json:"file"`
	Line      int    `json:"line,omitempty"`
	Column    int    `json:"column,omitempty"`
	Target    string `json:"target,omitempty"`
	Rule      Rule   `json:"rule,omitempty"`    // that proposed a finding, if one did
	Message   string `json:"message,omitempty"` // of that finding
	Effect    Effect `json:"effect"`
	Exception string `json:"exception"` // its id
	Why       string `json:"why"`
}

// Explained says what an exception did to a finding.
func (f Finding) Explained(effect Effect, exception, why string) Explanation {
	return Explanation{f.File, f.Line, f.Column, f.Target, f.Rule, f.Message, effect, exception, why}
}

// WriteExplanations prints each explanation on a line of its own.
func WriteExplanations(w io.Writer, explanations []Explanation) error {
	var out strings.Builder
	for _, e := range explanations {
		place, subject := e.File, "the whole file"
		if e.Line > 0 {
			place, subject = fmt.Sprintf("%s:%d:%d", e.File, e.Line, e.Column), text.Clip(e.Target, 2*contextWidth)
		}
		if e.Message != "" {
			subject = e.Message
		}
		fmt.Fprintf(&out, "%s: %s: %s [%s] %s\n", text.Clean(place), e.Effect, text.Clean(subject), e.Exception, e.Why)
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// WriteExplanationsJSON prints {"explanations": […]}, with the notes on what could not be checked if there are any.
func WriteExplanationsJSON(w io.Writer, explanations []Explanation, notes []string) error {
	return EncodeJSON(w, struct {
		Explanations []Explanation `json:"explanations"`
		Notes        []string      `json:"notes,omitempty"`
	}{append([]Explanation{}, explanations...), notes})
}

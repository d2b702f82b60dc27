package agenthook

import (
	"strings"

	"ctxjournal/internal/text"
)

// answerForm is a set of the places in an answer where a client looks for text.
type answerForm int

const (
	nestedAnswer answerForm = 1 << iota
	flatAnswer
	clineAnswer
)

// Answer is what a hook prints, as JSON. It has no field for a decision, so the user's own rules and prompts decide on each tool call.
type Answer struct {
	Nested *nestedText `json:"hookSpecificOutput,omitempty"`
	Flat   string      `json:"additionalContext,omitempty"`
	Cancel *bool       `json:"cancel,omitempty"` // Cline expects it, and it is always false
	Cline  string      `json:"contextModification,omitempty"`
}

type nestedText struct {
	Event string `json:"hookEventName"`
	Text  string `json:"additionalContext"`
}

// Answer returns the answer that gives the model some text.
func (c *Client) Answer(to Event, text string) (a Answer) {
	if c.answers&nestedAnswer != 0 {
		a.Nested = &nestedText{to.Name, text}
	}
	if c.answers&flatAnswer != 0 {
		a.Flat = text
	}
	if c.answers&clineAnswer != 0 {
		a.Cancel, a.Cline = new(bool), text
	}
	return a
}

// markupTag is the start of a tag that could end the client's own wrapping of a hook's text, or pass for a part of its prompt.
var markupTag = text.Pattern(`(?i)<(/|\||(?:system|user|assistant|human|developer|instructions|environment|hook|tool|function)(?:\b|_))`)

// AsText makes the project's words safe to put in a prompt: nothing in them is invisible, or reads as a client's markup.
func AsText(s string) string {
	s = text.Visible(s)
	if !strings.Contains(s, "<") {
		return s
	}
	return markupTag().ReplaceAllString(s, "&lt;$1")
}

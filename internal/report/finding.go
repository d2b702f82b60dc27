// Package report holds the one kind of finding that every check gives, and renders it for people, programs and GitHub.
package report

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"ctxjournal/internal/text"
)

// Severity says whether a finding fails a check.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// Finding is one problem in one file.
type Finding struct {
	Rule        Rule     `json:"rule"`
	Severity    Severity `json:"severity"`
	File        string   `json:"file"`
	Line        int      `json:"line"`   // from 1
	Column      int      `json:"column"` // from 1, in characters
	Target      string   `json:"target,omitempty"`
	Replacement string   `json:"replacement,omitempty"` // only when --fix would write it
	Candidates  []string `json:"candidates,omitempty"`  // where the target may be, when that is not certain
	Commit      string   `json:"commit,omitempty"`      // what broke it; empty if that is not committed, or unknown
	Message     string   `json:"message"`

	Exception string `json:"-"` // the id of the exception that made it milder or silenced it, if any

	// The line in three parts, around what is wrong. All are empty for a finding about a whole file.
	Before, Marked, After string `json:"-"`

	content string // of the file, if the finding was placed in it
}

// At places a finding on the bytes from start to end of its file's content. Of several lines it marks the first.
func (f Finding) At(content string, start, end int) Finding {
	first := strings.LastIndexByte(content[:start], '\n') + 1
	rest, _, _ := strings.Cut(content[start:], "\n")
	rest = strings.TrimSuffix(rest, "\r")
	length := min(end-start, len(rest))
	f.Before, f.Marked, f.After = strings.TrimPrefix(content[first:start], text.BOM), rest[:length], rest[length:]
	f.Line, f.Column = strings.Count(content[:first], "\n")+1, utf8.RuneCountInString(f.Before)+1
	f.content = content
	return f
}

// endColumn is one past the last marked character.
func (f Finding) endColumn() int { return max(f.Column, 1) + max(utf8.RuneCountInString(f.Marked), 1) }

// Sort orders findings by file and position.
func Sort(findings []Finding) {
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column), cmp.Compare(a.Rule, b.Rule))
	})
}

// Totals counts findings.
type Totals struct{ Errors, Warnings, Fixable int }

// Add counts one more of a severity.
func (t *Totals) Add(severity Severity) {
	if severity == Error {
		t.Errors++
	} else {
		t.Warnings++
	}
}

// Count adds findings up.
func Count(findings []Finding) Totals {
	var t Totals
	for _, f := range findings {
		t.Add(f.Severity)
		if f.Replacement != "" {
			t.Fixable++
		}
	}
	return t
}

// String gives "2 errors, 1 warning".
func (t Totals) String() string {
	return text.Count(t.Errors, "error", "errors") + ", " + text.Count(t.Warnings, "warning", "warnings")
}

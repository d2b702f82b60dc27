package eventlog

import (
	"strings"

	"ctxjournal/internal/dates"
)

// ReasonlessDays is how long a revert that gives no reason keeps its bullet.
const ReasonlessDays = 30

// WithLastDay is an entry's words as its bullet and its lines in the log show them. until may be "".
func WithLastDay(words, until string) string {
	if until == "" {
		return words
	}
	return words + " (until " + until + ")"
}

// WithoutLastDay undoes WithLastDay.
func WithoutLastDay(shown, until string) string {
	return strings.TrimSuffix(shown, WithLastDay("", until))
}

// LacksReason reports whether the text of a revert's entry says only what was undone.
func LacksReason(revertText string) bool {
	_, rest, _ := strings.Cut(revertText, " ")
	return rest == "an earlier change." || strings.HasPrefix(rest, `"`) && strings.HasSuffix(rest, `".`) && !strings.Contains(rest, `": `)
}

// LastListedDay is the last day on the page for a revert that gives no reason. For any other entry it is "".
func (e *Entry) LastListedDay() string {
	staysListed := e.Pinned || e.Until != "" || e.Kind != Revert
	if staysListed || !LacksReason(e.Text) {
		return ""
	}
	return dates.AddDays(e.Day, ReasonlessDays)
}

// IsOvertaken reports whether an event ended the entry on a last day that it no longer has,
// since another branch or an amend has pinned it or stated it again.
func (e *Entry) IsOvertaken(ev *Event) bool {
	switch {
	case ev.Cause != Expired:
		return false
	case ev.Verb == WasPruned:
		return ev.Day != dates.AddDays(e.LastListedDay(), 1)
	}
	return ev.Until != e.Until
}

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

// FirstUnlistedDay is when the entry leaves the page if it is a revert that gives no reason. It is "" for one that cannot leave so.
func (e *Entry) FirstUnlistedDay() string {
	if e.Kind != Revert || e.Pinned || e.Until != "" {
		return ""
	}
	return dates.AddDays(e.Day, ReasonlessDays+1)
}

// IsOvertaken reports whether an event ended the entry on a last day that it no longer has,
// since another branch or an amend has pinned it or stated it again.
func (e *Entry) IsOvertaken(ev *Event) bool {
	switch {
	case ev.Cause != Expired:
		return false
	case ev.Verb == WasPruned:
		return ev.Day != e.FirstUnlistedDay()
	}
	return ev.Until != e.Until
}

// IsPast reports whether the entry's last day is before today. It is retired by the next commit that writes the journal.
func (e *Entry) IsPast(today string) bool { return e.Until != "" && e.Until < today }

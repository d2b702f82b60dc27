package app

import (
	"cmp"

	"ctxjournal/internal/text"
	"ctxjournal/journal/eventlog"
)

// Verdict says how many entries are in doubt.
func (r *ReviewResult) Verdict() string {
	if len(r.Entries) == 0 {
		return "No entry is in doubt."
	}
	return text.Count(len(r.Entries), "entry is", "entries are") + " in doubt."
}

// shownOfEntry is the most characters of an entry that a review shows.
const shownOfEntry = 300

// Lines is the entry, its evidence and its commands, as people and agents read them.
func (e DoubtedEntry) Lines() []string {
	heading := e.ID + " " + cmp.Or(e.Date, "undated") + " " + text.Clip(e.Text, shownOfEntry)
	switch {
	case e.File != "":
		heading += " (" + e.File + ")"
	case e.Pinned:
		heading += " (pinned)"
	case e.State != eventlog.Live:
		heading += " (" + string(e.State) + ")"
	}
	lines := []string{heading}
	for _, d := range e.Doubts {
		lines = append(lines, "  "+d.Message)
	}
	return append(lines, "    outdated:   "+e.Retire, "    still true: "+e.Keep, "")
}

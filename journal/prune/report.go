package prune

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"ctxjournal/internal/text"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
)

// Outcome is what left the page to bring it under budget.
type Outcome struct {
	Moved  []Moved           // in the order that they left
	Pruned []*eventlog.Entry // those of them that are logged entries
	Folded int               // how many entries were folded, and stay on the page
	Over   bool              // the page is still over budget
}

// Moved is one unit that left a memory file, or that lies past its limit.
type Moved struct {
	ID     string // of a logged entry
	Line   int    // where it stood; 0 for an entry that this run captured
	Text   string // its heading, or its opening words
	To     string // the log or the archive
	Day    string
	Source AgeSource
	Reason Reason
}

// Why explains a unit's place in the order.
func (m Moved) Why() string {
	if m.Reason < Transcript {
		return m.Reason.String()
	}
	switch m.Source {
	case FromPosition:
		return m.Reason.String() + ", by its place in the file"
	case FromBlame:
		return m.Reason.String() + ", last changed " + m.Day
	case FromCommit:
		return m.Reason.String() + ", written " + m.Day + " whatever its date says"
	}
	return m.Reason.String() + ", dated " + m.Day
}

func (m Moved) String() string {
	name := m.ID
	if name == "" {
		name = "line " + strconv.Itoa(m.Line) + ":"
	}
	return name + " " + m.Text
}

func (p *pruner) describe(u unit) Moved {
	m := Moved{Line: u.Line(), To: p.Location.Archive(), Day: u.day(), Source: u.source, Reason: u.reason}
	if u.entry != nil {
		m.ID, m.Text, m.To = u.entry.ID, text.Clip(u.entry.Text, page.Excerpt), p.Location.Log
	} else {
		m.Text = u.Opening()
	}
	return m
}

// Lead says how many units went where, or is "" if none did.
func (o Outcome) Lead(memory string) string {
	var places []string
	for _, m := range o.Moved {
		if !slices.Contains(places, m.To) {
			places = append(places, m.To)
		}
	}
	if len(places) == 0 {
		return ""
	}
	return fmt.Sprintf("moved %s from %s to %s", text.Count(len(o.Moved), "entry", "entries"), memory, strings.Join(places, " and "))
}

// ReportFolding tells a person how many entries were folded. It is nil if none was.
func (o Outcome) ReportFolding(memory string) []string {
	if o.Folded == 0 {
		return nil
	}
	return []string{fmt.Sprintf("folded %s of %s by year, to save lines", text.Count(o.Folded, "older entry", "older entries"), memory)}
}

// Report tells a person what left, and whether that was enough.
func (o Outcome) Report(memory string) []string {
	lines := o.ReportFolding(memory)
	if lead := o.Lead(memory); lead != "" {
		lines = append(lines, Listing(lead+":", o.Moved, func(m Moved) string {
			if m.Reason >= PlainText {
				return m.String()
			}
			return m.String() + " (" + m.Why() + ")"
		}))
	}
	if o.Over {
		lines = append(lines, memory+" is over budget with pinned or undated text; run `ctxjournal prune`")
	}
	return lines
}

// MaxListed is the most entries of one kind that a report names.
const MaxListed = 10

// Listing is a lead and an indented line for each of the first few items, as one message.
func Listing[T any](lead string, items []T, describe func(T) string) string {
	lines := make([]string, len(items))
	for i, item := range items {
		lines[i] = describe(item)
	}
	return strings.Join(append([]string{lead}, text.Shortened(lines, MaxListed)...), "\n  ")
}

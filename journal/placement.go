package journal

import (
	"fmt"
	"strings"

	"ctxjournal/internal/text"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/statement"
)

// Placement counts where the entries that a transaction captured ended up.
type Placement struct {
	Page           int `json:"page"`
	NoReason       int `json:"noReason"`
	FilesGone      int `json:"filesGone"`
	Overtaken      int `json:"overtaken"`
	BeforeAdoption int `json:"beforeAdoption"`
	Other          int `json:"other"` // pruned to fit the budget, or never meant for the page
}

// placement is asked once the page has been pruned.
func (tx *Transaction) placement(captured []*eventlog.Entry) Placement {
	var p Placement
	for _, e := range captured {
		switch logOnly := tx.byEntry[e].logOnly; {
		case e.State == eventlog.Live:
			p.Page++
		case logOnly == statement.NoReason:
			p.NoReason++
		case logOnly == statement.FilesGone:
			p.FilesGone++
		case logOnly == statement.Overtaken:
			p.Overtaken++
		case logOnly == statement.BeforeAdoption:
			p.BeforeAdoption++
		default:
			p.Other++
		}
	}
	return p
}

// ReportPlacement says how many entries went where. It is nil if all went to a page.
func (r *Result) ReportPlacement() []string {
	p := r.Placement
	var parts []string
	add := func(count int, one, many string) {
		if count > 0 {
			parts = append(parts, text.Count(count, one, many))
		}
	}
	add(p.NoReason, "revert with no reason", "reverts with no reason")
	add(p.FilesGone, "revert whose files are gone", "reverts whose files are gone")
	add(p.Overtaken, "revert that later work seems to have overtaken", "reverts that later work seems to have overtaken")
	add(p.BeforeAdoption, "decision from before the journal began", "decisions from before the journal began")
	add(p.Other, "entry that was pruned or needs no bullet", "entries that were pruned or need no bullet")
	if len(parts) == 0 {
		return nil
	}
	logOnly := p.NoReason + p.FilesGone + p.Overtaken + p.BeforeAdoption + p.Other
	pages := r.ChangedPages()
	location, where := pages[0].Location, pages[0].Location.Memory
	if len(pages) > 1 {
		where = "the pages"
	}
	return []string{fmt.Sprintf("%d went to %s, and %d only to %s, for `ctxjournal recall`:\n  %s", p.Page, where, logOnly, location.Log, strings.Join(parts, "\n  "))}
}

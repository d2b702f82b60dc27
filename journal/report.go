package journal

import (
	"fmt"
	"slices"
	"strings"

	"ctxjournal/internal/text"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
	"ctxjournal/journal/prune"
)

// Report tells a person what a transaction did, a line each. where is a phrase such as " in 4be81c2", or "".
func (r *Result) Report(where string) []string {
	var lines []string
	usage := r.usage()
	switch {
	case len(r.Captured) > 0:
		lines = append(lines, "remembered "+countEntries(r.Captured)+where+" "+usage)
	case len(r.Edits) > 0:
		lines = append(lines, "updated the journal"+where+" "+usage)
	}
	for _, edit := range r.Edits {
		isRecord := slices.ContainsFunc(r.Captured, func(e *eventlog.Entry) bool { return e.Record == edit.Path })
		if edit.Create && isRecord && len(lines) <= prune.MaxListed {
			lines = append(lines, "wrote "+edit.Path)
		}
	}
	for _, f := range r.Foreign {
		lines = append(lines, f.report())
	}
	if len(r.Withdrawn) > 0 { // without their words, which may be a secret
		lines = append(lines, "withdrew "+countEntries(r.Withdrawn))
	}
	return slices.Concat(lines,
		listEntries("retired %s; `ctxjournal pin ID` keeps one:", slices.DeleteFunc(slices.Clone(r.Retired), isExpired)),
		r.ReportExpiry(),
		listEntries("brought back %s:", r.Restored),
		r.ReportPruning(), r.Unmatched, r.Notes)
}

// usage says how much of its budget each changed page takes, in the measure that is nearer its limit.
func (r *Result) usage() string {
	const shown = 3
	changed := r.ChangedPages()
	var parts []string
	for _, p := range changed[:min(shown, len(changed))] {
		used, limit, unit := p.Size.Lines, p.Location.MaxLines, "lines"
		if p.Size.Bytes*limit > used*p.Location.MaxBytes {
			used, limit, unit = p.Size.Bytes, p.Location.MaxBytes, "bytes"
		}
		parts = append(parts, fmt.Sprintf("%s: %d of %d %s", p.Location.Memory, used, limit, unit))
	}
	if len(changed) > shown {
		parts = append(parts, "and "+text.Count(len(changed)-shown, "more page", "more pages"))
	}
	return "(" + strings.Join(parts, "; ") + ")"
}

// ReportPruning tells a person what left each page, and whether that was enough.
func (r *Result) ReportPruning() (lines []string) {
	for _, p := range r.Pages {
		lines = append(lines, p.Report(p.Location.Memory)...)
	}
	return lines
}

// ReportExpiry tells a person what left the page because its time was over.
func (r *Result) ReportExpiry() []string {
	unlisted := fmt.Sprintf("took %%s off the page, since a revert with no reason stays %d days; `ctxjournal pin ID` keeps one:", eventlog.ReasonlessDays)
	return slices.Concat(listEntries("retired %s whose last day has passed; `ctxjournal pin ID` keeps one:", r.Expired()), listEntries(unlisted, r.Unlisted))
}

// report shows all that the entry puts into the project's files.
func (f Foreign) report() string {
	did := "stated"
	if f.Pinned {
		did = "pinned"
	}
	message := fmt.Sprintf("%s %s this; `ctxjournal forget %s` removes it:\n  %s", f.Author, did, f.ID, eventlog.WithLastDay(f.Text, f.Until))
	for line := range strings.Lines(text.Visible(f.Context)) {
		message += "\n  | " + strings.TrimRight(line, "\n")
	}
	return message
}

func countEntries(entries []*eventlog.Entry) string {
	return text.Count(len(entries), "entry", "entries")
}

// listEntries is one message: a lead with the count in place of its %s, and a line for each entry. For no entries it is nil.
func listEntries(lead string, entries []*eventlog.Entry) []string {
	if len(entries) == 0 {
		return nil
	}
	describe := func(e *eventlog.Entry) string { return e.ID + " " + text.Clip(e.Text, page.Excerpt) }
	return []string{prune.Listing(strings.Replace(lead, "%s", countEntries(entries), 1), entries, describe)}
}

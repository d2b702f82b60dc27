package journal

import (
	"fmt"
	"slices"
	"strings"

	"ctxjournal/internal/config"
	"ctxjournal/internal/text"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
)

// listed is the most entries of one kind that a report names.
const listed = 10

// Report tells a person what a run did, a line each. where is a phrase such as " in 4be81c2", or "".
func (r *Result) Report(cfg config.Config, where string) []string {
	var lines []string
	usage := fmt.Sprintf("(%s: %d of %d lines)", cfg.Memory, r.Size.Lines, cfg.MaxLines)
	if r.Size.Bytes*cfg.MaxLines > r.Size.Lines*cfg.MaxBytes {
		usage = fmt.Sprintf("(%s: %d of %d bytes)", cfg.Memory, r.Size.Bytes, cfg.MaxBytes)
	}
	switch {
	case len(r.Captured) > 0:
		lines = append(lines, "remembered "+entryCount(r.Captured)+where+" "+usage)
	case len(r.Edits) > 0:
		lines = append(lines, "updated the journal"+where+" "+usage)
	}
	for _, edit := range r.Edits {
		if edit.Create && slices.ContainsFunc(r.Captured, func(e *eventlog.Entry) bool { return e.Record == edit.Path }) && len(lines) <= listed {
			lines = append(lines, "wrote "+edit.Path)
		}
	}
	for _, f := range r.Foreign {
		lines = append(lines, f.report())
	}
	if len(r.Withdrawn) > 0 { // without their words, which may be a secret
		lines = append(lines, "withdrew "+entryCount(r.Withdrawn))
	}
	lines = append(lines, listing("retired %s; `ctxjournal pin ID` keeps one:", r.Retired)...)
	lines = append(lines, listing("brought back %s:", r.Restored)...)
	lines = append(lines, r.Pruning.Report(cfg)...)
	return slices.Concat(lines, r.Unmatched, r.Notes)
}

// report shows all that the entry puts into the project's files.
func (f Foreign) report() string {
	did := "stated"
	if f.Pinned {
		did = "pinned"
	}
	message := fmt.Sprintf("%s %s this; `ctxjournal forget %s` removes it:\n  %s", f.Author, did, f.ID, f.Text)
	for line := range strings.Lines(text.Visible(f.Context)) {
		message += "\n  | " + strings.TrimRight(line, "\n")
	}
	return message
}

func entryCount(entries []*eventlog.Entry) string {
	return text.Count(len(entries), "entry", "entries")
}

// listing is a lead, with the count in place of its %s, and a line for each entry, as one message.
func listing(lead string, entries []*eventlog.Entry) []string {
	if len(entries) == 0 {
		return nil
	}
	lines := []string{strings.Replace(lead, "%s", entryCount(entries), 1)}
	for _, e := range entries[:min(listed, len(entries))] {
		lines = append(lines, "  "+e.ID+" "+text.Clip(e.Text, page.Excerpt))
	}
	if len(entries) > listed {
		lines = append(lines, fmt.Sprintf("  and %d more", len(entries)-listed))
	}
	return []string{strings.Join(lines, "\n")}
}

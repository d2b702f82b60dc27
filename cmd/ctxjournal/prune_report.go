package main

import (
	"fmt"
	"strings"

	"ctxjournal/journal"
	"ctxjournal/journal/page"
)

// pastListed is the most units that --check names in text; a file far over budget has hundreds.
const pastListed = 20

type pruneJSON struct {
	File     string     `json:"file"`
	Lines    int        `json:"lines"`
	Bytes    int        `json:"bytes"`
	MaxLines int        `json:"maxLines"`
	MaxBytes int        `json:"maxBytes"`
	Over     bool       `json:"over"`
	Moved    []unitJSON `json:"moved"`
	Past     []unitJSON `json:"past"`
}

type unitJSON struct {
	ID     string `json:"id,omitempty"`
	Line   int    `json:"line"`
	Text   string `json:"text"`
	Date   string `json:"date,omitempty"`
	Reason string `json:"reason,omitempty"`
	To     string `json:"to,omitempty"`
}

func (r *pruneRun) asJSON(size page.Size, moved, past []journal.Moved) pruneJSON {
	report := pruneJSON{r.file, size.Lines, size.Bytes, r.limit.Lines, r.limit.Bytes, !size.Fits(r.limit), []unitJSON{}, []unitJSON{}}
	for _, m := range moved {
		report.Moved = append(report.Moved, unitJSON{m.ID, m.Line, m.Text, m.Day, m.Why(), m.To})
	}
	for _, m := range past {
		report.Past = append(report.Past, unitJSON{Line: m.Line, Text: m.Text})
	}
	return report
}

func (r *pruneRun) usage(size page.Size) string {
	return fmt.Sprintf("%d of %d lines, %d of %d bytes", size.Lines, r.limit.Lines, size.Bytes, r.limit.Bytes)
}

func (r *pruneRun) reportOverflow(o journal.Overflow) (err error) {
	switch {
	case r.format == "json":
		err = printJSON(r.stdout, r.asJSON(o.Size, nil, o.Units))
	case o.Line == 0:
		r.tell(false, fmt.Sprintf("%s is within budget: %s", r.file, r.usage(o.Size)))
	default:
		report := fmt.Sprintf("%s is over budget: %s. Past the limit, from line %d on:", r.file, r.usage(o.Size), o.Line)
		for _, m := range o.Units[:min(pastListed, len(o.Units))] {
			report += "\n  " + m.String()
		}
		if len(o.Units) > pastListed {
			report += fmt.Sprintf("\n  and %d more, down to %s", len(o.Units)-pastListed, o.Units[len(o.Units)-1])
		}
		r.tell(false, report+"\nfix: run the same command without --check")
	}
	if err == nil && o.Line > 0 {
		return errFindings
	}
	return err
}

func (r *pruneRun) reportPruning(result *journal.Result) (err error) {
	switch {
	case r.format == "json":
		err = printJSON(r.stdout, r.asJSON(result.Size, result.Moved, nil))
	case len(result.Moved) > 0:
		var report strings.Builder
		fmt.Fprintf(&report, "%s, leaving %s:", result.Lead(r.file), r.usage(result.Size))
		for _, m := range result.Moved {
			fmt.Fprintf(&report, "\n  %s (%s)", m, m.Why())
		}
		r.tell(r.dryRun, report.String())
	case !result.Over && len(result.Edits) > 0:
		r.tell(r.dryRun, fmt.Sprintf("brought %s up to date; it is within budget: %s", r.file, r.usage(result.Size)))
	case !result.Over:
		r.tell(r.dryRun, fmt.Sprintf("%s is within budget: %s", r.file, r.usage(result.Size)))
	}
	if r.dryRun && len(result.Edits) > 0 {
		r.say("this was a dry run; nothing was written")
	}
	if err == nil && result.Over {
		r.say("%s is over budget with protected text alone (%s): pinned entries and the text above the first section never leave; shorten them, or raise the budget",
			r.file, r.usage(result.Size))
		return errFindings
	}
	return err
}

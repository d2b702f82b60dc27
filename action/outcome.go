package action

import (
	"fmt"

	"ctxjournal/action/github"
	"ctxjournal/internal/check"
	"ctxjournal/internal/config"
	"ctxjournal/internal/git"
	"ctxjournal/internal/report"
	"ctxjournal/journal"
	"ctxjournal/journal/eventlog"
)

// outcome is what a run found and did.
type outcome struct {
	config   config.Config
	isReview bool // nothing was written, and a broken route fails the run

	journal    *journal.Result
	routes     check.Result
	repaired   int // how many of the findings were put right in the commit
	waiting    waiting
	fileNotes  []string // what is remembered about the files that the change touches
	warnings   []string
	isOutdated bool // GitHub has ended every version of the API that this program can ask for

	commit   string // the one that was pushed
	proposed bool   // the entries went to the journal branch
	pull     *github.Pull
}

// waiting is the entries that have been on the journal branch for days.
type waiting struct {
	entries []*eventlog.Entry
	link    string
}

func (o *outcome) broken() int { return report.Count(o.routes.Findings).Errors }

func (o *outcome) warn(format string, args ...any) {
	o.warnings = append(o.warnings, fmt.Sprintf(format, args...))
}

// counts is the body of the journal's commit. It quotes nobody, since their words could read as trailers or close issues.
func (o *outcome) counts() string {
	return fmt.Sprintf("%s captured, %d retired, %d pruned; %s repaired.",
		entryCount(len(o.journal.Captured)), len(o.journal.Retired), len(o.journal.Pruned), routeCount(o.repaired))
}

// journalLines says what happened to the journal, or what will.
func (o *outcome) journalLines() []string {
	switch {
	case o.isReview:
		return append([]string{fmt.Sprintf("This change adds %s, retires %d, and breaks %s.",
			entryCount(len(o.journal.Captured)), len(o.journal.Retired), routeCount(o.broken()))}, o.journal.Notes...)
	case o.commit == "":
		return append([]string{"Nothing new for the journal."}, o.journal.Notes...)
	case o.pull != nil:
		return o.journal.Report(" in " + o.pull.URL)
	}
	return o.journal.Report(" in " + git.Short(o.commit))
}

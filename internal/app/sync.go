package app

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"ctxjournal/hooks/pending"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/trailer"
	"ctxjournal/journal"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/statement"
)

// SyncOptions says which commits to read. With neither All nor Since, they are those since the journal began.
type SyncOptions struct {
	All    bool
	Since  string // a revision, which is left out, or a date
	DryRun bool
	// Progress, if set, gets lines for the user while history is being read.
	Progress func(line string)
}

// SyncResult is what a sync changed.
type SyncResult struct {
	Entries []Entry           `json:"entries"`         // all that the commits state, captured now or earlier
	Placed  journal.Placement `json:"placed,omitzero"` // where those that were captured now went

	Edits      []files.Edit `json:"-"`
	Done       []string     `json:"-"` // what changed, a line each
	Notes      []string     `json:"-"` // warnings and advice
	OverBudget bool         `json:"-"`
}

// Sync captures in the work tree what history holds and the journal lacks, and takes in the waiting lessons.
func (w *Workspace) Sync(o SyncOptions) (*SyncResult, error) {
	if err := w.lockUnless(o.DryRun); err != nil {
		return nil, err
	}
	if err := w.checkJournalFiles(); err != nil {
		return nil, err
	}
	lessons := w.WaitingLessons()
	changed, err := Capture(w.tree, w.Config, w.Repo, w.env.Now(), lessons, func(tx *journal.Transaction) (*statement.History, error) { return w.historyToSync(tx, o) })
	if err != nil {
		return nil, err
	}
	changed.Edits = append(changed.Edits, w.removalsFromWorkTree(lessons)...)
	result := &SyncResult{
		Entries: statedEntries(changed.Journal.Rows(changed.History)), Placed: changed.Placement, Edits: changed.Edits,
		Notes: slices.Concat(changed.Unmatched, changed.Notes), OverBudget: changed.Over,
	}
	changed.Unmatched, changed.Notes = nil, nil
	result.Done = append(changed.Report(""), changed.ReportPlacement()...)
	return result, w.writeWithLessons(o.DryRun, changed.Edits, nil, lessons)
}

// historyToSync reads the commits, and applies what the hooks have deferred, which comes before them.
func (w *Workspace) historyToSync(tx *journal.Transaction, o SyncOptions) (*statement.History, error) {
	if !tx.Journal().Exists() && o.isSinceAdoption() {
		return nil, fmt.Errorf("there is no %s yet; run `ctxjournal init`, or `ctxjournal sync --all` to read all of history", w.Config.Log)
	}
	tx.ExpireBy(w.today())
	commits, err := w.commitsToSync(o)
	if err != nil {
		return nil, err
	}
	history, err := statement.Read(w.Repo, w.Config, commits)
	if err != nil {
		return nil, err
	}
	history.Sieve = statement.NewSieve(history, o.commitRange(), w.today())
	if history.User, err = w.Repo.User(); err != nil {
		return nil, err
	}
	_, err = pending.In(w.Repo).ApplyDeferred(tx)
	return history, err
}

func (o SyncOptions) isSinceAdoption() bool { return !o.All && o.Since == "" }

func (o SyncOptions) commitRange() statement.Range {
	return statement.Range{All: o.All, Since: o.Since}
}

func (o SyncOptions) say(line string) {
	if o.Progress != nil {
		o.Progress(line)
	}
}

func statedEntries(rows []journal.Row) []Entry {
	entries := make([]Entry, len(rows))
	for i, row := range rows {
		entry := newEntry(row.Entry)
		entry.Commit, entry.Date = row.Commit.ID, eventlog.Day(row.Commit.When)
		for _, undone := range row.Reverts {
			entry.Reverts = append(entry.Reverts, undone.ID)
		}
		entries[i] = entry
	}
	return entries
}

// commitsToSync lists the commits, and shows progress once that has taken a while.
func (w *Workspace) commitsToSync(o SyncOptions) ([]*git.Commit, error) {
	const (
		batch    = 16
		step     = 10_000
		interval = 500 * time.Millisecond
	)
	selection, err := statement.Select(w.Repo, w.Config.Location, "HEAD", o.commitRange())
	if err != nil || selection.Args == nil {
		return nil, err
	}
	if selection.Cut {
		o.say("this shallow clone hides some of the commits to read; `git fetch --unshallow` brings them")
	}
	var commits, likely []*git.Commit
	shown := w.env.Now()
	err = w.Repo.EachCommit(func(c *git.Commit) bool {
		// Entries since adoption are mostly logged already, and need no diff.
		if !o.isSinceAdoption() && (strings.HasPrefix(c.Message, `Revert "`) || trailer.Mentions(c.Message, w.Config.Trailers)) {
			likely = append(likely, c)
		}
		if len(likely) == batch { // git compares these while it lists the rest
			w.Repo.ReadAhead(likely)
			likely = nil
		}
		commits = append(commits, c)
		if len(commits)%step == 0 && w.env.Now().Sub(shown) > interval {
			o.say(fmt.Sprintf("read %d commits…", len(commits)))
			shown = w.env.Now()
		}
		return true
	}, selection.Args...)
	w.Repo.ReadAhead(likely)
	return git.ParentsLast(commits), err
}

package app

import (
	"time"

	"ctxjournal/hooks/pending"
	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/journal"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/prune"
	"ctxjournal/journal/statement"
	"ctxjournal/journal/waiting"
)

// Captured is a history, and what capturing it changes.
type Captured struct {
	*journal.Result
	History *statement.History
	Journal *journal.Journal // with those changes
}

// Capture applies a history and waiting lessons to the journal of a snapshot, prunes the page, and writes nothing.
// read gets the transaction before anything is captured. If it returns no history, the journal stays as it is.
func Capture(from files.Snapshot, cfg config.Config, repo *git.Repo, now time.Time, lessons []waiting.Lesson, read func(*journal.Transaction) (*statement.History, error)) (*Captured, error) {
	tx, err := journal.Begin(from, cfg, repo)
	if err != nil {
		return nil, err
	}
	captured := &Captured{Result: &journal.Result{}, Journal: tx.Journal()}
	captured.History, err = read(tx)
	if err != nil || captured.History == nil {
		return captured, err
	}
	err = tx.RememberAround(lessons, func() error {
		_, err := tx.Capture(captured.History)
		return err
	})
	if err != nil {
		return nil, err
	}
	captured.Result, err = tx.Finish(eventlog.Day(now), prune.Job.Dated)
	return captured, err
}

// Uncaptured counts the commits whose entries the journal of a snapshot lacks, and that the hooks have not deferred.
// commits are newest first. The one named apartFrom, if any, is read but not counted.
func (w *Workspace) Uncaptured(from files.Snapshot, commits []*git.Commit, apartFrom string) (int, error) {
	tx, err := journal.Begin(from, w.Config, w.Repo)
	if err != nil || !tx.Journal().Exists() {
		return 0, err
	}
	if _, err := pending.In(w.Repo).ApplyDeferred(tx); err != nil {
		return 0, err
	}
	history, err := statement.Read(w.Repo, w.Config, commits)
	if err != nil {
		return 0, err
	}
	history.Without(apartFrom)
	return tx.Capture(history)
}

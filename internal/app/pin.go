package app

import (
	"fmt"
	"slices"

	"ctxjournal/internal/files"
	"ctxjournal/internal/text"
	"ctxjournal/journal"
	"ctxjournal/journal/page"
	"ctxjournal/journal/prune"
)

// EntryOptions names the entries to pin or forget.
type EntryOptions struct {
	IDs    []string
	DryRun bool
}

// EntryResult is what pinning or forgetting changed.
type EntryResult struct {
	Edits      []files.Edit
	Done       []string // a line for each entry, then what else the user should know
	OverBudget bool
}

// Pin keeps entries on the front page for good, and prunes others to make room.
func (w *Workspace) Pin(o EntryOptions) (*EntryResult, error) {
	pin := func(tx *journal.Transaction, id string) (string, error) {
		was, err := tx.Pin(id, w.today())
		if was.Pinned {
			return was.ID + " is pinned already", err
		}
		return "pinned " + was.ID + " " + text.Clip(was.Text, page.Excerpt), err
	}
	return w.changeEntries(o, pin, w.pinWaiting, prune.Job.Dated)
}

// entryChange does something to one entry, and returns a line that says so.
type entryChange func(tx *journal.Transaction, id string) (string, error)

// changeEntries makes a change to all of the entries, or to none.
func (w *Workspace) changeEntries(o EntryOptions, change entryChange, ifWaiting waitingEntryChange, pruning journal.Pruning) (*EntryResult, error) {
	waits, err := w.changeWaiting(o.IDs, ifWaiting)
	if err != nil {
		return nil, err
	}
	result := &EntryResult{}
	o.IDs = waits.rest
	if len(o.IDs) > 0 {
		if result, err = w.changeWritten(o, change, pruning); err != nil {
			return nil, err
		}
	}
	result.Edits, result.Done = append(result.Edits, w.waitingEdits(waits)...), append(waits.done, result.Done...)
	if !o.DryRun {
		if err := w.backup().Drop(waits.removed); err != nil { // the lesson would come back from its copy
			return nil, fmt.Errorf("%w; nothing is changed, so run this again with permission to write in the git directory", err)
		}
	}
	return result, w.writeWithLessons(o.DryRun, result.Edits, waits.added, nil)
}

// changeWritten plans the change to entries that the journal's files hold.
func (w *Workspace) changeWritten(o EntryOptions, change entryChange, pruning journal.Pruning) (*EntryResult, error) {
	if err := w.lockUnless(o.DryRun); err != nil {
		return nil, err
	}
	tx, err := w.begin()
	if err != nil {
		return nil, err
	}
	lines := make([]string, len(o.IDs))
	for i, id := range o.IDs {
		if lines[i], err = change(tx, id); err != nil {
			return nil, err
		}
	}
	changed, err := tx.Finish(w.today(), pruning)
	if err != nil {
		return nil, err
	}
	lines = slices.Concat(lines, changed.ReportPruning(), changed.Notes)
	return &EntryResult{Edits: changed.Edits, Done: lines, OverBudget: changed.Over}, nil
}

package journal

import (
	"slices"

	"ctxjournal/internal/files"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
	"ctxjournal/journal/prune"
)

// Pruning is how a transaction ends: prune.Job.Dated, prune.Job.All or prune.Job.Nothing.
type Pruning func(prune.Job) (prune.Outcome, error)

// Finish brings the records and the page in line with the log, prunes the page, and returns the edits.
// today dates what is pruned. The transaction takes no more changes afterwards.
func (tx *Transaction) Finish(today string, pruning Pruning) (*Result, error) {
	tx.dropOvertaken()
	tx.correctDeletions()
	tx.expire()
	result := tx.describeChanges()
	tx.noteOrphanRecords()
	tx.noteResemblances(result.Captured)
	for _, step := range []func() error{tx.markChangedRecords, tx.dropForgotten, tx.updateIndexes} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	tx.renewLastDays()
	tx.addBullets()
	withNewBullets := tx.now.page.String()
	owners := tx.tidyPage()
	tx.log.Scrub()

	var err error
	result.Outcome, err = pruning(prune.Job{
		Location: tx.cfg.Location, Page: tx.now.page, Owners: owners, Log: tx.log, Draft: tx.draft, Repo: tx.now.repo, Today: today,
		SummaryMayBeStale: tx.afterMerge || slices.ContainsFunc(tx.changes, (*change).touchesSummary),
	})
	if err != nil {
		return nil, err
	}
	for _, e := range result.Captured {
		if foreign := tx.byEntry[e].foreign; foreign != nil && e.State == eventlog.Live {
			result.Foreign = append(result.Foreign, *foreign)
		}
	}
	result.Placement = tx.placement(result.Captured)
	final := tx.now.page.String()
	result.Size, result.Notes = page.SizeOf(final), tx.notes
	result.Edits, err = tx.edits(withNewBullets, final)
	return result, err
}

// edits puts the writes in an order that survives a kill. A new bullet reaches the page before the log names it, so that it
// never reads as deleted by hand. And the log says why a bullet leaves before it does.
func (tx *Transaction) edits(withNewBullets, final string) ([]files.Edit, error) {
	if logText := tx.log.String(); logText != tx.now.logText {
		if err := tx.draft.Write(tx.cfg.Log, logText); err != nil {
			return nil, err
		}
	}
	if final != tx.now.pageText {
		if err := tx.draft.Write(tx.cfg.Memory, final); err != nil {
			return nil, err
		}
	}
	edits := tx.draft.Edits()
	for i := range edits {
		if edits[i].Path == tx.cfg.Memory && withNewBullets != tx.now.pageText {
			edits[i].Interim = withNewBullets
		}
	}
	return edits, nil
}

// describeChanges sorts the changed entries by what a person should hear of them.
func (tx *Transaction) describeChanges() *Result {
	result := &Result{Unmatched: tx.unmatched}
	for _, c := range tx.changes {
		e := c.entry
		getsBullet := c.needsBullet && !tx.now.hadBullet(e)
		switch {
		case c.lostText() && e.State != eventlog.Forgotten:
			result.Withdrawn = append(result.Withdrawn, &c.before)
		case c.wasRetired() && !e.BulletDeleted:
			result.Retired = append(result.Retired, e)
		case e.State == eventlog.Retired || e.Text == "":
		case e.Unlisted && c.before.State == eventlog.Live:
			result.Unlisted = append(result.Unlisted, e)
		case c.stated && (c.readsOtherwise() || getsBullet):
			result.Captured = append(result.Captured, e)
		case c.cameBack():
			result.Restored = append(result.Restored, e)
		}
	}
	return result
}

func (c *change) lostText() bool { return c.entry.Text == "" && c.before.Text != "" }

func (c *change) wasRetired() bool {
	return c.entry.State == eventlog.Retired && c.before.State != eventlog.Retired
}

// readsOtherwise reports whether the entry's words, last day, state or place have changed.
func (c *change) readsOtherwise() bool {
	moved := c.before.Day != c.entry.Day || c.before.Pinned != c.entry.Pinned
	return moved || c.before.Text != c.entry.Text || c.before.Until != c.entry.Until || c.before.State != c.entry.State
}

// cameBack reports whether the entry is live again. Where git's revert had taken its retirement out, only its last event tells.
func (c *change) cameBack() bool {
	wasRetired := c.before.State == eventlog.Retired || c.putBack && c.entry.LastEvent().Verb == eventlog.WasRestored
	return c.entry.State == eventlog.Live && wasRetired
}

func (c *change) touchesSummary() bool { return c.entry.IsSummarized() || c.before.IsSummarized() }

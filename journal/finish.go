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

// Finish brings the records and the pages in line with the log, prunes the pages, and returns the edits.
// today dates what is pruned. The transaction takes no more changes afterwards.
func (tx *Transaction) Finish(today string, pruning Pruning) (*Result, error) {
	tx.dropOvertaken()
	tx.correctDeletions()
	tx.expire()
	duplicates := tx.log.Duplicates()
	for _, ev := range duplicates {
		tx.toTidy[ev.Page] = true
	}
	for _, step := range []func() error{tx.followNeededPages, tx.gatherLateEntries} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	result := tx.describeChanges()
	tx.noteOrphanRecords()
	tx.noteResemblances(result.Captured)
	for _, step := range []func() error{tx.markChangedRecords, tx.dropForgotten, tx.updateIndexes} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	pages, err := tx.pagesToWrite()
	if err != nil {
		return nil, err
	}
	owners, interim := map[*pageFile]page.Owners{}, map[string]string{}
	for _, f := range pages {
		owners[f], interim[f.location.Memory] = pageWriter{tx, f}.write()
	}
	for _, ev := range duplicates { // only now, since they told the pages which bullets to drop
		tx.log.Drop(ev)
	}
	tx.log.Scrub()
	for _, f := range pages {
		outcome, err := pruning(tx.pruneJob(f, owners[f], today))
		if err != nil {
			return nil, err
		}
		final := f.page.String()
		result.addPage(PageResult{Location: f.location, Outcome: outcome, Size: page.SizeOf(final), text: final, IsChanged: final != f.text})
	}
	for _, e := range result.Captured {
		if foreign := tx.byEntry[e].foreign; foreign != nil && e.State == eventlog.Live {
			result.Foreign = append(result.Foreign, *foreign)
		}
	}
	result.Placement, result.Notes = tx.placement(result.Captured), tx.notes
	result.Edits, err = tx.edits(result.Pages, interim)
	return result, err
}

// pagesToWrite lists the top page, and those of the others that the transaction is about.
// One that cannot be written is an error only if it has to change.
func (tx *Transaction) pagesToWrite() ([]*pageFile, error) {
	var pages []*pageFile
	for _, f := range tx.now.readPages() {
		isEdited := f.isRead() && f != tx.now.top && f.page.String() != f.text
		mustChange := f == tx.now.top || isEdited || tx.changesEntriesOn(f.id)
		switch err := f.whyUnwritable(); {
		case !mustChange && !tx.everyPage && !tx.toTidy[f.id]:
		case err == nil:
			pages = append(pages, f)
		case mustChange:
			return nil, err
		case !f.onlyInGit:
			tx.note("warning: %v", err)
		}
	}
	return pages, nil
}

func (tx *Transaction) pruneJob(f *pageFile, owners page.Owners, today string) prune.Job {
	return prune.Job{
		Location: f.location, Page: f.page, Owners: owners, Log: tx.log, Draft: tx.draft, Repo: tx.now.repo, Today: today,
		SummaryMayBeStale: tx.afterMerge || slices.ContainsFunc(tx.changes, (*change).touchesSummary),
		SummaryIsDue:      tx.pagesChanged,
	}
}

// edits puts the writes in an order that survives a kill. A new bullet reaches its page before the log names it, so that it
// never reads as deleted by hand. And the log says why a bullet leaves before it does. interim has each page with its new bullets, by path.
func (tx *Transaction) edits(pages []PageResult, interim map[string]string) ([]files.Edit, error) {
	if logText := tx.log.String(); logText != tx.now.logText {
		if err := tx.draft.Write(tx.cfg.Log, logText); err != nil {
			return nil, err
		}
	}
	for _, p := range pages {
		if !p.IsChanged {
			continue
		}
		if err := tx.draft.Write(p.Location.Memory, p.text); err != nil {
			return nil, err
		}
	}
	edits := tx.draft.Edits()
	for i := range edits {
		edits[i].Interim = interim[edits[i].Path]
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
		case c.stated && (c.hasChanged() || getsBullet):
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

// hasChanged reports whether the entry's words, last day, state or place have changed.
func (c *change) hasChanged() bool {
	moved := c.before.Day != c.entry.Day || c.before.Pinned != c.entry.Pinned || c.before.Place != c.entry.Place
	reworded := c.before.Text != c.entry.Text || c.before.Until != c.entry.Until
	return moved || reworded || c.before.State != c.entry.State
}

// cameBack reports whether the entry is live again. Where git's revert had taken its retirement out, only its last event tells.
func (c *change) cameBack() bool {
	wasRetired := c.before.State == eventlog.Retired || c.putBack && c.entry.LastEvent().Verb == eventlog.WasRestored
	return c.entry.State == eventlog.Live && wasRetired
}

func (c *change) touchesSummary() bool { return c.entry.IsSummarized() || c.before.IsSummarized() }

package journal

import (
	"ctxjournal/internal/files"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
)

// Result is what a run changed.
type Result struct {
	Edits []files.Edit

	Captured  []*eventlog.Entry // stated anew
	Foreign   []Foreign         // those of them that are on the page, and that another author wrote
	Retired   []*eventlog.Entry
	Restored  []*eventlog.Entry // brought back, by reverting a revert or by an amend
	Withdrawn []*eventlog.Entry // taken back by an amend, as they were

	Pruning
	Size  page.Size // of the memory file
	Notes []string  // what a person should know, a line each

	Unmatched []string // a line for each Memory-Replaces that retired nothing
}

// Foreign is an entry from another author's message. It was in no diff that anyone reviewed.
type Foreign struct {
	*eventlog.Entry
	Author  string
	Context string // of a decision's record
}

// Finish brings the page and the records in line with the log, prunes the page to its budget,
// and returns the edits. today dates the prune events.
func (j *Journal) Finish(today string) (*Result, error) {
	return j.finish(func(result *Result, owners page.Owners) (err error) {
		result.Pruning, err = j.fitBudget(today, owners)
		return err
	})
}

// FinishUnpruned is Finish for a change that adds nothing to the page, and so is no reason to prune it.
func (j *Journal) FinishUnpruned() (*Result, error) {
	return j.finish(func(_ *Result, owners page.Owners) error { return j.refreshSummary(owners) })
}

func (j *Journal) finish(prune func(*Result, page.Owners) error) (*Result, error) {
	result := &Result{Unmatched: j.unmatched}
	j.classify(result)
	j.noteOrphanRecords()
	if err := j.markRecords(); err != nil {
		return nil, err
	}
	if err := j.dropForgotten(); err != nil {
		return nil, err
	}
	if err := j.updateIndexes(); err != nil {
		return nil, err
	}
	j.addBullets()
	interim := j.page.String()
	owners := j.reconcilePage()
	j.respell(owners)
	j.log.Scrub()
	if err := prune(result, owners); err != nil {
		return nil, err
	}
	for _, e := range result.Captured {
		if foreign, is := j.foreign[e]; is && e.State == eventlog.Live {
			result.Foreign = append(result.Foreign, foreign)
		}
	}
	// The log goes first, so that no bullet leaves the page before the log says why.
	if logText := j.log.String(); logText != j.log.Original {
		if err := j.draft.Write(j.cfg.Log, logText); err != nil {
			return nil, err
		}
	}
	final := j.page.String()
	if final != j.pageText {
		if err := j.draft.Write(j.cfg.Memory, final); err != nil {
			return nil, err
		}
	}
	result.Edits, result.Size, result.Notes = j.draft.Edits(), page.SizeOf(final), j.notes
	// And a new bullet goes before the log, so that it never reads as deleted by hand.
	for i := range result.Edits {
		if result.Edits[i].Path == j.cfg.Memory && interim != j.pageText {
			result.Edits[i].Interim = interim
		}
	}
	return result, nil
}

func (j *Journal) classify(result *Result) {
	for _, e := range j.changed {
		switch was := j.before[e]; {
		case e.Text == "" && was.Text != "" && e.State != eventlog.Forgotten:
			result.Withdrawn = append(result.Withdrawn, was)
		case e.State == eventlog.Retired && was.State != eventlog.Retired && !e.BulletDeleted:
			result.Retired = append(result.Retired, e)
		case e.State == eventlog.Retired || e.Text == "":
		case j.stated[e] && (was.Text != e.Text || was.State != e.State || was.Day != e.Day || was.Pinned != e.Pinned || !j.onPage[page.KeyFor(e)] && j.raised[e]):
			result.Captured = append(result.Captured, e)
		case e.State == eventlog.Live && (was.State == eventlog.Retired || j.putBack[e] && e.Events[len(e.Events)-1].Verb == eventlog.WasRestored):
			result.Restored = append(result.Restored, e)
		}
	}
}

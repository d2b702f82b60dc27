package journal

import (
	"slices"

	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
	"ctxjournal/journal/prune"
)

// Result is what a transaction changed.
type Result struct {
	Edits []files.Edit

	Captured  []*eventlog.Entry // stated anew
	Foreign   []Foreign         // those of them that are on the page, and that another author wrote
	Retired   []*eventlog.Entry
	Unlisted  []*eventlog.Entry // reverts that gave no reason, and have had their time on the page
	Restored  []*eventlog.Entry // brought back, by reverting a revert or by an amend
	Withdrawn []*eventlog.Entry // taken back by an amend, as they were

	Placement Placement // of the captured entries

	Pages []PageResult // the top page, and each other that the transaction was about

	Pruned []*eventlog.Entry // from any of them
	Over   bool              // one of them is still over budget

	Unmatched []string // a line for each Memory-Replaces that retired nothing
	Notes     []string // what else a person should know, a line each
}

// PageResult is what left one page, and how large that is now.
type PageResult struct {
	Location config.Location
	prune.Outcome
	Size      page.Size
	IsChanged bool

	text string
}

func (r *Result) addPage(p PageResult) {
	r.Pages, r.Pruned, r.Over = append(r.Pages, p), append(r.Pruned, p.Pruned...), r.Over || p.Over
}

// ChangedPages lists the pages that have changed, or else the top one.
func (r *Result) ChangedPages() []PageResult {
	changed := slices.DeleteFunc(slices.Clone(r.Pages), func(p PageResult) bool { return !p.IsChanged })
	if len(changed) == 0 {
		return r.Pages[:min(1, len(r.Pages))]
	}
	return changed
}

// Foreign is an entry from another author's message. It was in no diff that anyone reviewed.
type Foreign struct {
	*eventlog.Entry
	Author  string
	Context string // of a decision's record
}

// Expired lists the entries that were retired because their last day has passed.
func (r *Result) Expired() []*eventlog.Entry {
	return slices.DeleteFunc(slices.Clone(r.Retired), func(e *eventlog.Entry) bool { return !isExpired(e) })
}

func isExpired(e *eventlog.Entry) bool { return e.Cause == eventlog.Expired }

package app

import (
	"slices"

	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/review"
)

// DoubtStatus counts the entries in doubt. They are no problem, since each may still be true.
type DoubtStatus struct {
	Entries int  `json:"entries"`
	Partial bool `json:"partial,omitempty"` // only recent history or entries were read, so a review may find more
}

// statusEntries is how many of the latest entries status reviews, besides those on the page.
const statusEntries = 500

func (w *Workspace) surveyDoubts(r *StatusResult) ([]Problem, error) {
	j, err := w.journal()
	if err != nil {
		return nil, nil //nolint:nilerr // surveyEntries reports it
	}
	entries, _ := review.Entries(j) // surveyDecisions reports records that cannot be read
	older := entries[:max(0, len(entries)-statusEntries)]
	onPage := slices.DeleteFunc(slices.Clone(older), func(e *eventlog.Entry) bool { return e.State != eventlog.Live })
	found, err := review.Find(j, append(onPage, entries[len(older):]...), review.Options{Depth: quickDepth})
	if err == nil {
		r.Doubts = &DoubtStatus{Entries: len(found.Doubts), Partial: found.Partial || len(onPage) < len(older)}
	}
	return nil, err
}

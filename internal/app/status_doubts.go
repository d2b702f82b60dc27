package app

import "ctxjournal/journal/review"

// DoubtStatus counts the entries in doubt. They are no problem, since each may still be true.
type DoubtStatus struct {
	Entries int  `json:"entries"`
	Partial bool `json:"partial,omitempty"` // only recent history was read, so a review may find more
}

func (w *Workspace) surveyDoubts(r *StatusResult) ([]Problem, error) {
	j, err := w.journal()
	if err != nil {
		return nil, nil //nolint:nilerr // surveyEntries reports it
	}
	entries, _ := review.Entries(j) // surveyDecisions reports records that cannot be read
	found, err := review.Find(j, entries, review.Options{Depth: quickDepth})
	if err == nil {
		r.Doubts = &DoubtStatus{Entries: len(found.Doubts), Partial: found.Partial}
	}
	return nil, err
}

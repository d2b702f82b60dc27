package app

import (
	"cmp"
	"slices"
	"strings"

	"ctxjournal/internal/text"
	"ctxjournal/journal"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/prune"
	"ctxjournal/journal/recall"
	"ctxjournal/journal/review"
)

// ReviewOptions is empty: Review reads all the history that the entries span.
type ReviewOptions struct{}

// ReviewResult is the entries in doubt, those on the page first.
type ReviewResult struct {
	Entries []DoubtedEntry `json:"entries"`
	Notes   []string       `json:"notes,omitempty"`
}

// DoubtedEntry is an entry with the evidence against it, and the commands that settle the matter.
type DoubtedEntry struct {
	Entry
	Pinned bool    `json:"pinned,omitempty"`
	File   string  `json:"file,omitempty"` // a decision's record
	Doubts []Doubt `json:"doubts"`
	Retire string  `json:"retire"`
	Keep   string  `json:"keep"`
}

// Doubt is one piece of evidence against an entry.
type Doubt struct {
	Reason  review.Reason `json:"reason"`
	Target  string        `json:"target"`
	Commit  string        `json:"commit,omitempty"`
	Message string        `json:"message"`
}

func newDoubts(found []review.Doubt) (doubts []Doubt) {
	for _, d := range found {
		doubts = append(doubts, Doubt{Reason: d.Reason, Target: d.Target, Commit: d.Commit, Message: text.Clean(d.Evidence())})
	}
	return doubts
}

// Review lists the entries that git gives reason to doubt. It changes nothing.
func (w *Workspace) Review(ReviewOptions) (*ReviewResult, error) {
	j, err := w.journal()
	if err != nil {
		return nil, err
	}
	entries, err := review.Entries(j)
	if err != nil {
		return nil, err
	}
	found, err := review.Find(j, entries, review.Options{})
	if err != nil {
		return nil, err
	}
	entries = slices.DeleteFunc(entries, func(e *eventlog.Entry) bool { return found.Doubts[e] == nil })
	slices.SortStableFunc(entries, func(a, b *eventlog.Entry) int { return cmp.Compare(a.State, b.State) })
	commits := recall.CommitsOf(j, entries, 0)
	result := &ReviewResult{Entries: make([]DoubtedEntry, len(entries))}
	for i, e := range entries {
		result.Entries[i] = DoubtedEntry{
			Entry: newEntry(e), Pinned: e.Pinned, File: e.Record, Doubts: newDoubts(found.Doubts[e]),
			Retire: retireCommand(e.ID), Keep: keepCommand(e.ID),
		}
		if c := commits[e]; c != nil {
			result.Entries[i].Commit = c.ID
		}
	}
	switch {
	case found.Partial && w.Repo.Shallow:
		result.Notes = []string{"this shallow clone hides commits that may put more entries in doubt; `git fetch --unshallow` brings them"}
	case found.Partial:
		result.Notes = []string{"some files or history could not be read, so more entries may be in doubt"}
	}
	return result, nil
}

func retireCommand(id string) string { return "ctxjournal retire " + id }
func keepCommand(id string) string   { return "ctxjournal review --keep " + id }

// Keep confirms entries: it logs that their present doubts are dismissed. Any new evidence raises a new doubt.
func (w *Workspace) Keep(o EntryOptions) (*EntryResult, error) {
	var doubts map[string][]review.Doubt
	keep := func(tx *journal.Transaction, id string) (line string, err error) {
		if doubts == nil { // for all the ids, in one reading of history
			doubts, err = doubtsByID(tx.Journal(), o.IDs)
			if err != nil {
				return "", err
			}
		}
		id = strings.ToLower(id)
		var hashes, evidence []string
		for _, d := range doubts[id] {
			hashes, evidence = append(hashes, d.Hash()), append(evidence, d.Evidence())
		}
		if len(hashes) == 0 {
			return id + " is not in doubt", nil
		}
		return "kept " + id + ", though " + strings.Join(evidence, ", and "), tx.Keep(id, w.today(), hashes)
	}
	result, err := w.changeWritten(o, keep, prune.Job.Nothing)
	if err != nil {
		return nil, err
	}
	return result, w.writeUnless(o.DryRun, result.Edits)
}

func doubtsByID(j *journal.Journal, ids []string) (map[string][]review.Doubt, error) {
	var entries []*eventlog.Entry
	for _, id := range ids {
		e, err := j.Find(id)
		if err != nil {
			return nil, err
		}
		if e.Holds() {
			entries = append(entries, e)
		}
	}
	found, err := review.Find(j, entries, review.Options{})
	byID := map[string][]review.Doubt{}
	for e, doubts := range found.Doubts {
		byID[e.ID] = doubts
	}
	return byID, err
}

// quickDepth is the most commits that are read for doubts by anything but Review, since someone is waiting for another answer.
const quickDepth = 500

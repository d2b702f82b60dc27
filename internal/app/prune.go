package app

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/journal"
	"ctxjournal/journal/page"
	"ctxjournal/journal/prune"
)

// PruneOptions names a memory file and its budget.
type PruneOptions struct {
	File               string // in any repository or none; "" is every page of the one at hand
	MaxLines, MaxBytes int    // 0 follows the settings
	Check              bool   // only measure
	DryRun             bool
}

// PruneResult is the size of a memory file, and what left it or lies past its limit.
type PruneResult struct {
	File     string `json:"file"`
	Lines    int    `json:"lines"`
	Bytes    int    `json:"bytes"`
	MaxLines int    `json:"maxLines"`
	MaxBytes int    `json:"maxBytes"`
	Over     bool   `json:"over"`
	Moved    []Unit `json:"moved"`
	Past     []Unit `json:"past"` // with Check

	Folded  int      `json:"folded,omitempty"` // how many entries moved from their day to their year
	Folding []string `json:"-"`                // the same, as a message

	Expired  []Entry  `json:"expired,omitempty"` // left the page because their time was over
	Messages []string `json:"-"`                 // the same, and what else the user should know

	Packages []*PruneResult `json:"packages,omitempty"` // their pages, when no file was named

	Edits     []files.Edit `json:"-"`
	Changed   bool         `json:"-"` // this file is among them
	Summary   string       `json:"-"` // how many units went where
	FirstPast int          `json:"-"` // with Check, the first line that does not fit whole

	// OnlyProtectedLeft means that all that may leave has left, and the file is still over budget.
	OnlyProtectedLeft bool `json:"-"`
}

// Unit is a part of a memory file that is pruned whole: an entry, a bullet or a section.
type Unit struct {
	ID     string `json:"id,omitempty"`
	Line   int    `json:"line"`
	Text   string `json:"text"`
	Date   string `json:"date,omitempty"`
	Reason string `json:"reason,omitempty"`
	To     string `json:"to,omitempty"`

	Label string `json:"-"` // how a message names it
}

// Prune brings a memory file under budget.
func Prune(ctx context.Context, env Env, o PruneOptions) (result *PruneResult, err error) {
	defer reportCancellation(ctx, &err)
	w, file, err := openToPrune(ctx, env, o.File)
	if err != nil {
		return nil, err
	}
	defer w.Close()
	if err := w.lockUnless(o.DryRun || o.Check); err != nil {
		return nil, err
	}
	w.Config.MaxLines = cmp.Or(o.MaxLines, w.Config.MaxLines)
	w.Config.MaxBytes = cmp.Or(o.MaxBytes, w.Config.MaxBytes)
	if _, err := w.tree.ReadUpTo(file, page.MaxSize); errors.Is(err, fs.ErrNotExist) {
		return nil, noFileToPrune(cmp.Or(o.File, file))
	} else if err != nil {
		return nil, err
	}
	tx, named, err := w.beginOn(file)
	if err != nil {
		return nil, err
	}
	pages := []config.Location{named}
	if o.File == "" {
		pages = tx.Journal().Pages()
	}
	if o.Check {
		return withPackages(w.measurePages(tx.Journal(), pages)), nil
	}
	if result, err = w.prunePages(tx, pages); err != nil {
		return nil, err
	}
	return result, w.writeUnless(o.DryRun, result.Edits)
}

func (w *Workspace) measurePages(j *journal.Journal, pages []config.Location) (results []*PruneResult) {
	for _, at := range pages {
		overflow := j.Overflow(at)
		result := w.newPruneResult(at.Memory, overflow.Size)
		result.FirstPast = overflow.Line
		for _, m := range overflow.Units {
			result.Past = append(result.Past, Unit{Line: m.Line, Text: m.Text, Label: m.String()})
		}
		results = append(results, result)
	}
	return results
}

// prunePages prunes some of a transaction's pages. What has expired leaves the others too.
func (w *Workspace) prunePages(tx *journal.Transaction, pages []config.Location) (*PruneResult, error) {
	tx.ExpireBy(w.today())
	tx.TidyEveryPage()
	pruned, err := tx.Finish(w.today(), func(job prune.Job) (prune.Outcome, error) {
		if !slices.Contains(pages, job.Location) {
			return job.Nothing()
		}
		return job.All()
	})
	if err != nil {
		return nil, err
	}
	var results []*PruneResult
	for _, p := range pruned.Pages {
		if slices.Contains(pages, p.Location) {
			results = append(results, w.describePruned(p))
		}
	}
	if len(results) == 0 {
		return nil, errors.New(strings.Join(pruned.Notes, "; ")) // they say why the page cannot be read
	}
	result := withPackages(results)
	result.Edits, result.Messages = pruned.Edits, slices.Concat(pruned.Notes, pruned.ReportExpiry())
	for _, e := range slices.Concat(pruned.Expired(), pruned.Unlisted) {
		result.Expired = append(result.Expired, newEntry(e))
	}
	return result, nil
}

func (w *Workspace) describePruned(p journal.PageResult) *PruneResult {
	file := p.Location.Memory
	result := w.newPruneResult(file, p.Size)
	result.Summary, result.OnlyProtectedLeft, result.Changed = p.Lead(file), p.Over, p.IsChanged
	result.Folded, result.Folding = p.Folded, p.ReportFolding(file)
	for _, m := range p.Moved {
		result.Moved = append(result.Moved, Unit{ID: m.ID, Line: m.Line, Text: m.Text, Date: m.Day, Reason: m.Why(), To: m.To, Label: m.String()})
	}
	return result
}

// withPackages returns the first result, with the others as its packages.
func withPackages(results []*PruneResult) *PruneResult {
	results[0].Packages = results[1:]
	return results[0]
}

func (w *Workspace) newPruneResult(file string, size page.Size) *PruneResult {
	limit := page.Budget(w.Config.Location)
	return &PruneResult{
		File: file, Lines: size.Lines, Bytes: size.Bytes, MaxLines: limit.Lines, MaxBytes: limit.Bytes,
		Over: !size.Fits(limit), Moved: []Unit{}, Past: []Unit{},
	}
}

package app

import (
	"cmp"
	"slices"

	"ctxjournal/internal/check"
	"ctxjournal/internal/report"
	"ctxjournal/internal/text"
	"ctxjournal/journal"
)

// CheckOptions says what to check, and whether to repair it.
type CheckOptions struct {
	Staged bool   // the index, for what the next commit breaks
	Base   string // only what broke since this revision
	Deep   bool   // also the Markdown files that routes lead to
	Fix    bool   // rewrite each path whose new place git recorded
	DryRun bool   // with Fix, only return the edits
}

// CheckResult is what a check found. After a fix, it is what is left.
type CheckResult struct {
	check.Result
	Fixed []report.Finding // that were repaired
}

// Verdict counts the findings and the files that were checked.
func (r *CheckResult) Verdict() string {
	checked := text.Count(len(r.Files), "context file", "context files")
	if len(r.Findings) == 0 {
		return "no problems in " + checked
	}
	return report.Count(r.Findings).String() + " in " + checked
}

// Check finds the stale routes in the context files. With Fix and DryRun, its edits are all that a fix would write.
func (w *Workspace) Check(o CheckOptions) (*CheckResult, error) {
	if err := w.lockUnless(!o.Fix || o.DryRun); err != nil {
		return nil, err
	}
	options := check.Options{Config: w.Config, Base: o.Base, Deep: o.Deep, ReadOnly: o.DryRun}
	if o.Staged {
		options.Base = cmp.Or(o.Base, "HEAD")
		options.Staged = !o.Fix // a fix is made in the work tree
	}
	found, err := check.Run(w.Repo, options)
	if err != nil {
		return nil, err
	}
	if options.Base != "" && !o.Fix {
		repeats, err := w.repeatsSince(options.Base)
		if err != nil {
			found.Notes = append(found.Notes, "repeated reverts were not looked for: "+err.Error())
		}
		found.Findings = append(found.Findings, repeats...)
		report.Sort(found.Findings)
	}
	if !o.Fix || len(found.Edits) == 0 {
		return &CheckResult{Result: found}, nil
	}
	if found.Edits, err = journal.WithRewordings(w.tree, w.Config, found.Edits, w.today()); err != nil {
		return nil, err
	}
	if err := w.writeUnless(o.DryRun, found.Edits); err != nil || o.DryRun {
		return &CheckResult{Result: found}, err
	}
	fixed := slices.DeleteFunc(found.Findings, func(f report.Finding) bool { return f.Replacement == "" })
	left, err := check.Run(w.Repo, options)
	return &CheckResult{Result: left, Fixed: fixed}, err
}

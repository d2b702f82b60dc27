package app

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strconv"

	"ctxjournal/internal/check"
	"ctxjournal/internal/report"
	"ctxjournal/internal/text"
)

// ExplainOptions says what to explain.
type ExplainOptions struct {
	Place string // FILE or FILE:LINE, as the user typed it; "" is every context file
	Deep  bool   // as in CheckOptions
}

// ExplainResult is the reasons for what a check does not report, or reports only as a warning.
type ExplainResult struct {
	Explanations []report.Explanation // in order of file and position
	Findings     int                  // that the check does report there
	Notes        []string             // what could not be checked, and why
}

// Verdict counts the explanations, and the findings in the same place.
func (r *ExplainResult) Verdict() string {
	return fmt.Sprintf("%d passed over or lowered; `ctxjournal check` reports %s there", len(r.Explanations), text.Count(r.Findings, "finding", "findings"))
}

// Explain checks the work tree, and says why each mention that does not resolve was passed over or lowered.
func (w *Workspace) Explain(o ExplainOptions) (*ExplainResult, error) {
	file, line, err := w.placeToExplain(o.Place)
	if err != nil {
		return nil, err
	}
	found, err := check.Run(w.Repo, check.Options{Config: w.Config, Deep: o.Deep, Explain: true})
	if err != nil {
		return nil, err
	}
	isThere := func(inFile string, onLine int) bool {
		coversLine := line == 0 || onLine == 0 || onLine == line
		return file == "" || inFile == file && coversLine
	}
	result := &ExplainResult{Notes: found.Notes}
	result.Explanations = slices.DeleteFunc(found.Explained, func(e report.Explanation) bool { return !isThere(e.File, e.Line) })
	result.Findings = len(slices.DeleteFunc(found.Findings, func(f report.Finding) bool { return !isThere(f.File, f.Line) }))
	if file != "" && len(result.Explanations) == 0 && !slices.Contains(found.Files, file) {
		result.Explanations = append(result.Explanations, check.ExplainUnread(file, &w.Config))
	}
	slices.SortStableFunc(result.Explanations, func(a, b report.Explanation) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
	return result, nil
}

// placeWithLine is FILE:LINE, or FILE:LINE:COLUMN as a finding gives it.
var placeWithLine = text.Pattern(`^(.+?):(\d{1,9})(?::\d+)?:?$`)

// placeToExplain reads FILE[:LINE]. A symlink stands for its target, under whose name it is checked.
func (w *Workspace) placeToExplain(place string) (file string, line int, err error) {
	if place == "" {
		return "", 0, nil
	}
	if parts := placeWithLine().FindStringSubmatch(place); parts != nil {
		place = parts[1]
		line, _ = strconv.Atoi(parts[2]) // the pattern takes only a few digits
	}
	location := w.env.absolute(place)
	if info, err := os.Stat(location); err != nil || info.IsDir() {
		return "", 0, fmt.Errorf("%q is not a file; name a context file, as in --explain AGENTS.md:12", place)
	}
	file, inside := w.pathOf(cmp.Or(w.env.realPath(location), location))
	if !inside {
		return "", 0, fmt.Errorf("%q is outside the repository", place)
	}
	return file, line, nil
}

package app

import (
	"ctxjournal/internal/check"
	"ctxjournal/internal/report"
	"ctxjournal/internal/text"
)

// statusDepth is the most commits that status reads for routes. Context files can be as old as the project,
// and status must stay quick; a commit takes longer to read the more files its tree has.
func statusDepth(trackedFiles int) int { return max(600, 16_000_000/max(trackedFiles, 1)) }

// RouteStatus counts what a check of the context files finds.
type RouteStatus struct {
	Files    int      `json:"files"`
	Stale    int      `json:"stale"`
	Fixable  int      `json:"fixable"`
	Warnings int      `json:"warnings"`
	Commits  int      `json:"lastCommits,omitempty"` // how many were read, if older ones may have broken a route too
	Notes    []string `json:"notes,omitempty"`

	StaleFindings []report.Finding `json:"-"`
}

func (w *Workspace) surveyRoutes(r *StatusResult) (problems []Problem, err error) {
	depth := statusDepth(w.Repo.IndexEntries())
	result, err := check.Run(w.Repo, check.Options{Config: w.Config, Depth: depth, ReadOnly: true})
	if err != nil {
		return nil, err
	}
	memory, _ := w.tree.Resolve(w.Config.Memory) // surveyMemory reports a failure
	counts := &RouteStatus{Files: len(result.Files), Notes: result.Notes}
	if result.Partial {
		counts.Commits = depth
	}
	var cut, unreadable []string
	for _, f := range result.Findings {
		switch {
		case f.Replacement != "":
			counts.StaleFindings = append(counts.StaleFindings, f)
			counts.Fixable++
		case f.Severity == report.Error && f.Rule != report.Budget && f.Rule != report.Unreadable:
			counts.StaleFindings = append(counts.StaleFindings, f)
		case f.Severity == report.Warning:
			counts.Warnings++
		case f.Rule == report.Unreadable:
			unreadable = append(unreadable, f.File)
		case f.File != memory:
			cut = append(cut, f.File)
		}
	}
	counts.Stale, r.Routes = len(counts.StaleFindings), counts
	const runCheck = "ctxjournal check"
	if counts.Fixable > 0 {
		problems = append(problems, Problem{text.Count(counts.Fixable, "stale route has", "stale routes have") + " a known new path", report.FixCommand})
	}
	if rest := counts.Stale - counts.Fixable; rest > 0 {
		problems = append(problems, Problem{text.Count(rest, "stale route needs", "stale routes need") + " mending by hand", runCheck})
	}
	if cut != nil {
		problems = append(problems, Problem{"an agent stops reading partway through " + text.ListUpTo(cut, 1), runCheck})
	}
	if unreadable != nil {
		problems = append(problems, Problem{"cannot read " + text.ListUpTo(unreadable, 1), runCheck})
	}
	return problems, nil
}

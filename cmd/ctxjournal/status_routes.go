package main

import (
	"fmt"
	"strings"

	"ctxjournal/internal/check"
	"ctxjournal/internal/report"
	"ctxjournal/internal/text"
)

// statusDepth is the most commits that status reads for routes. Context files can be as old as the project,
// and status must stay quick; a commit takes longer to read the more files its tree has.
func statusDepth(trackedFiles int) int { return max(600, 16_000_000/max(trackedFiles, 1)) }

type routeStatus struct {
	Files    int      `json:"files"`
	Stale    int      `json:"stale"`
	Fixable  int      `json:"fixable"`
	Warnings int      `json:"warnings"`
	Commits  int      `json:"lastCommits,omitempty"` // how many were read, if older ones may have broken a route too
	Notes    []string `json:"notes,omitempty"`
}

func (r *routeStatus) String() string {
	line := fmt.Sprintf("%d stale in %s", r.Stale, text.Count(r.Files, "context file", "context files"))
	if r.Warnings > 0 {
		line += ", and " + text.Count(r.Warnings, "warning", "warnings")
	}
	if r.Commits > 0 {
		line += fmt.Sprintf(", from the last %d commits alone; `ctxjournal check` may find more", r.Commits)
	}
	return strings.Join(append([]string{line}, r.Notes...), "; ")
}

func surveyRoutes(w workspace, r *statusReport) (problems []statusProblem, err error) {
	depth := statusDepth(w.repo.IndexEntries())
	result, err := check.Run(w.repo, check.Options{Config: w.config, Depth: depth})
	if err != nil {
		return nil, err
	}
	memory, _ := w.tree.Resolve(w.config.Memory) // surveyMemory reports a failure
	counts := &routeStatus{Files: len(result.Files), Notes: result.Notes}
	if result.Partial {
		counts.Commits = depth
	}
	var cut, unreadable []string
	for _, f := range result.Findings {
		switch {
		case f.Replacement != "" || f.Severity == report.Error && f.Rule != report.Budget && f.Rule != report.Unreadable:
			if counts.Stale++; f.Replacement != "" {
				counts.Fixable++
			}
		case f.Severity == report.Warning:
			counts.Warnings++
		case f.Rule == report.Unreadable:
			unreadable = append(unreadable, f.File)
		case f.File != memory:
			cut = append(cut, f.File)
		}
	}
	r.Routes = counts
	const check = "ctxjournal check"
	if counts.Fixable > 0 {
		problems = append(problems, statusProblem{text.Count(counts.Fixable, "stale route has", "stale routes have") + " a known new path", report.FixCommand})
	}
	if rest := counts.Stale - counts.Fixable; rest > 0 {
		problems = append(problems, statusProblem{text.Count(rest, "stale route needs", "stale routes need") + " mending by hand", check})
	}
	if cut != nil {
		problems = append(problems, statusProblem{"an agent stops reading partway through " + firstAndCount(cut), check})
	}
	if unreadable != nil {
		problems = append(problems, statusProblem{"cannot read " + firstAndCount(unreadable), check})
	}
	return problems, nil
}

func firstAndCount(names []string) string {
	if len(names) == 1 {
		return names[0]
	}
	return fmt.Sprintf("%s and %d more", names[0], len(names)-1)
}

package main

import (
	"fmt"
	"strings"

	"ctxjournal/internal/report"
	"ctxjournal/internal/routes"
	"ctxjournal/internal/text"
)

// statusDepth is how many commits status reads for routes. Context files can be as old as the project, and status must stay quick.
const statusDepth = 300

type routeStatus struct {
	Files    int      `json:"files"`
	Stale    int      `json:"stale"`
	Fixable  int      `json:"fixable"`
	Warnings int      `json:"warnings"`
	Recent   bool     `json:"recentOnly"` // older commits were not read
	Notes    []string `json:"notes,omitempty"`
}

func (r *routeStatus) String() string {
	line := fmt.Sprintf("%d stale in %s", r.Stale, text.Count(r.Files, "context file", "context files"))
	if r.Warnings > 0 {
		line += ", and " + text.Count(r.Warnings, "warning", "warnings")
	}
	if r.Recent {
		line += fmt.Sprintf(", by the last %d commits; `ctxjournal check` reads them all", statusDepth)
	}
	return strings.Join(append([]string{line}, r.Notes...), "; ")
}

func surveyRoutes(w workspace, r *statusReport) (problems []statusProblem, err error) {
	result, err := routes.Check(w.repo, routes.Options{Config: w.config, Depth: statusDepth})
	if err != nil {
		return nil, err
	}
	memory, _ := w.tree.Resolve(w.config.Memory) // surveyMemory reports a failure
	_, absent := w.repo.Commit(fmt.Sprintf("HEAD~%d", statusDepth))
	counts := &routeStatus{Files: len(result.Files), Recent: absent == nil, Notes: result.Notes}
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

package main

import (
	"fmt"
	"slices"

	"ctxjournal/internal/app"
	"ctxjournal/internal/text"
)

// How much of a list, and of a lesson, the end of init shows.
const (
	examplesShown = 3
	lessonShown   = 160
)

// describeFirstLook says what a repository gains from its new journal.
func describeFirstLook(look *app.FirstLookResult) []string {
	lines := []string{"", "At the start of a session:"}
	for _, load := range look.Agents {
		lines = append(lines, fmt.Sprintf("  %s loads about %d tokens: %s", load.Title, load.Tokens, text.ListUpTo(load.Files, examplesShown)))
	}
	return slices.Concat(lines, describeStaleRoutes(look.Routes), describePastReverts(look.Reverts))
}

func describeStaleRoutes(routes *app.RouteStatus) []string {
	if routes == nil {
		return nil
	}
	lead := "Routes: " + describeRoutes(routes) + "."
	switch {
	case routes.Fixable > 0:
		lead += fmt.Sprintf(" `ctxjournal check --fix` repairs %d.", routes.Fixable)
	case routes.Stale+routes.Warnings > 0 && routes.Commits == 0:
		lead += " `ctxjournal check` shows them."
	}
	var stale []string
	for _, f := range routes.StaleFindings {
		stale = append(stale, fmt.Sprintf("%s:%d: %s", f.File, f.Line, f.Message))
	}
	return append([]string{"", lead}, indented(text.Shortened(stale, examplesShown))...)
}

func describePastReverts(reverts *app.PastReverts) []string {
	if reverts == nil || reverts.Count == 0 && reverts.Commits == 0 {
		return nil
	}
	if reverts.Count == 0 {
		return []string{"", fmt.Sprintf("Reverts: none to learn from in the last %d commits. `ctxjournal sync --all` looks further back.", reverts.Commits)}
	}
	lead := "Reverts: " + text.Count(reverts.Count, "change was", "changes were") + " taken back"
	if reverts.Commits > 0 {
		lead += fmt.Sprintf(" in the last %d commits", reverts.Commits)
	}
	if len(reverts.Lessons) > 0 {
		lead += fmt.Sprintf(", %d with a reason worth remembering", len(reverts.Lessons))
	}
	lead += ". After `ctxjournal sync --all`, a commit that repeats one is warned."
	var lessons []string
	for _, lesson := range reverts.Lessons {
		lessons = append(lessons, text.Clip(lesson, lessonShown))
	}
	return append([]string{"", lead}, indented(text.Shortened(lessons, examplesShown))...)
}

func describeNextSteps(steps []app.NextStep) []string {
	lines := []string{"", "Next, commit the staged files. Then leave a lesson with `git commit --trailer \"Memory: TEXT\"` or `ctxjournal remember TEXT`."}
	for _, step := range steps {
		lines = append(lines, "", "Recommended: ctxjournal "+step.Command, "  "+step.Reason)
	}
	return lines
}

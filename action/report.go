package action

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"ctxjournal/action/github"
	"ctxjournal/internal/report"
)

// printOutcome writes the step's log and its annotations.
func printOutcome(r *runner, o *outcome) {
	for _, line := range o.journalLines() {
		r.say("%s", line)
	}
	if o.repaired > 0 {
		r.say("repaired %s", routeCount(o.repaired))
	}
	for _, note := range o.routes.AllNotes() {
		r.say("%s", note)
	}
	for _, warning := range o.warnings {
		r.annotate(report.Warning, "%s", warning)
	}
	for _, finding := range o.routes.Findings {
		if !o.isReview { // the merge has happened, and the run has not failed
			finding.Severity = report.Warning
		}
		r.annotateFinding(finding)
	}
}

// writeSummary writes the job summary, and prints what does not fit there.
func writeSummary(r *runner, s summary) error {
	markdown, overflow := s.render(jobSummaryBytes, "the log")
	if overflow != "" {
		r.say("The job summary has no room for this:\n%s", overflow)
	}
	return r.addSummary(markdown)
}

func setOutputs(r *runner, o *outcome) error {
	pull := ""
	if o.pull != nil {
		pull = strconv.Itoa(o.pull.Number)
	}
	return errors.Join(
		r.setOutput("captured", strconv.Itoa(len(o.journal.Captured))),
		r.setOutput("pruned", strconv.Itoa(len(o.journal.Pruned))),
		r.setOutput("stale-routes", strconv.Itoa(o.broken())),
		r.setOutput("commit", o.commit),
		r.setOutput("pull-request", pull),
	)
}

// commentMarker opens the Action's comment. Anyone can write it, so the comment's author counts too.
const commentMarker = "<!-- ctxjournal -->\n"

// comment keeps the summary on a pull request. A failure fails no run.
func comment(r *runner, api *github.Client, pull *github.Pull, s summary) {
	markdown, _ := s.render(commentBytes, "the job summary")
	err := writeComment(api, pull.Number, r.redact(markdown), len(s.parts) > 0)
	switch {
	case err != nil && pull.FromFork():
		r.say("The comment was not written, which is as expected with a fork's read-only token: %v", err)
	case err != nil:
		r.annotate(report.Warning, "The comment was not written: %v", err)
	}
}

func writeComment(api *github.Client, pull int, markdown string, hasNews bool) error {
	comments, err := api.Comments(pull)
	if err != nil {
		return err
	}
	body := commentMarker + markdown
	i := slices.IndexFunc(comments, func(c github.Comment) bool {
		return strings.HasPrefix(c.Body, commentMarker) && (c.User.IsBot() || c.Role.IsInsider())
	})
	switch {
	case i < 0 && hasNews:
		return api.AddComment(pull, body)
	case i >= 0 && strings.TrimSpace(comments[i].Body) != strings.TrimSpace(body):
		return api.EditComment(comments[i].ID, body)
	}
	return nil
}

package action

import (
	"fmt"
	"slices"
	"strings"

	"ctxjournal/action/github"
	"ctxjournal/internal/check"
	"ctxjournal/internal/git"
	"ctxjournal/internal/report"
	"ctxjournal/journal"
	"ctxjournal/journal/eventlog"
)

// outcome is what a run found and did.
type outcome struct {
	result     *journal.Result
	routes     check.Result
	repaired   int // how many of the findings were put right in the commit
	warnings   []string
	isOutdated bool // GitHub has ended every version of the API that this program can ask for

	commit   string
	proposed bool // the entries went to the journal branch
	pull     *github.Pull

	waiting   []*eventlog.Entry // on the journal branch for days
	waitingAt string
}

func (o outcome) broken() int { return report.Count(o.routes.Findings).Errors }

func (j *job) warn(format string, args ...any) {
	j.outcome.warnings = append(j.outcome.warnings, fmt.Sprintf(format, args...))
}

// report tells the log, the job summary and, if asked, the pull request.
func (j *job) report(isReview bool) error {
	o := j.outcome
	for _, line := range j.account(isReview) {
		j.say("%s", line)
	}
	if o.repaired > 0 {
		j.say("repaired %s", routeCount(o.repaired))
	}
	for _, note := range o.routes.Notes {
		j.say("%s", note)
	}
	for _, warning := range o.warnings {
		j.annotate("warning", "%s", warning)
	}
	for _, finding := range o.routes.Findings {
		if !isReview { // the merge has happened, and the run has not failed
			finding.Severity = report.Warning
		}
		j.annotateFinding(finding)
	}
	summary := j.summary(isReview)
	if j.in.comment && j.event.Pull != nil {
		j.comment(j.event.Pull, summary)
	}
	j.noteHiddenAnnotations()
	markdown, overflow := summary.render(jobSummaryBytes, "the log")
	if overflow != "" {
		j.say("The job summary has no room for this:\n%s", overflow)
	}
	return j.addSummary(markdown)
}

func (j *job) account(isReview bool) []string {
	o := j.outcome
	switch {
	case isReview:
		return append([]string{fmt.Sprintf("This change adds %s, retires %d, and breaks %s.",
			entries(len(o.result.Captured)), len(o.result.Retired), routeCount(o.broken()))}, o.result.Notes...)
	case o.commit == "":
		return append([]string{"Nothing new for the journal."}, o.result.Notes...)
	case o.pull != nil:
		return o.result.Report(j.cfg, " in "+o.pull.URL)
	}
	return o.result.Report(j.cfg, " in "+git.Short(o.commit))
}

// commentMarker opens the Action's comment. Anyone can write it, so the comment's author counts too.
const commentMarker = "<!-- ctxjournal -->\n"

// comment keeps the summary on a pull request. A failure fails no run.
func (j *job) comment(pull *github.Pull, s summary) {
	markdown, _ := s.render(commentBytes, "the job summary")
	err := j.writeComment(pull.Number, j.redact(markdown), len(s.parts) > 0)
	switch {
	case err != nil && pull.FromFork():
		j.say("The comment was not written, which is as expected with a fork's read-only token: %v", err)
	case err != nil:
		j.annotate("warning", "The comment was not written: %v", err)
	}
}

func (j *job) writeComment(pull int, markdown string, hasNews bool) error {
	comments, err := j.api.Comments(pull)
	if err != nil {
		return err
	}
	body := commentMarker + markdown
	i := slices.IndexFunc(comments, func(c github.Comment) bool {
		return strings.HasPrefix(c.Body, commentMarker) && (c.User.Type == "Bot" || c.Role.IsInsider())
	})
	switch {
	case i < 0 && hasNews:
		return j.api.AddComment(pull, body)
	case i >= 0 && strings.TrimSpace(comments[i].Body) != strings.TrimSpace(body):
		return j.api.EditComment(comments[i].ID, body)
	}
	return nil
}

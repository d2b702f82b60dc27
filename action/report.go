package action

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ctxjournal/action/github"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/report"
	"ctxjournal/internal/routes"
	"ctxjournal/journal"
)

// outcome is what a run found and did.
type outcome struct {
	result   *journal.Result
	routes   routes.Result
	repaired int // how many of the findings were put right in the commit
	warnings []string

	commit   string
	proposed bool // the entries went to the journal branch
	pull     *github.Pull

	waiting   []*journal.Entry // on the journal branch for days
	waitingAt string
}

func (o outcome) broken() int { return report.Count(o.routes.Findings).Errors }

func (j *job) warn(format string, args ...any) {
	j.outcome.warnings = append(j.outcome.warnings, fmt.Sprintf(format, args...))
}

// report tells the log, the job summary and, if asked, the pull request and a SARIF file.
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
	findings := slices.Clone(o.routes.Findings)
	for i := range findings {
		if findings[i].Message = report.Inert(j.redact(findings[i].Message)); !isReview { // the merge has happened, and the run has not failed
			findings[i].Severity = report.Warning
		}
	}
	if err := report.WriteAnnotations(j.log, findings); err != nil {
		return err
	}
	summary, hasNews := j.summary(isReview)
	if j.in.comment && j.event.Pull != nil {
		if err := j.comment(j.event.Pull.Number, j.redact(summary), hasNews); err != nil {
			j.say("The comment was not written, which is as expected with a fork's read-only token: %v", err)
		}
	}
	if err := j.writeSARIF(); err != nil {
		return fmt.Errorf("writing %s: %w", j.in.sarif, err)
	}
	return j.addSummary(summary)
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

func (j *job) comment(pull int, summary string, hasNews bool) error {
	comments, err := j.api.Comments(pull)
	if err != nil {
		return err
	}
	body := commentMarker + summary
	i := slices.IndexFunc(comments, func(c github.Comment) bool {
		return strings.HasPrefix(c.Body, commentMarker) && (c.User.Type == "Bot" || slices.Contains([]string{"OWNER", "MEMBER", "COLLABORATOR"}, c.Role))
	})
	switch {
	case i < 0 && hasNews:
		return j.api.AddComment(pull, body)
	case i >= 0 && strings.TrimSpace(comments[i].Body) != strings.TrimSpace(body):
		return j.api.EditComment(comments[i].ID, body)
	}
	return nil
}

func (j *job) writeSARIF() error {
	location := j.in.sarif
	if location == "" {
		return nil
	}
	if filepath.IsLocal(location) { // the checkout's symlinks may be a stranger's
		inside, err := files.Tree(j.checkout.Root).Resolve(filepath.ToSlash(location))
		if err != nil {
			return err
		}
		location = filepath.Join(j.checkout.Root, inside)
	}
	var sarif bytes.Buffer
	if err := report.WriteSARIF(&sarif, j.outcome.routes.Findings); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(location), 0o777); err != nil {
		return err
	}
	return files.WriteFile(location, sarif.String(), 0o666)
}

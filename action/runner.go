package action

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"ctxjournal/internal/git"
	"ctxjournal/internal/report"
	"ctxjournal/internal/secret"
)

// runner is the protocol between a step and GitHub's runner: inputs, outputs, the log and the job summary.
type runner struct {
	env         []string
	log         io.Writer
	secrets     []string // never printed
	annotations report.Totals
}

func (r *runner) getenv(name string) string { return git.Variable(r.env, name) }

// inputVariable is the variable that action.yml maps an input to. Some shells drop names that hold a hyphen.
func inputVariable(name string) string {
	return "INPUT_" + strings.ToUpper(strings.ReplaceAll(name, "-", "_"))
}

func (r *runner) input(name string) string { return strings.TrimSpace(r.getenv(inputVariable(name))) }

// redact hides the run's own token, and any credential in other people's text.
func (r *runner) redact(s string) string {
	for _, own := range r.secrets {
		s = strings.ReplaceAll(s, own, "***")
	}
	return secret.Redact(s)
}

// say prints a plain line, in which nothing reads as a workflow command.
func (r *runner) say(format string, args ...any) {
	fmt.Fprintln(r.log, report.Inert(r.redact(fmt.Sprintf(format, args...))))
}

// annotate prints a warning or an error that the run's page shows.
func (r *runner) annotate(level report.Severity, format string, args ...any) {
	r.annotations.Add(level)
	fmt.Fprint(r.log, report.Command(string(level), report.Inert(r.redact(fmt.Sprintf(format, args...))), report.Property{Name: "title", Value: "ctxjournal"}))
}

// annotateFinding is annotate for a place in a file.
func (r *runner) annotateFinding(f report.Finding) {
	r.annotations.Add(f.Severity)
	f.Message = report.Inert(r.redact(f.Message))
	fmt.Fprint(r.log, report.Annotation(f))
}

// noteHiddenAnnotations says how many annotations the runner will not show, if any.
func (r *runner) noteHiddenAnnotations() { fmt.Fprint(r.log, report.HiddenAnnotations(r.annotations)) }

// setOutput sets one of the step's outputs. Its delimiter is random, so that no value can end itself and start another.
func (r *runner) setOutput(name, value string) error {
	delimiter := rand.Text()
	return r.appendTo("GITHUB_OUTPUT", name+"<<"+delimiter+"\n"+value+"\n"+delimiter+"\n")
}

// jobSummaryBytes is a little under the 1 MiB beyond which the runner drops a summary whole.
const jobSummaryBytes = 1_000_000

func (r *runner) addSummary(markdown string) error {
	return r.appendTo("GITHUB_STEP_SUMMARY", r.redact(markdown))
}

func (r *runner) appendTo(variable, content string) error {
	if r.getenv(variable) == "" {
		return nil
	}
	file, err := os.OpenFile(r.getenv(variable), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err == nil {
		_, err = file.WriteString(content)
		err = errors.Join(err, file.Close())
	}
	if err != nil {
		return fmt.Errorf("writing %s: %w", variable, err)
	}
	return nil
}

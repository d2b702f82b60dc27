package action

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"ctxjournal/internal/report"
)

// runner is the protocol between a step and GitHub's runner: inputs, outputs, the log and the job summary.
type runner struct {
	env     []string
	log     io.Writer
	secrets []string // never printed
}

func (r *runner) getenv(name string) string {
	for _, pair := range slices.Backward(r.env) {
		if value, found := strings.CutPrefix(pair, name+"="); found {
			return value
		}
	}
	return ""
}

// inputVariable is the variable that action.yml maps an input to. Some shells drop names that hold a hyphen.
func inputVariable(name string) string {
	return "INPUT_" + strings.ToUpper(strings.ReplaceAll(name, "-", "_"))
}

func (r *runner) input(name string) string { return strings.TrimSpace(r.getenv(inputVariable(name))) }

func (r *runner) redact(s string) string {
	for _, secret := range r.secrets {
		s = strings.ReplaceAll(s, secret, "***")
	}
	return s
}

// say prints a plain line, in which nothing reads as a workflow command.
func (r *runner) say(format string, args ...any) {
	fmt.Fprintln(r.log, report.Inert(r.redact(fmt.Sprintf(format, args...))))
}

// annotate prints a "notice", "warning" or "error" that the run's page shows.
func (r *runner) annotate(level, format string, args ...any) {
	fmt.Fprint(r.log, report.Command(level, report.Inert(r.redact(fmt.Sprintf(format, args...))), report.Property{Name: "title", Value: "ctxjournal"}))
}

// setOutput uses a random delimiter, so that no value can end itself and start another.
func (r *runner) setOutput(name, value string) error {
	delimiter := rand.Text()
	return r.appendTo("GITHUB_OUTPUT", name+"<<"+delimiter+"\n"+value+"\n"+delimiter+"\n")
}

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

package report

import (
	"fmt"
	"io"
	"strings"

	"ctxjournal/internal/text"
)

// Property is a named value of a workflow command.
type Property struct{ Name, Value string }

// Command is one line that a GitHub runner reads as the named workflow command, whatever the message and the values hold.
func Command(name, message string, properties ...Property) string {
	pairs := make([]string, len(properties))
	for i, p := range properties {
		pairs[i] = p.Name + "=" + strings.NewReplacer(":", "%3A", ",", "%2C").Replace(escapeData(p.Value))
	}
	return "::" + strings.TrimSpace(name+" "+strings.Join(pairs, ",")) + "::" + escapeData(message) + "\n"
}

func escapeData(s string) string {
	return strings.NewReplacer("%", "%25", "\n", "%0A").Replace(text.Visible(s))
}

// Inert rewrites text for a runner's log so that no part of it reads as a workflow command.
func Inert(s string) string {
	var out strings.Builder
	for line := range strings.Lines(strings.ReplaceAll(text.Visible(s), "##[", "## [")) {
		if strings.HasPrefix(strings.TrimSpace(line), "::") {
			line = strings.Replace(line, "::", ": :", 1)
		}
		out.WriteString(line)
	}
	return out.String()
}

// WriteAnnotations prints each finding as a GitHub annotation.
func WriteAnnotations(w io.Writer, findings []Finding) error {
	var out strings.Builder
	for _, f := range findings {
		out.WriteString(Annotation(f))
	}
	_, err := io.WriteString(w, out.String()+HiddenAnnotations(Count(findings)))
	return err
}

// Annotation is the workflow command that marks a finding in its file.
func Annotation(f Finding) string {
	message := f.Message
	if f.Replacement != "" {
		message += "\nfix: " + FixCommand
	}
	line := fmt.Sprint(max(f.Line, 1))
	return Command(string(f.Severity), message, Property{"file", f.File}, Property{"line", line}, Property{"endLine", line},
		Property{"col", fmt.Sprint(max(f.Column, 1))}, Property{"endColumn", fmt.Sprint(f.endColumn() - 1)}, Property{"title", string(f.Rule)})
}

// shownAnnotations is how many of each level the runner keeps for a step.
const shownAnnotations = 10

// HiddenAnnotations is a notice of how many of a step's annotations reach only its log, or "" if all are shown.
func HiddenAnnotations(printed Totals) string {
	hidden := Totals{Errors: max(printed.Errors-shownAnnotations, 0), Warnings: max(printed.Warnings-shownAnnotations, 0)}
	if hidden == (Totals{}) {
		return ""
	}
	return Command("notice", fmt.Sprintf("GitHub shows only %d annotations of each level. Not shown, but in the step's log: %s.", shownAnnotations, hidden),
		Property{"title", "ctxjournal"})
}

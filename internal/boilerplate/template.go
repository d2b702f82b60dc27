package boilerplate

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/files"
	"ctxjournal/internal/text"
)

// Template is the sentences of a repository's pull request template, without the headings, comments and fences around them.
type Template []string

// TakeOut returns what the author of a pull request wrote in its description.
func (t Template) TakeOut(description string) string {
	var own strings.Builder
	for line := range strings.Lines(description) {
		if !slices.Contains(t, strings.TrimSpace(line)) {
			own.WriteString(line)
		}
	}
	return own.String()
}

// ReadTemplate looks where GitHub does. A repository without one has an empty template.
func ReadTemplate(from files.Snapshot) (Template, error) {
	var lines Template
	for _, dir := range []string{".github", ".", "docs"} {
		names, err := from.List(dir)
		if err != nil && !files.IsAbsent(err) {
			return nil, err
		}
		i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, "pull_request_template.md") })
		if i < 0 {
			continue
		}
		content, err := from.Read(path.Join(dir, names[i]))
		if err != nil && !files.IsAbsent(err) {
			return nil, fmt.Errorf("reading the pull request template: %w", err)
		}
		for line := range strings.Lines(content) {
			line = strings.TrimSpace(line)
			if !structure().MatchString(line) {
				lines = append(lines, line)
			}
		}
	}
	return lines, nil
}

// structure matches the lines of a template that stay in a description.
var structure = text.Pattern("^$|^#|^\\*\\*.*\\*\\*$|<!--|-->|^```|^~~~|details>|(?i:^memory: *none)")

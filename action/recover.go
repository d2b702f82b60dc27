package action

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"ctxjournal/action/github"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/text"
	"ctxjournal/internal/trailer"
	"ctxjournal/journal"
)

// recovered returns a squash commit with the messages that the squash setting dropped, and any other commit as it is.
func (j *job) recovered(l *landing, c *git.Commit) *git.Commit {
	if l.err != nil || len(l.answer.commits) == 0 || cmp.Or(l.pull.MergeCommit, c.ID) != c.ID || len(l.commits) > 1 || l.rebased(c) {
		return c
	}
	var inner []string
	states := false
	for _, own := range l.answer.commits {
		commit := &git.Commit{Message: own.Detail.Message}
		if journal.MayState(commit, j.cfg) {
			inner, states = append(inner, commit.Message), true
		} else {
			inner = append(inner, commit.Subject()) // a revert may name it
		}
	}
	if !states || j.isFinal(l, c) {
		return c
	}
	whole := *c
	whole.Message = trailer.Squash(c.Message, inner)
	return &whole
}

// isFinal reports whether a squash message holds its commits' messages, as a reviewer left them.
func (j *job) isFinal(l *landing, squash *git.Commit) bool {
	bodies, err := trailer.Parse(squash.Message, j.cfg.Trailers)
	if err != nil {
		return true
	}
	for _, own := range l.answer.commits {
		subject, _, _ := strings.Cut(own.Detail.Message, "\n")
		if slices.ContainsFunc(bodies[:len(bodies)-1], func(b trailer.Body) bool { return b.Subject == flatten(subject) }) ||
			listed(squash.Message, subject) && !listed("\n"+l.pull.Body, subject) {
			return true
		}
	}
	if len(l.answer.commits) > 1 {
		return false
	}
	// A single commit is not listed: its body is the squash's. With nothing of that left, only the setting tells who dropped it.
	subject, body, _ := strings.Cut(l.answer.commits[0].Detail.Message, "\n")
	if opens(squash.Message, body) {
		return true
	}
	if !strings.HasPrefix(squash.Subject(), flatten(subject)) || opens(squash.Message, l.pull.Body) {
		return false
	}
	if len(bodies[len(bodies)-1].Trailers) > 0 { // a reviewer has reworded them
		return true
	}
	settings, _ := j.settings() // with no answer, nothing is lost by recovering
	return settings.SquashMessage == "COMMIT_MESSAGES"
}

func listed(message, subject string) bool {
	return strings.Contains(strings.ReplaceAll(message, "\r", "")+"\n", "\n* "+strings.TrimSpace(subject)+"\n")
}

// opens reports whether a message holds the opening words of a passage.
func opens(message, passage string) bool {
	words := strings.Fields(passage)
	return len(words) > 0 && strings.Contains(flatten(message), strings.Join(words[:min(len(words), 8)], " "))
}

// description returns what the author of a pull request wrote about it, less its template.
func description(pull *github.Pull, template []string) string {
	var own strings.Builder
	for line := range strings.Lines(pull.Body) {
		if !slices.Contains(template, strings.TrimSpace(line)) {
			own.WriteString(line)
		}
	}
	return own.String()
}

// templateLines lists the sentences of the pull request template, but not the headings, comments and fences around them.
func templateLines(from files.Snapshot) []string {
	var lines []string
	for _, dir := range []string{".github", ".", "docs"} {
		names, _ := from.List(dir) // most repositories lack some of these
		i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, "pull_request_template.md") })
		if i < 0 {
			continue
		}
		content, _ := from.Read(path.Join(dir, names[i])) // without it, a description is read whole
		for line := range strings.Lines(content) {
			if line = strings.TrimSpace(line); !structure().MatchString(line) {
				lines = append(lines, line)
			}
		}
	}
	return lines
}

var structure = text.Pattern("^$|^#|^\\*\\*.*\\*\\*$|<!--|-->|^```|^~~~|details>|(?i:^memory: *none)")

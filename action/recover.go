package action

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"ctxjournal/action/github"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/text"
	"ctxjournal/internal/trailer"
	"ctxjournal/journal/statement"
)

// recoverSquash returns a squash commit with the messages that the squash setting dropped, or nil if none were.
func (j *job) recoverSquash(l *landing) (*git.Commit, error) {
	if len(l.answer.commits) == 0 {
		return nil, nil
	}
	c := l.last()
	isWholePull := len(l.commits) == 1 && cmp.Or(l.pull.MergeCommit, c.ID) == c.ID
	if !isWholePull || l.rebased(c) {
		return nil, nil
	}
	var inner []string
	states := false
	for _, own := range l.answer.commits {
		commit := &git.Commit{Message: own.Detail.Message}
		if statement.MayState(commit, j.cfg) {
			inner, states = append(inner, commit.Message), true
		} else {
			inner = append(inner, commit.Subject()) // a revert may name it
		}
	}
	if !states {
		return nil, nil
	}
	if isFinal, err := j.isFinal(l, c); isFinal || err != nil {
		return nil, err
	}
	whole := *c
	whole.Message = trailer.Squash(c.Message, inner)
	return &whole, nil
}

// isFinal reports whether a squash message holds its commits' messages, as a reviewer left them.
func (j *job) isFinal(l *landing, squash *git.Commit) (bool, error) {
	bodies, err := trailer.Parse(squash.Message, j.cfg.Trailers)
	if err != nil {
		return true, nil //nolint:nilerr // it is too large, which capturing it says
	}
	for _, own := range l.answer.commits {
		subject, _, _ := strings.Cut(own.Detail.Message, "\n")
		if slices.ContainsFunc(bodies[:len(bodies)-1], func(b trailer.Body) bool { return b.Subject == flatten(subject) }) ||
			listed(squash.Message, subject) && !listed("\n"+l.pull.Body, subject) {
			return true, nil
		}
	}
	if len(l.answer.commits) > 1 {
		return false, nil
	}
	// A single commit is not listed: its body is the squash's. With nothing of that left, only the setting tells who dropped it.
	subject, body, _ := strings.Cut(l.answer.commits[0].Detail.Message, "\n")
	if opens(squash.Message, body) {
		return true, nil
	}
	if !strings.HasPrefix(squash.Subject(), flatten(subject)) || opens(squash.Message, l.pull.Body) {
		return false, nil
	}
	if len(bodies[len(bodies)-1].Trailers) > 0 { // a reviewer has reworded them
		return true, nil
	}
	settings, err := j.settings()
	if github.IsUnknown(err) { // the setting is hidden from some tokens too, and nothing is lost by recovering
		return false, nil
	}
	return settings.SquashMessage == "COMMIT_MESSAGES", err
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
func templateLines(from files.Snapshot) ([]string, error) {
	var lines []string
	for _, dir := range []string{".github", ".", "docs"} {
		names, err := from.List(dir)
		if err != nil && !isAbsent(err) {
			return nil, err
		}
		i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, "pull_request_template.md") })
		if i < 0 {
			continue
		}
		content, err := from.Read(path.Join(dir, names[i]))
		if err != nil && !isAbsent(err) {
			return nil, fmt.Errorf("reading the pull request template: %w", err)
		}
		for line := range strings.Lines(content) {
			if line = strings.TrimSpace(line); !structure().MatchString(line) {
				lines = append(lines, line)
			}
		}
	}
	return lines, nil
}

// isAbsent reports whether err says that a path leads to no file or folder of the kind that was wanted.
func isAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, git.ErrNotFile)
}

var structure = text.Pattern("^$|^#|^\\*\\*.*\\*\\*$|<!--|-->|^```|^~~~|details>|(?i:^memory: *none)")

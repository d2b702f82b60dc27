package journal

import (
	"slices"
	"strings"

	"ctxjournal/internal/files"
	"ctxjournal/internal/revert"
)

// A squash message lists every commit of a branch, even those that an earlier squash has landed already,
// as when one branch was stacked on another. They are not stated again.

// squashedSubject names a commit inside a squash by its subject, less the number that GitHub adds.
func squashedSubject(subject string) string {
	return digest(strings.TrimSuffix(subject, " (#"+revert.PullOf(subject)+")"), stampLength)
}

// landedEarlier reports whether s comes from a commit inside the squash c, and all that this commit says was logged before c.
// own is the events that c's diff adds.
func (run *capture) landedEarlier(c *Stated, s *Statement, own []*event) bool {
	if s.squashed == "" {
		return false
	}
	isEarlier := func(ev *event) bool {
		isOwn := c.hasKey(ev.source) || slices.ContainsFunc(own, func(other *event) bool { return other.line == ev.line })
		return ev.source != "" && !isOwn && run.position[ev.source] < run.now
	}
	for _, part := range s.body {
		makesNoEntry := part.Kind == "" && part.Replaces == ""
		if makesNoEntry && len(s.body) > 1 {
			continue
		}
		if !slices.ContainsFunc(run.candidates(part), func(e *Entry) bool { return run.repeats(c, part, e, isEarlier) }) {
			return false
		}
	}
	return true
}

// candidates lists the entries whose events may answer a statement.
func (run *capture) candidates(s *Statement) []*Entry {
	if s.Replaces != "" {
		return run.log.entries
	}
	if e := run.log.byID[run.log.idFor(s.Text)]; e != nil {
		return []*Entry{e}
	}
	return nil
}

// repeats reports whether the earlier events of an entry show that the commit behind a statement has landed before.
func (run *capture) repeats(c *Stated, s *Statement, e *Entry, isEarlier func(*event) bool) bool {
	var answers []*event
	var last *event
	for _, ev := range e.events {
		if !isEarlier(ev) {
			continue
		}
		if last = ev; run.answers(ev, c, s) {
			answers = append(answers, ev)
		}
	}
	if len(answers) == 0 {
		return false
	}
	if last.cause == Reverted && c.touches(e.Paths()) { // the change lands again
		return false
	}
	return slices.ContainsFunc(answers, func(ev *event) bool {
		if ev.squashed != "" {
			return ev.squashed == s.squashed
		}
		// A pull request's title hides its commit's subject. That may be this commit, so what has ended stays so.
		isTitle := ev.link != "" || revert.PullOf(ev.subject) != ""
		return squashedSubject(ev.subject) == s.squashed || ev.verb == forgotten || isTitle && last.verb == retired
	})
}

// touches reports whether the commit changed one of these files, or a file in one of these folders.
func (c *Stated) touches(paths []string) bool {
	for _, change := range c.changes {
		if slices.ContainsFunc(paths, func(path string) bool { return files.AtOrBelow(change.Path, strings.TrimSuffix(path, "/")) }) {
			return true
		}
	}
	return false
}

package journal

import (
	"slices"

	"ctxjournal/internal/revert"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/statement"
)

// A squash message lists every commit of a branch, even those that an earlier squash has landed already,
// as when one branch was stacked on another. They are not stated again.

// landedEarlier reports whether s comes from a commit inside the squash c, and all that this commit says was logged before c.
// own is the events that c's diff adds.
func (run *capture) landedEarlier(c *statement.Commit, s *statement.Statement, own []*eventlog.Event) bool {
	if s.SquashedSubject == "" {
		return false
	}
	isEarlier := func(ev *eventlog.Event) bool {
		isOwn := c.HasKey(ev.Source) || slices.ContainsFunc(own, func(other *eventlog.Event) bool { return other.Line == ev.Line })
		return ev.Source != "" && !isOwn && run.position[ev.Source] < run.now
	}
	for _, part := range s.Siblings {
		makesNoEntry := part.Kind == "" && part.Replaces == ""
		if makesNoEntry && len(s.Siblings) > 1 {
			continue
		}
		if !slices.ContainsFunc(run.candidates(part), func(e *eventlog.Entry) bool { return run.repeats(c, part, e, isEarlier) }) {
			return false
		}
	}
	return true
}

// candidates lists the entries whose events may answer a statement.
func (run *capture) candidates(s *statement.Statement) []*eventlog.Entry {
	if s.Replaces != "" {
		return run.log.Entries
	}
	if e := run.log.ByID[run.log.IDFor(s.Text)]; e != nil {
		return []*eventlog.Entry{e}
	}
	return nil
}

// repeats reports whether the earlier events of an entry show that the commit behind a statement has landed before.
func (run *capture) repeats(c *statement.Commit, s *statement.Statement, e *eventlog.Entry, isEarlier func(*eventlog.Event) bool) bool {
	var answers []*eventlog.Event
	var last *eventlog.Event
	for _, ev := range e.Events {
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
	if last.Cause == eventlog.Reverted && c.Touches(e.Paths()) { // the change lands again
		return false
	}
	return slices.ContainsFunc(answers, func(ev *eventlog.Event) bool {
		if ev.Squashed != "" {
			return ev.Squashed == s.SquashedSubject
		}
		// A pull request's title hides its commit's subject. That may be this commit, so what has ended stays so.
		isTitle := ev.Link != "" || revert.PullOf(ev.Subject) != ""
		return statement.SubjectHash(ev.Subject) == s.SquashedSubject || ev.Verb == eventlog.WasForgotten || isTitle && last.Verb == eventlog.WasRetired
	})
}

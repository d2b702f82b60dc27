package journal

import (
	"slices"
	"strings"

	"ctxjournal/internal/git"
)

// capture is one pass over a history.
type capture struct {
	*Journal
	history *History

	position map[string]int       // of each source key in the history
	repeated map[*Stated]bool     // it has a key that an earlier commit has
	own      map[*Stated][]*event // what the diffs of commits with unlogged statements add to the log
	applied  map[*Stated]bool     // the commits that this run changed the log for
	now      int                  // the position being applied
	byStamp  map[string][]*event  // events that their commit's message may not show, by their commit's stamp; built on first use
}

// Capture applies each statement that the log does not hold yet, oldest first.
func (j *Journal) Capture(h *History) error {
	_, err := j.capture(h)
	return err
}

// Awaiting counts the commits of a history that capture would change the log for. It uses the journal up.
func (j *Journal) Awaiting(h *History) (int, error) { return j.capture(h) }

// capture returns how many commits it changed the log for.
func (j *Journal) capture(h *History) (int, error) {
	j.UseHistory(h.repo)
	run := &capture{Journal: j, history: h, position: map[string]int{}, repeated: map[*Stated]bool{}, own: map[*Stated][]*event{}, applied: map[*Stated]bool{}}
	if err := run.withdrawReworded(); err != nil {
		return 0, err
	}
	open, err := run.openStatements()
	if err != nil {
		return 0, err
	}
	j.notes = append(j.notes, h.Notes...)
	for _, c := range h.Stated {
		if err := run.applyCommit(c, open); err != nil {
			return 0, err
		}
	}
	return len(run.applied), nil
}

func (run *capture) applyCommit(c *Stated, open map[*Statement]bool) error {
	for _, s := range c.Statements {
		run.now = run.position[s.key]
		var err error
		switch {
		case run.log.logged(s.key):
			err = run.again(c, s)
		case open[s] && !run.landedEarlier(c, s, run.own[c]):
			err = run.apply(c, s)
			if run.log.logged(s.key) {
				run.applied[c] = true
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// openStatements finds what is new: a statement whose key is not logged, unless its commit's
// own diff adds the event, as a squash of commits made with the hooks does.
func (run *capture) openStatements() (map[*Statement]bool, error) {
	var unlogged []*Stated
	for _, c := range run.history.Stated {
		for _, s := range c.Statements {
			if _, copied := run.position[s.key]; copied {
				run.repeated[c] = true
			} else {
				run.position[s.key] = len(run.position) + 1
			}
		}
		if slices.ContainsFunc(c.Statements, func(s *Statement) bool { return !run.log.logged(s.key) }) {
			unlogged = append(unlogged, c)
		}
	}
	if err := run.history.diff(unlogged); err != nil {
		return nil, err
	}
	open := map[*Statement]bool{}
	for _, c := range unlogged {
		own, err := run.history.ownEvents(c)
		if err != nil {
			return nil, err
		}
		c.changes = slices.DeleteFunc(c.changes, func(change git.Change) bool { // its records are no part of what it is about
			return slices.ContainsFunc(own, func(ev *event) bool { return ev.record == change.Path })
		})
		own = slices.DeleteFunc(own, func(ev *event) bool { return !run.log.logged(ev.source) })
		run.own[c] = own
		for _, s := range c.Statements {
			i := slices.IndexFunc(own, func(ev *event) bool { return run.answers(ev, c, s) })
			if open[s] = i < 0; i >= 0 && run.position[own[i].source] == 0 {
				run.position[own[i].source] = run.position[s.key]
			}
		}
	}
	return open, nil
}

// answers reports whether an event is the one that a statement asks for, though perhaps under another key.
func (j *Journal) answers(ev *event, c *Stated, s *Statement) bool {
	switch {
	case s.Replaces != "":
		isCopy := s.squashed != "" || ev.subject == c.subject // else its author may be trying again
		return ev.verb == unmatched && ev.text == s.Replaces && isCopy || ev.cause == Replaced && ev.isNamedBy(s.Replaces)
	case s.Kind == "" || !ev.verb.states() && ev.verb != forgotten:
		return false
	case s.Pinned && ev.verb == captured:
		return false
	}
	isSameEntry := ev.id == j.log.idFor(s.Text) || s.written != "" && ev.id == j.log.idFor(s.written) // an older log holds the credential
	return isSameEntry || s.Revert != nil && ev.kind == Revert && strings.HasPrefix(ev.source, c.stamp) && ev.subject == c.subject
}

func (run *capture) apply(c *Stated, s *Statement) error {
	if s.Replaces != "" {
		return run.replace(c, s)
	}
	unlisted := s.Unlisted
	if s.Revert != nil {
		if err := run.keepForgotten(c); err != nil {
			return err
		}
		run.omitForgottenSubject(s)
		run.noteCredentials(c)
		undo := &undo{capture: run, commit: c, statement: s, seen: map[*Statement]bool{}}
		if err := undo.reverse(s, true); err != nil {
			return err
		}
		unlisted = unlisted || undo.restoredRevert && s.Revert.Reason == ""
	}
	if s.Kind == "" {
		return nil
	}
	return run.state(c, s, unlisted)
}

// event starts an event that a statement causes.
func (c *Stated) event(s *Statement, e *Entry, v verb) *event {
	ev := e.event(v, c.day())
	ev.subject, ev.link, ev.squashed, ev.source = c.subject, c.Link, s.squashed, s.key
	return ev
}

// state logs an entry. Stating one that exists brings it back, under the new date.
func (run *capture) state(c *Stated, s *Statement, unlisted bool) error {
	e := run.touch(run.log.idFor(s.Text))
	ev := c.event(s, e, captured)
	ev.kind, ev.text, ev.paths = s.Kind, s.Text, run.mainPaths(run.history, c)
	switch {
	case s.Pinned || e.Pinned && e.State == Live:
		ev.verb = pinned
	case unlisted && e.State != Live:
		ev.verb = noted
	}
	if s.Kind == Decision && (e.State != Forgotten || !run.outdated(e)) {
		var err error
		if ev.record, err = run.recordFor(e, s, c.day(), strings.Split(ev.paths, ", ")); err != nil {
			return err
		}
	} else if e.Record != "" {
		ev.kind = Decision
	}
	run.stated[e] = true
	if author, isOther := run.history.otherAuthor(c, s); isOther {
		run.foreign[e] = Foreign{Entry: e, Author: author, Context: s.context}
	}
	run.index(ev)
	if run.outdated(e) { // generation 0 never wins
		run.log.put(ev, nil)
		return nil
	}
	if was := run.before[e]; !run.amended[e] || was.Text == "" {
		run.raised[e] = true
	}
	run.record(ev)
	return nil
}

// outdated reports whether a later commit has had its say on the entry already,
// as when older history is captured after newer.
func (run *capture) outdated(e *Entry) bool {
	return slices.ContainsFunc(e.events, func(ev *event) bool { return run.position[ev.source] > run.now })
}

// Row is one entry as one commit stated it.
type Row struct {
	*Entry
	Commit  *git.Commit
	Reverts []*git.Commit
}

// Rows lists every entry that a captured history states, whatever its state.
func (j *Journal) Rows(h *History) []Row {
	bySource := map[string]*Entry{}
	for _, ev := range j.log.lines {
		if !ev.dropped && ev.verb.states() {
			bySource[ev.source] = j.log.byID[ev.id]
		}
	}
	var rows []Row
	for _, c := range h.Stated {
		for _, s := range c.Statements {
			row := Row{Entry: bySource[s.key], Commit: c.Commit}
			if row.Entry == nil && s.Kind != "" {
				row.Entry = j.log.byID[j.log.idFor(s.Text)]
			}
			if s.Revert != nil {
				row.Reverts = s.Revert.Undoes
			}
			if row.Entry != nil && row.Text != "" {
				rows = append(rows, row)
			}
		}
	}
	return rows
}

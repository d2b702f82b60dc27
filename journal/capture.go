package journal

import (
	"slices"
	"strings"

	"ctxjournal/internal/git"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/statement"
)

// capture is one pass over a history.
type capture struct {
	*Journal
	history *statement.History

	position map[string]int                          // of each source key in the history
	repeated map[*statement.Commit]bool              // it has a key that an earlier commit has
	own      map[*statement.Commit][]*eventlog.Event // what the diffs of commits with unlogged statements add to the log
	applied  map[*statement.Commit]bool              // the commits that this run changed the log for
	now      int                                     // the position being applied
	byStamp  map[string][]*eventlog.Event            // events that their commit's message may not show, by their commit's stamp; built on first use
}

// Capture applies each statement that the log does not hold yet, oldest first.
func (j *Journal) Capture(h *statement.History) error {
	_, err := j.capture(h)
	return err
}

// Awaiting counts the commits of a history that capture would change the log for. It uses the journal up.
func (j *Journal) Awaiting(h *statement.History) (int, error) { return j.capture(h) }

// capture returns how many commits it changed the log for.
func (j *Journal) capture(h *statement.History) (int, error) {
	j.UseHistory(h.Repo)
	run := &capture{Journal: j, history: h, position: map[string]int{}, repeated: map[*statement.Commit]bool{}, own: map[*statement.Commit][]*eventlog.Event{}, applied: map[*statement.Commit]bool{}}
	if err := run.withdrawReworded(); err != nil {
		return 0, err
	}
	open, err := run.openStatements()
	if err != nil {
		return 0, err
	}
	j.notes = append(j.notes, h.Notes...)
	for _, c := range h.Commits {
		if err := run.applyCommit(c, open); err != nil {
			return 0, err
		}
	}
	return len(run.applied), nil
}

func (run *capture) applyCommit(c *statement.Commit, open map[*statement.Statement]bool) error {
	for _, s := range c.Statements {
		run.now = run.position[s.Key]
		var err error
		switch {
		case run.log.HasSource(s.Key):
			err = run.again(c, s)
		case open[s] && !run.landedEarlier(c, s, run.own[c]):
			err = run.apply(c, s)
			if run.log.HasSource(s.Key) {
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
func (run *capture) openStatements() (map[*statement.Statement]bool, error) {
	var unlogged []*statement.Commit
	for _, c := range run.history.Commits {
		for _, s := range c.Statements {
			if _, copied := run.position[s.Key]; copied {
				run.repeated[c] = true
			} else {
				run.position[s.Key] = len(run.position) + 1
			}
		}
		if slices.ContainsFunc(c.Statements, func(s *statement.Statement) bool { return !run.log.HasSource(s.Key) }) {
			unlogged = append(unlogged, c)
		}
	}
	if err := run.history.ReadChanges(unlogged); err != nil {
		return nil, err
	}
	open := map[*statement.Statement]bool{}
	for _, c := range unlogged {
		own, err := run.history.AddedEvents(c)
		if err != nil {
			return nil, err
		}
		c.Changes = slices.DeleteFunc(c.Changes, func(change git.Change) bool { // its records are no part of what it is about
			return slices.ContainsFunc(own, func(ev *eventlog.Event) bool { return ev.Record == change.Path })
		})
		own = slices.DeleteFunc(own, func(ev *eventlog.Event) bool { return !run.log.HasSource(ev.Source) })
		run.own[c] = own
		for _, s := range c.Statements {
			i := slices.IndexFunc(own, func(ev *eventlog.Event) bool { return run.answers(ev, c, s) })
			if open[s] = i < 0; i >= 0 && run.position[own[i].Source] == 0 {
				run.position[own[i].Source] = run.position[s.Key]
			}
		}
	}
	return open, nil
}

// answers reports whether an event is the one that a statement asks for, though perhaps under another key.
func (j *Journal) answers(ev *eventlog.Event, c *statement.Commit, s *statement.Statement) bool {
	switch {
	case s.Replaces != "":
		isCopy := s.SquashedSubject != "" || ev.Subject == c.LoggedSubject // else its author may be trying again
		return ev.Verb == eventlog.WasUnmatched && ev.Text == s.Replaces && isCopy || ev.Cause == eventlog.Replaced && namesEvent(s.Replaces, ev)
	case s.Kind == "" || !ev.Verb.States() && ev.Verb != eventlog.WasForgotten:
		return false
	case s.Pinned && ev.Verb == eventlog.WasCaptured:
		return false
	}
	isSameEntry := ev.ID == j.log.IDFor(s.Text) || s.Written != "" && ev.ID == j.log.IDFor(s.Written) // an older log holds the credential
	return isSameEntry || s.Revert != nil && ev.Kind == eventlog.Revert && strings.HasPrefix(ev.Source, c.Stamp) && ev.Subject == c.LoggedSubject
}

func (run *capture) apply(c *statement.Commit, s *statement.Statement) error {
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
		undo := &undo{capture: run, commit: c, revert: s, seen: map[*statement.Statement]bool{}}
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

// state logs an entry. Stating one that exists brings it back, under the new date.
func (run *capture) state(c *statement.Commit, s *statement.Statement, unlisted bool) error {
	e := run.touch(run.log.IDFor(s.Text))
	ev := c.NewEvent(s, e, eventlog.WasCaptured)
	ev.Kind, ev.Text, ev.Paths = s.Kind, s.Text, run.history.MainPaths(c, run.isRecord)
	switch {
	case s.Pinned || e.Pinned && e.State == eventlog.Live:
		ev.Verb = eventlog.WasPinned
	case unlisted && e.State != eventlog.Live:
		ev.Verb = eventlog.WasNoted
	}
	if s.Kind == eventlog.Decision && (e.State != eventlog.Forgotten || !run.outdated(e)) {
		var err error
		if ev.Record, err = run.recordFor(e, s, c.Day(), strings.Split(ev.Paths, ", ")); err != nil {
			return err
		}
	} else if e.Record != "" {
		ev.Kind = eventlog.Decision
	}
	run.stated[e] = true
	if author, isOther := run.history.OtherAuthor(c, s); isOther {
		run.foreign[e] = Foreign{Entry: e, Author: author, Context: s.Prose}
	}
	run.index(ev)
	if run.outdated(e) { // generation 0 never wins
		run.log.Put(ev, nil)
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
func (run *capture) outdated(e *eventlog.Entry) bool {
	return slices.ContainsFunc(e.Events, func(ev *eventlog.Event) bool { return run.position[ev.Source] > run.now })
}

// Row is one entry as one commit stated it.
type Row struct {
	*eventlog.Entry
	Commit  *git.Commit
	Reverts []*git.Commit
}

// Rows lists every entry that a captured history states, whatever its state.
func (j *Journal) Rows(h *statement.History) []Row {
	bySource := map[string]*eventlog.Entry{}
	for _, ev := range j.log.Events {
		if !ev.Dropped && ev.Verb.States() {
			bySource[ev.Source] = j.log.ByID[ev.ID]
		}
	}
	var rows []Row
	for _, c := range h.Commits {
		for _, s := range c.Statements {
			row := Row{Entry: bySource[s.Key], Commit: c.Commit}
			if row.Entry == nil && s.Kind != "" {
				row.Entry = j.log.ByID[j.log.IDFor(s.Text)]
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

package journal

import (
	"slices"
	"strings"

	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/statement"
)

// Capture applies each statement of a history that the log does not hold yet, oldest first, and takes back what was
// reworded without the hooks. It returns how many commits it changed the log for.
func (tx *Transaction) Capture(h *statement.History) (int, error) {
	tx.afterMerge = true // a clone without the merge driver may have merged the files
	tx.TidyEveryPage()
	if len(h.Graph.Commits) > 0 {
		tx.tip = h.Graph.Commits[0].ID
	}
	run := tx.newCapture(h)
	if err := run.withdrawReworded(); err != nil {
		return 0, err
	}
	err := run.applyAll()
	return len(run.applied), err
}

// capture is one pass over a history.
type capture struct {
	tx      *Transaction
	log     *eventlog.Log
	history *statement.History
	isNew   bool // its one commit has just been made
	isPick  bool // and by a cherry-pick

	position map[string]int // of each source key in the history, from 1
	now      int            // the position being applied

	repeated map[*statement.Commit]bool              // it has a key that an earlier commit has
	added    map[*statement.Commit][]*eventlog.Event // what its diff adds to the log, if it has a statement that is not logged
	applied  map[*statement.Commit]bool              // this pass changed the log for it

	places  map[*statement.Commit]eventlog.Place // where each commit puts its entries
	samples map[*statement.Statement]string      // of the change that each new revert undoes

	// unstated holds the events that their commit's message may not show, by that commit's stamp. It is built on first use.
	unstated map[string][]*eventlog.Event
}

func (tx *Transaction) newCapture(h *statement.History) *capture {
	return &capture{
		tx: tx, log: tx.log, history: h, position: map[string]int{}, places: map[*statement.Commit]eventlog.Place{},
		repeated: map[*statement.Commit]bool{}, added: map[*statement.Commit][]*eventlog.Event{}, applied: map[*statement.Commit]bool{},
	}
}

func (run *capture) applyAll() error {
	open, err := run.openStatements()
	if err != nil {
		return err
	}
	relands, err := run.findRelands(open)
	if err != nil {
		return err
	}
	run.tx.notes = append(run.tx.notes, run.history.Notes...)
	for _, c := range run.history.Commits {
		relands = run.applyRelandsBefore(c, relands)
		if run.isNew {
			run.tx.ExpireBy(c.Day())
		}
		for _, s := range c.Statements {
			run.now = run.position[s.Key]
			if run.log.HasSource(s.Key) {
				err = run.recapture(c, s)
			} else if open[s] && !run.landedEarlier(c, s, run.added[c]) {
				err = run.apply(c, s)
			}
			if err != nil {
				return err
			}
		}
	}
	run.applyRelandsBefore(nil, relands)
	return nil
}

// openStatements numbers the statements and finds what is new: one whose key is not logged, unless its commit's
// own diff adds the event, as a squash of commits made with the hooks does.
func (run *capture) openStatements() (map[*statement.Statement]bool, error) {
	var unlogged []*statement.Commit
	for _, c := range run.history.Commits {
		for _, s := range c.Statements {
			if run.position[s.Key] > 0 {
				run.repeated[c] = true
			} else {
				run.position[s.Key] = len(run.position) + 1
			}
		}
		if run.statesNew(c) {
			unlogged = append(unlogged, c)
		}
	}
	if err := run.history.ReadChanges(unlogged); err != nil { // in one call of git
		return nil, err
	}
	open := map[*statement.Statement]bool{}
	for _, c := range unlogged {
		added, err := run.history.AddedEvents(c)
		if err != nil {
			return nil, err
		}
		added = slices.DeleteFunc(added, func(ev *eventlog.Event) bool { return !run.log.HasSource(ev.Source) })
		run.added[c] = added
		for _, s := range c.Statements {
			i := slices.IndexFunc(added, func(ev *eventlog.Event) bool { return run.tx.answers(ev, c, s) })
			open[s] = i < 0
			if i >= 0 && run.position[added[i].Source] == 0 {
				run.position[added[i].Source] = run.position[s.Key]
			}
		}
	}
	return open, nil
}

// statesNew reports whether a commit has a statement that the log lacks.
func (run *capture) statesNew(c *statement.Commit) bool {
	return c.Any(func(s *statement.Statement) bool { return !run.log.HasSource(s.Key) })
}

// answers reports whether an event is the one that a statement asks for, though perhaps under another key.
func (tx *Transaction) answers(ev *eventlog.Event, c *statement.Commit, s *statement.Statement) bool {
	sameSubject := ev.Subject == c.LoggedSubject
	switch {
	case s.Replaces != "" && ev.Verb == eventlog.WasUnmatched:
		return ev.Text == s.Replaces && (s.SquashedSubject != "" || sameSubject) // else its author may be trying again
	case s.Replaces != "":
		return ev.Cause == eventlog.Replaced && namesEvent(s.Replaces, ev)
	case s.Kind == "", s.Pinned && ev.Verb == eventlog.WasCaptured:
		return false
	case !ev.Verb.States() && ev.Verb != eventlog.WasForgotten:
		return false
	case ev.ID == tx.log.IDFor(s.Text), slices.ContainsFunc(tx.now.withText(s.Text), func(e *eventlog.Entry) bool { return e.ID == ev.ID }):
		return true
	case s.Revert != nil:
		return ev.Kind == eventlog.Revert && ev.Stamp() == c.Stamp && sameSubject
	}
	return s.Written != "" && ev.ID == tx.log.IDFor(s.Written) // an older log holds the credential
}

// apply logs what one new statement says.
func (run *capture) apply(c *statement.Commit, s *statement.Statement) (err error) {
	if err := run.locate(c); err != nil {
		return err
	}
	switch {
	case s.Replaces != "":
		err = run.replace(c, s)
	case s.Revert != nil:
		err = run.revert(c, s)
	default:
		err = run.state(c, s, s.Unlisted)
	}
	if run.log.HasSource(s.Key) {
		run.applied[c] = true
	}
	return err
}

// state logs an entry. Stating one that exists brings it back, under the new date.
func (run *capture) state(c *statement.Commit, s *statement.Statement, unlisted bool) error {
	change := run.tx.touch(run.idOf(c, s))
	e := change.entry
	var err error
	if change.logOnly, err = run.history.Sieve.LogOnly(c, s); err != nil {
		return err
	}
	ev := c.NewEvent(s, e, eventlog.WasCaptured)
	ev.Kind, ev.Text, ev.Paths = s.Kind, s.Text, run.history.MainPaths(c, run.tx.now.IsRecord)
	ev.Undone, ev.Place = run.samples[s], run.placeOf(c, e)
	ev.Until = run.lastDayOf(c, s, e)
	switch {
	case s.Pinned || e.Pinned && e.State == eventlog.Live:
		ev.Verb = eventlog.WasPinned
	case (unlisted || change.logOnly != "") && e.State != eventlog.Live:
		ev.Verb = eventlog.WasNoted
	}
	staysForgotten := e.State == eventlog.Forgotten && run.isOutdated(e)
	if s.Kind == eventlog.Decision && !staysForgotten && change.logOnly == "" {
		if ev.Record, err = run.tx.recordFor(change, s, c.Day(), strings.Split(ev.Paths, ", ")); err != nil {
			return err
		}
	} else if e.Record != "" {
		ev.Kind = eventlog.Decision
	}
	change.stated = true
	if author, isOther := run.history.OtherAuthor(c, s); isOther {
		change.foreign = &Foreign{Entry: e, Author: author, Context: s.Prose}
	}
	// An amend that states the entry again must not bring back a bullet that its author deleted.
	isRestatedByAmend := change.withdrawn && change.before.Text != ""
	if !run.isOutdated(e) && !isRestatedByAmend {
		change.needsBullet = true
	}
	run.keepBareWords(ev)
	run.record(ev)
	return nil
}

// record logs an event. If a later commit has spoken of its entry, it gets generation 0, which never wins.
func (run *capture) record(ev *eventlog.Event) {
	run.indexUnstated(ev)
	if run.isOutdated(run.tx.touch(ev.ID).entry) {
		run.tx.restore(ev)
	} else {
		run.tx.record(ev)
	}
}

// isOutdated reports whether a later commit has had its say on the entry already, as when older history is captured after newer.
func (run *capture) isOutdated(e *eventlog.Entry) bool {
	return e.HasEvent(func(ev *eventlog.Event) bool { return run.position[ev.Source] > run.now })
}

// isEarlier reports whether an event comes from before the statement being applied.
func (run *capture) isEarlier(ev *eventlog.Event) bool { return run.position[ev.Source] < run.now }

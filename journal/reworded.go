package journal

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/statement"
)

// A message can be reworded where no hook runs, as by `git history reword` or an agent's amend.
// The commit's diff then still adds the events of its old message.

// withdrawReworded takes back the events whose commits no longer say what they hold.
func (run *capture) withdrawReworded() error {
	suspects := run.unexplainedEvents()
	if len(suspects) == 0 {
		return nil
	}
	formers, err := run.history.FormerCommits(suspects)
	if err != nil {
		return err
	}
	for _, events := range slices.Collect(maps.Values(suspects)) {
		for _, ev := range events {
			if successor := formers[ev.Source].Successor; successor != "" && successor != ev.Stamp() {
				suspects[successor] = append(suspects[successor], ev)
			}
		}
	}
	for _, commit := range run.history.Graph.Commits {
		events := suspects[statement.StampOf(commit)]
		if len(events) == 0 || len(commit.Parents) == 0 {
			continue
		}
		c, err := run.history.Read(commit)
		if err == nil {
			err = run.withdrawLostWords(c, events, formers)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// unexplainedEvents lists, by stamp, the events that no message of the history states, and the reverts that read otherwise than theirs.
func (run *capture) unexplainedEvents() map[string][]*eventlog.Event {
	statements := map[string]*statement.Statement{}
	for _, c := range run.history.Commits {
		for _, s := range c.Statements {
			statements[s.Key] = s
		}
	}
	events := map[string][]*eventlog.Event{}
	for ev := range run.log.Events {
		isFromMessage := ev.Source != "" && ev.Link == "" && ev.Via == ""
		if !isFromMessage || ev.Verb == eventlog.WasForgotten || ev.Verb == eventlog.WasReworded {
			continue
		}
		s := statements[ev.Source]
		otherReason := s != nil && ev.StatesRevert() && ev.Text != s.Text
		isNoLongerStated := s == nil && !ev.IsFromRevert() // a message need not name what its commit reverts
		if otherReason || hasOtherLastDay(ev, s) || isNoLongerStated {
			events[ev.Stamp()] = append(events[ev.Stamp()], ev)
		}
	}
	return events
}

// hasOtherLastDay reports whether the statement behind an event, if there is one, now gives another last day.
// An entry that is pinned for good has taken none.
func hasOtherLastDay(ev *eventlog.Event, s *statement.Statement) bool {
	if s == nil || !ev.Verb.States() {
		return false
	}
	isPinnedForGood := ev.Verb == eventlog.WasPinned && ev.Until == ""
	return ev.Until != s.Until && !isPinnedForGood
}

// withdrawLostWords takes back those of the events that the commit's diff adds, and that were reworded out of its message.
func (run *capture) withdrawLostWords(c *statement.Commit, events []*eventlog.Event, formers map[string]statement.FormerCommit) error {
	added, err := run.history.AddedEvents(c)
	if err != nil {
		return err
	}
	lost := map[string]*statement.Statement{}
	for _, ev := range events {
		if !ev.IsIn(added) || run.stillSays(c, ev) {
			continue
		}
		former := formers[ev.Source]
		reworded, err := run.wasReworded(c, ev, former)
		if err != nil {
			return err
		}
		if reworded {
			lost[ev.Source] = &statement.Statement{Text: ev.Text, Prose: cmp.Or(former.Commit, c).Prose}
		}
	}
	gone := run.log.Find(func(ev *eventlog.Event) bool { return lost[ev.Source] != nil })
	if len(gone) == 0 {
		return nil
	}
	base, err := run.tx.now.at(c.Parents[0])
	for _, ev := range gone {
		if err == nil {
			err = run.tx.withdrawStated(ev, lost[ev.Source], base)
		}
	}
	run.applied[c] = true
	return err
}

// stillSays reports whether a commit's message holds what an event was logged for.
func (run *capture) stillSays(c *statement.Commit, ev *eventlog.Event) bool {
	if c.Any(func(s *statement.Statement) bool { return s.Key == ev.Source && hasOtherLastDay(ev, s) }) {
		return false
	}
	message := statement.PlainMessage(c.Commit)
	if ev.StatesRevert() {
		_, reason := statement.SplitRevert(ev.Text)
		return reason == "" || matchQuality(reason, "", message) > noMatch
	}
	if c.Any(func(s *statement.Statement) bool { return run.tx.answers(ev, c, s) }) {
		return true
	}
	// The words may stand under a key that the settings no longer name.
	return !run.statesNew(c) && strings.Contains(message, eventlog.Normalise(ev.Text))
}

// wasReworded reports whether an event came from an older message of c itself, and not from a commit that was squashed into it.
func (run *capture) wasReworded(c *statement.Commit, ev *eventlog.Event, former statement.FormerCommit) (bool, error) {
	standsInItsPlace := former.Successor == c.Stamp || c.Caused(ev)
	if c.HasKey(ev.Source) || former.Amended {
		return true, nil
	}
	if standsInItsPlace && run.statesNew(c) {
		return true, nil
	}
	return run.history.WasRewordedInto(former, c)
}

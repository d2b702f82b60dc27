package journal

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"ctxjournal/internal/git"
	"ctxjournal/internal/secret"
	"ctxjournal/internal/text"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/statement"
)

// A message can be reworded where no hook runs, as by `git history reword` or an agent's amend.
// The commit's diff then still adds the events of its old message.

// withdrawReworded takes back the events whose commits no longer say what they hold.
func (run *capture) withdrawReworded() error {
	if run.history.Hooked {
		return nil
	}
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
	for _, commit := range run.history.All {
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
	for _, ev := range run.log.Events {
		if ev.Dropped || ev.Source == "" || ev.Link != "" || ev.Verb == eventlog.WasForgotten {
			continue
		}
		s := statements[ev.Source]
		otherReason := s != nil && ev.Kind == eventlog.Revert && ev.Verb.States() && ev.Text != s.Text
		if otherReason || s == nil && !ev.IsFromRevert() { // a message need not name what its commit reverts
			events[ev.Stamp()] = append(events[ev.Stamp()], ev)
		}
	}
	return events
}

// withdrawLostWords takes back those of the events that the commit's diff adds, and that were reworded out of its message.
func (run *capture) withdrawLostWords(c *statement.Commit, events []*eventlog.Event, formers map[string]statement.FormerCommit) error {
	if err := run.history.ReadChanges([]*statement.Commit{c}); err != nil {
		return err
	}
	own, err := run.history.AddedEvents(c)
	if err != nil {
		return err
	}
	lost := map[string]*statement.Statement{}
	for _, ev := range events {
		if !slices.ContainsFunc(own, func(other *eventlog.Event) bool { return other.Line == ev.Line }) || run.stillSays(c, ev) {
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
	return run.withdrawSources(c, lost)
}

// wasReworded reports whether an event came from an older message of c itself, and not from a commit that was squashed into it.
func (run *capture) wasReworded(c *statement.Commit, ev *eventlog.Event, former statement.FormerCommit) (bool, error) {
	switch {
	case c.HasKey(ev.Source), former.Amended:
		return true, nil
	case run.statesNew(c) && (former.Successor == c.Stamp || c.Caused(ev)):
		return true, nil
	case former.Commit == nil || former.Tree != c.Tree || len(former.Parents) == 0:
		return false, nil
	}
	// The same change, made by the same author in the same second, unless `git merge --squash` copied it.
	before, err := run.history.Repo.Commit(former.Parents[0])
	if err != nil {
		return false, err
	}
	now, err := run.history.Repo.Commit(c.Parents[0])
	if err != nil {
		return false, err
	}
	madeAnew := slices.ContainsFunc(run.history.Moves, func(move git.Move) bool { return move.IsCommit() && move.To == c.ID })
	return before.Tree == now.Tree && former.Stamp == c.Stamp && !madeAnew, nil
}

// statesNew reports whether a commit has a statement that the log lacks.
func (run *capture) statesNew(c *statement.Commit) bool {
	return slices.ContainsFunc(c.Statements, func(s *statement.Statement) bool { return !run.log.HasSource(s.Key) })
}

// stillSays reports whether a commit's message holds what an event was logged for.
func (run *capture) stillSays(c *statement.Commit, ev *eventlog.Event) bool {
	message := eventlog.Normalise(secret.Redact(text.Clean(c.Message)))
	if ev.Kind == eventlog.Revert && ev.Verb.States() {
		_, reason := statement.SplitRevert(ev.Text)
		return matchQuality(reason, "", message) > noMatch || reason == ""
	}
	if slices.ContainsFunc(c.Statements, func(s *statement.Statement) bool { return run.answers(ev, c, s) }) {
		return true
	}
	// The words may stand under a key that the settings no longer name.
	return !run.statesNew(c) && strings.Contains(message, eventlog.Normalise(ev.Text))
}

// withdrawSources takes back the events of these source keys, which c's old message had.
func (run *capture) withdrawSources(c *statement.Commit, sources map[string]*statement.Statement) error {
	events := slices.DeleteFunc(slices.Clone(run.log.Events), func(ev *eventlog.Event) bool { return ev.Dropped || sources[ev.Source] == nil })
	if len(events) == 0 {
		return nil
	}
	base, err := Open(run.history.Repo.At(c.Parents[0]), run.cfg)
	if err != nil {
		return err
	}
	for _, ev := range events {
		if err := run.withdrawEvent(ev, sources[ev.Source], base); err != nil {
			return err
		}
	}
	run.applied[c] = true
	return nil
}

package journal

import (
	"slices"
	"strings"

	"ctxjournal/internal/git"
	"ctxjournal/internal/secret"
	"ctxjournal/internal/text"
)

// A message can be reworded where no hook runs, as by `git history reword` or an agent's amend.
// The commit's diff then still adds the events of its old message.

// withdrawReworded takes back the events whose commits no longer say what they hold.
func (run *capture) withdrawReworded() error {
	suspects := run.unexplainedEvents()
	if len(suspects) == 0 {
		return nil
	}
	for _, commit := range run.history.commits {
		events := suspects[stampOf(commit)]
		if len(events) == 0 || len(commit.Parents) == 0 {
			continue
		}
		c, err := run.history.of(commit)
		if err == nil {
			err = run.withdrawLostWords(c, events)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// unexplainedEvents lists, by stamp, the events that no message of the history states, and the reverts that read otherwise than theirs.
func (run *capture) unexplainedEvents() map[string][]*event {
	statements := map[string]*Statement{}
	for _, c := range run.history.Stated {
		for _, s := range c.Statements {
			statements[s.key] = s
		}
	}
	events := map[string][]*event{}
	for _, ev := range run.log.lines {
		if ev.dropped || ev.source == "" || ev.link != "" || ev.verb == forgotten {
			continue
		}
		s := statements[ev.source]
		otherReason := s != nil && ev.kind == Revert && ev.verb.states() && ev.text != s.Text
		if otherReason || s == nil && !ev.isFromRevert() { // a message need not name what its commit reverts
			events[ev.stamp()] = append(events[ev.stamp()], ev)
		}
	}
	return events
}

// withdrawLostWords takes back those of the events that the commit's diff adds, and that were reworded out of its message.
func (run *capture) withdrawLostWords(c *Stated, events []*event) error {
	if err := run.history.diff([]*Stated{c}); err != nil {
		return err
	}
	own, err := run.history.ownEvents(c)
	if err != nil {
		return err
	}
	lost := map[string]bool{}
	for _, ev := range events {
		if !slices.ContainsFunc(own, func(other *event) bool { return other.line == ev.line }) || run.stillSays(c, ev) {
			continue
		}
		// With another subject, it may be from a commit of the same second that was squashed into this one.
		if lost[ev.source] = ev.subject == c.subject; !lost[ev.source] {
			if lost[ev.source], err = run.history.wasAmendedAway(ev); err != nil {
				return err
			}
		}
	}
	return run.withdrawSources(c, lost)
}

// stillSays reports whether a commit's message holds what an event was logged for.
func (run *capture) stillSays(c *Stated, ev *event) bool {
	message := normalise(secret.Redact(text.Clean(c.Message)))
	if ev.kind == Revert && ev.verb.states() {
		_, reason := splitRevert(ev.text)
		return matchQuality(reason, "", message) > noMatch || reason == ""
	}
	if slices.ContainsFunc(c.Statements, func(s *Statement) bool { return run.answers(ev, c, s) }) {
		return true
	}
	// The words may stand under a key that the settings no longer name.
	statesNew := slices.ContainsFunc(c.Statements, func(s *Statement) bool { return !run.log.logged(s.key) })
	return !statesNew && strings.Contains(message, normalise(ev.text))
}

// withdrawSources takes back the events of these source keys, which c's old message had.
func (run *capture) withdrawSources(c *Stated, sources map[string]bool) error {
	events := slices.DeleteFunc(slices.Clone(run.log.lines), func(ev *event) bool { return ev.dropped || !sources[ev.source] })
	if len(events) == 0 {
		return nil
	}
	base, err := Open(run.history.repo.At(c.Parents[0]), run.cfg)
	if err != nil {
		return err
	}
	for _, ev := range events {
		if err := run.withdrawEvent(ev, &Statement{Text: ev.text, context: c.prose}, base); err != nil {
			return err
		}
	}
	run.applied[c] = true
	return nil
}

// amendReach is how many moves of HEAD are searched for an amend.
const amendReach = 200

// wasAmendedAway reports whether this clone saw the commit behind an event replaced by an amend.
func (h *History) wasAmendedAway(ev *event) (bool, error) {
	if h.moves == nil {
		moves, err := h.repo.Moves(amendReach)
		if err != nil {
			return false, err
		}
		h.moves = append([]git.Move{}, moves...)
	}
	for _, move := range h.moves {
		if !move.IsAmend() || move.From == "" {
			continue
		}
		old, err := h.named(move.From)
		if err != nil {
			return false, err
		}
		amended, err := h.named(move.To)
		if err != nil {
			return false, err
		}
		if old.hasKey(ev.source) && !amended.hasKey(ev.source) {
			return true, nil
		}
	}
	return false, nil
}

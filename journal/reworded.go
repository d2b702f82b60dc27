package journal

import (
	"cmp"
	"maps"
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
	if run.history.Hooked {
		return nil
	}
	suspects := run.unexplainedEvents()
	if len(suspects) == 0 {
		return nil
	}
	formers, err := run.history.formerCommits(suspects)
	if err != nil {
		return err
	}
	for _, events := range slices.Collect(maps.Values(suspects)) {
		for _, ev := range events {
			if successor := formers[ev.source].successor; successor != "" && successor != ev.stamp() {
				suspects[successor] = append(suspects[successor], ev)
			}
		}
	}
	for _, commit := range run.history.commits {
		events := suspects[stampOf(commit)]
		if len(events) == 0 || len(commit.Parents) == 0 {
			continue
		}
		c, err := run.history.of(commit)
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
func (run *capture) withdrawLostWords(c *Stated, events []*event, formers map[string]formerCommit) error {
	if err := run.history.diff([]*Stated{c}); err != nil {
		return err
	}
	own, err := run.history.ownEvents(c)
	if err != nil {
		return err
	}
	lost := map[string]*Statement{}
	for _, ev := range events {
		if !slices.ContainsFunc(own, func(other *event) bool { return other.line == ev.line }) || run.stillSays(c, ev) {
			continue
		}
		former := formers[ev.source]
		reworded, err := run.wasReworded(c, ev, former)
		if err != nil {
			return err
		}
		if reworded {
			lost[ev.source] = &Statement{Text: ev.text, context: cmp.Or(former.Stated, c).prose}
		}
	}
	return run.withdrawSources(c, lost)
}

// wasReworded reports whether an event came from an older message of c itself, and not from a commit that was squashed into it.
func (run *capture) wasReworded(c *Stated, ev *event, former formerCommit) (bool, error) {
	switch {
	case c.hasKey(ev.source), former.amended:
		return true, nil
	case run.statesNew(c) && (former.successor == c.stamp || c.caused(ev)):
		return true, nil
	case former.Stated == nil || former.Tree != c.Tree || len(former.Parents) == 0:
		return false, nil
	}
	// The same change, made by the same author in the same second, unless `git merge --squash` copied it.
	before, err := run.history.repo.Commit(former.Parents[0])
	if err != nil {
		return false, err
	}
	now, err := run.history.repo.Commit(c.Parents[0])
	if err != nil {
		return false, err
	}
	madeAnew := slices.ContainsFunc(run.history.moves, func(move git.Move) bool { return move.IsCommit() && move.To == c.ID })
	return before.Tree == now.Tree && former.stamp == c.stamp && !madeAnew, nil
}

// statesNew reports whether a commit has a statement that the log lacks.
func (run *capture) statesNew(c *Stated) bool {
	return slices.ContainsFunc(c.Statements, func(s *Statement) bool { return !run.log.logged(s.key) })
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
	return !run.statesNew(c) && strings.Contains(message, normalise(ev.text))
}

// withdrawSources takes back the events of these source keys, which c's old message had.
func (run *capture) withdrawSources(c *Stated, sources map[string]*Statement) error {
	events := slices.DeleteFunc(slices.Clone(run.log.lines), func(ev *event) bool { return ev.dropped || sources[ev.source] == nil })
	if len(events) == 0 {
		return nil
	}
	base, err := Open(run.history.repo.At(c.Parents[0]), run.cfg)
	if err != nil {
		return err
	}
	for _, ev := range events {
		if err := run.withdrawEvent(ev, sources[ev.source], base); err != nil {
			return err
		}
	}
	run.applied[c] = true
	return nil
}

// formerCommit is a commit that HEAD was once at, and what took its place.
type formerCommit struct {
	*Stated
	successor string // the stamp of the commit that replaced it by an amend, or after a reset
	amended   bool
}

// reflogReach is how many moves of HEAD are searched for a reworded commit.
const reflogReach = 200

// formerCommits finds in the reflog the commits that events were logged for. It lists them by source key.
func (h *History) formerCommits(byStamp map[string][]*event) (formers map[string]formerCommit, err error) {
	if h.moves, err = h.repo.Moves(reflogReach); err != nil {
		return nil, err
	}
	formers = map[string]formerCommit{}
	for i, move := range h.moves {
		if move.From == "" || move.From == move.To {
			continue
		}
		old, err := h.repo.Commit(move.From)
		if err != nil {
			return nil, err
		}
		if byStamp[stampOf(old)] == nil {
			continue
		}
		former, err := h.formerCommit(old, h.moves[:i+1])
		if err != nil {
			return nil, err
		}
		for _, s := range former.Statements {
			if formers[s.key].successor == "" {
				formers[s.key] = former
			}
		}
	}
	return formers, nil
}

// formerCommit describes the commit that the last of these moves, which are newest first, left.
func (h *History) formerCommit(old *git.Commit, moves []git.Move) (former formerCommit, err error) {
	if former.Stated, err = h.of(old); err != nil {
		return former, err
	}
	move := moves[len(moves)-1]
	former.amended = move.IsAmend()
	if move.IsReset() && len(moves) > 1 && moves[len(moves)-2].IsCommit() {
		move = moves[len(moves)-2]
	} else if !former.amended {
		return former, nil
	}
	next, err := h.repo.Commit(move.To)
	if err == nil && slices.Equal(next.Parents, old.Parents) {
		former.successor = stampOf(next)
	}
	return former, err
}

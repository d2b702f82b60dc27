package journal

import (
	"slices"

	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
)

// effects is what one commit did to entries.
type effects struct {
	brought []*Entry // it stated them, or brought them back
	retired []*Entry // it reverted them
}

// unstatedEffects lists what a commit did that its message does not show: what its diff adds to the log,
// as a squash or a fixup does, and what was logged for it from its pull request or as a revert that it does not name.
func (run *capture) unstatedEffects(c *Stated) (effects, error) {
	if !run.Exists {
		return effects{}, nil
	}
	events, err := run.history.squashedEvents(c)
	if run.byStamp == nil {
		run.byStamp = map[string][]*event{}
		for _, ev := range run.log.lines {
			run.index(ev)
		}
	}
	for _, ev := range run.byStamp[c.stamp] {
		if !ev.dropped && ev.subject == c.subject && (ev.verb.states() || !c.reverts()) {
			events = append(events, ev)
		}
	}
	var done effects
	for _, ev := range events {
		switch e := run.log.byID[ev.id]; {
		case e == nil:
		case ev.verb.states() || ev.verb == restored:
			done.brought = append(done.brought, e)
		case ev.verb == retired && ev.cause == Reverted:
			done.retired = append(done.retired, e)
		}
	}
	// What it both brought and reverted was never there.
	done.retired = slices.DeleteFunc(done.retired, func(e *Entry) bool { return slices.Contains(done.brought, e) })
	return done, err
}

// reverts reports whether the commit's message shows it to be a revert.
func (c *Stated) reverts() bool {
	return slices.ContainsFunc(c.Statements, func(s *Statement) bool { return s.Revert != nil })
}

// hasKey reports whether one of the commit's statements has this source key.
func (c *Stated) hasKey(source string) bool {
	return slices.ContainsFunc(c.Statements, func(s *Statement) bool { return s.key == source })
}

// caused reports whether an event was logged for this commit.
func (c *Stated) caused(ev *event) bool {
	return ev.stamp() == c.stamp && (ev.subject == c.subject || c.hasKey(ev.source))
}

func (ev *event) stamp() string { return ev.source[:min(len(ev.source), stampLength)] }

func (run *capture) index(ev *event) {
	if run.byStamp != nil && (ev.link != "" || ev.verb.states() && ev.kind == Revert) {
		run.byStamp[ev.stamp()] = append(run.byStamp[ev.stamp()], ev)
	}
}

// squashedEvents lists the events that a commit adds to the log for commits that are not in its history.
// The others that it adds are its own or, after a deferral or a `sync`, its ancestors'.
func (h *History) squashedEvents(c *Stated) ([]*event, error) {
	if len(c.Parents) != 1 {
		return nil, nil
	}
	log, err := h.repo.At(c.ID).BlobID(h.cfg.Log)
	if err != nil || log == "" {
		return nil, err
	}
	if err := h.diff([]*Stated{c}); err != nil {
		return nil, err
	}
	added, err := h.ownEvents(c)
	if err != nil {
		return nil, err
	}
	return h.withoutAncestors(c, slices.DeleteFunc(added, func(ev *event) bool { return ev.source == "" || c.hasKey(ev.source) }))
}

// withoutAncestors drops the events that were logged for an ancestor of c. Where a shallow clone may hide that ancestor, it drops all.
func (h *History) withoutAncestors(c *Stated, events []*event) ([]*event, error) {
	if len(events) == 0 {
		return nil, nil
	}
	stamps, oldest := map[string]bool{}, c.day()
	for _, ev := range events {
		stamps[ev.stamp()], oldest = true, min(oldest, ev.day)
	}
	var suspects []*git.Commit
	hidden := false
	const earliestZone = " 00:00:00 +1400"
	err := h.repo.EachCommit(func(ancestor *git.Commit) bool {
		if stamps[stampOf(ancestor)] {
			suspects = append(suspects, ancestor)
		}
		hidden = hidden || h.repo.Shallow && len(ancestor.Parents) == 0
		return true
	}, "--since="+oldest+earliestZone, c.Parents[0], "--")
	if err != nil || hidden {
		return nil, err
	}
	for _, suspect := range suspects {
		ancestor, err := h.of(suspect)
		if err != nil {
			return nil, err
		}
		events = slices.DeleteFunc(events, ancestor.caused)
	}
	return events, nil
}

// NoteCarriedOver names the entries that a commit took over from commits that were reset, and that its own message does not state.
// It may be a squash, whose entries should stay, or a correction, so a person decides. undone is the files before the reset.
func (j *Journal) NoteCarriedOver(h *History, commit *git.Commit, undone files.Snapshot) error {
	c, err := h.of(commit)
	if err != nil {
		return err
	}
	events, err := h.squashedEvents(c)
	if err != nil || len(events) == 0 {
		return err
	}
	before, err := Open(undone, j.cfg)
	if err != nil {
		return err
	}
	restated, _ := j.ownEntries(c.Statements)
	var kept []*Entry
	for _, ev := range events {
		if ev.verb.states() && before.log.has(ev) && j.log.has(ev) && !restated[ev.id] {
			kept = append(kept, j.log.byID[ev.id])
		}
	}
	j.notes = append(j.notes, listing("kept %s of the commits that were reset, though no message states that any more; `ctxjournal forget ID` removes one:", kept)...)
	return nil
}

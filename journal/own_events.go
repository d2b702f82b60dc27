package journal

import (
	"slices"

	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/statement"
)

// effects is what one commit did to entries.
type effects struct {
	brought []*eventlog.Entry // it stated them, or brought them back
	retired []*eventlog.Entry // it reverted them
}

// unstatedEffects lists what a commit did that its message does not show: what its diff adds to the log,
// as a squash or a fixup does, and what was logged for it from its pull request or as a revert that it does not name.
func (run *capture) unstatedEffects(c *statement.Commit) (effects, error) {
	if !run.Exists {
		return effects{}, nil
	}
	events, err := run.history.SquashedEvents(c)
	if run.byStamp == nil {
		run.byStamp = map[string][]*eventlog.Event{}
		for _, ev := range run.log.Events {
			run.index(ev)
		}
	}
	for _, ev := range run.byStamp[c.Stamp] {
		if !ev.Dropped && ev.Subject == c.LoggedSubject && (ev.Verb.States() || !c.IsRevert()) {
			events = append(events, ev)
		}
	}
	var done effects
	for _, ev := range events {
		switch e := run.log.ByID[ev.ID]; {
		case e == nil:
		case ev.Verb.States() || ev.Verb == eventlog.WasRestored:
			done.brought = append(done.brought, e)
		case ev.Verb == eventlog.WasRetired && ev.Cause == eventlog.Reverted:
			done.retired = append(done.retired, e)
		}
	}
	// What it both brought and reverted was never there.
	done.retired = slices.DeleteFunc(done.retired, func(e *eventlog.Entry) bool { return slices.Contains(done.brought, e) })
	return done, err
}

func (run *capture) index(ev *eventlog.Event) {
	if run.byStamp != nil && (ev.Link != "" || ev.Verb.States() && ev.Kind == eventlog.Revert) {
		run.byStamp[ev.Stamp()] = append(run.byStamp[ev.Stamp()], ev)
	}
}

// NoteCarriedOver names the entries that a commit took over from commits that were reset, and that its own message does not state.
// It may be a squash, whose entries should stay, or a correction, so a person decides. undone is the files before the reset.
func (j *Journal) NoteCarriedOver(h *statement.History, commit *git.Commit, undone files.Snapshot) error {
	c, err := h.Read(commit)
	if err != nil {
		return err
	}
	events, err := h.SquashedEvents(c)
	if err != nil || len(events) == 0 {
		return err
	}
	before, err := Open(undone, j.cfg)
	if err != nil {
		return err
	}
	restated, _ := j.ownEntries(c.Statements)
	var kept []*eventlog.Entry
	for _, ev := range events {
		if ev.Verb.States() && before.log.Has(ev) && j.log.Has(ev) && !restated[ev.ID] {
			kept = append(kept, j.log.ByID[ev.ID])
		}
	}
	j.notes = append(j.notes, listing("kept %s of the commits that were reset, though no message states that any more; `ctxjournal forget ID` removes one:", kept)...)
	return nil
}

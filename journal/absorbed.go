package journal

import (
	"maps"
	"slices"
	"strings"

	"ctxjournal/internal/git"
)

// unstated lists a commit's entries that its message does not show: those that were recovered from
// its pull request, a revert that its message does not name, and those of commits that were squashed into it.
func (run *capture) unstated(c *Stated) ([]*Entry, error) {
	if !run.Exists {
		return nil, nil
	}
	events, err := run.history.absorbed(c)
	if run.byStamp == nil {
		run.byStamp = map[string][]*event{}
		for _, ev := range run.log.lines {
			run.index(ev)
		}
	}
	for _, ev := range run.byStamp[c.stamp] {
		if !ev.dropped && ev.subject == c.subject && ev.verb.states() {
			events = append(events, ev)
		}
	}
	var entries []*Entry
	for _, ev := range events {
		if e := run.log.byID[ev.id]; e != nil {
			entries = append(entries, e)
		}
	}
	return entries, err
}

// hiddenRevert lists what a commit retired and brought back by a revert that only its pull request shows.
// It uses the index that unstated builds.
func (run *capture) hiddenRevert(c *Stated) (took, gave []*Entry) {
	if slices.ContainsFunc(c.Statements, func(s *Statement) bool { return s.Revert != nil }) {
		return nil, nil
	}
	for _, ev := range run.byStamp[c.stamp] {
		switch {
		case ev.dropped || ev.subject != c.subject:
		case ev.verb == retired && ev.cause == Reverted:
			took = append(took, run.log.byID[ev.id])
		case ev.verb == restored:
			gave = append(gave, run.log.byID[ev.id])
		}
	}
	return took, gave
}

func (ev *event) stamp() string { return ev.source[:min(len(ev.source), stampLength)] }

func (run *capture) index(ev *event) {
	if run.byStamp != nil && (ev.link != "" || ev.verb.states() && ev.kind == Revert) {
		run.byStamp[ev.stamp()] = append(run.byStamp[ev.stamp()], ev)
	}
}

// absorbed lists the entries that a commit adds to the log for commits that are not in its history.
// The others that it adds, after a deferral or a `sync`, belong to its ancestors.
func (h *History) absorbed(c *Stated) ([]*event, error) {
	if len(c.Parents) != 1 {
		return nil, nil
	}
	own, err := h.repo.At(c.ID).BlobID(h.cfg.Log)
	if err != nil || own == "" {
		return nil, err
	}
	if err := h.diff([]*Stated{c}); err != nil {
		return nil, err
	}
	added, err := h.ownEvents(c)
	foreign, oldest := map[string][]*event{}, c.day()
	for _, ev := range added {
		if ev.verb.states() && ev.source != "" && ev.stamp() != c.stamp {
			foreign[ev.stamp()], oldest = append(foreign[ev.stamp()], ev), min(oldest, ev.day)
		}
	}
	if err != nil || len(foreign) == 0 || h.repo.Shallow {
		return nil, err
	}
	const earliestZone = " 00:00:00 +1400"
	err = h.repo.EachCommit(func(ancestor *git.Commit) bool {
		delete(foreign, stampOf(ancestor))
		return len(foreign) > 0
	}, "--since="+oldest+earliestZone, c.Parents[0], "--")
	events := slices.Concat(slices.Collect(maps.Values(foreign))...)
	slices.SortFunc(events, func(a, b *event) int { return strings.Compare(a.line, b.line) })
	return events, err
}

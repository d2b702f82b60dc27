package statement

import (
	"slices"

	"ctxjournal/internal/git"
	"ctxjournal/journal/eventlog"
)

// SquashedEvents lists the events that a commit adds to the log for commits that are not in its history.
// The others that it adds are its own or, after a deferral or a `sync`, its ancestors', or come from lessons that it only carried.
func (h *History) SquashedEvents(c *Commit) ([]*eventlog.Event, error) {
	if len(c.Parents) != 1 {
		return nil, nil
	}
	log, err := h.Repo.At(c.ID).BlobID(h.cfg.Log)
	if err != nil || log == "" {
		return nil, err
	}
	added, err := h.AddedEvents(c)
	if err != nil {
		return nil, err
	}
	return h.withoutAncestors(c, slices.DeleteFunc(added, func(ev *eventlog.Event) bool { return ev.Source == "" || ev.Via != "" || c.HasKey(ev.Source) }))
}

// withoutAncestors drops the events that were logged for an ancestor of c. Where a shallow clone may hide that ancestor, it drops all.
func (h *History) withoutAncestors(c *Commit, events []*eventlog.Event) ([]*eventlog.Event, error) {
	if len(events) == 0 {
		return nil, nil
	}
	stamps, oldest := map[string]bool{}, c.Day()
	for _, ev := range events {
		stamps[ev.Stamp()], oldest = true, min(oldest, ev.Day)
	}
	var suspects []*git.Commit
	hidden := false
	const earliestZone = " 00:00:00 +1400"
	err := h.Repo.EachCommit(func(ancestor *git.Commit) bool {
		if stamps[StampOf(ancestor)] {
			suspects = append(suspects, ancestor)
		}
		hidden = hidden || h.Repo.Shallow && len(ancestor.Parents) == 0
		return true
	}, "--since="+oldest+earliestZone, c.Parents[0], "--")
	if err != nil || hidden {
		return nil, err
	}
	for _, suspect := range suspects {
		ancestor, err := h.Read(suspect)
		if err != nil {
			return nil, err
		}
		events = slices.DeleteFunc(events, ancestor.Caused)
	}
	return events, nil
}

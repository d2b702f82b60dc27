package journal

import (
	"slices"
	"strings"

	"ctxjournal/internal/text"
	"ctxjournal/journal/archive"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
)

// Text that a person took out must not return because another branch pruned it, or because a revert undid a prune.

// keepDeleted logs the hand deletion of each bullet that one parent deleted while another only pruned it.
func (j *Journal) keepDeleted(parents []*Journal) {
	for _, parent := range parents {
		for _, there := range parent.log.Entries {
			e := j.log.ByID[there.ID]
			if there.State != eventlog.Live || e == nil || !eventlog.IsSummarized(e) || !parent.DeletedByHand(there) {
				continue
			}
			if !slices.ContainsFunc(e.Events, func(ev *eventlog.Event) bool { return ev.Verb != eventlog.WasPruned && !parent.log.Has(ev) }) {
				j.record(&eventlog.Event{Day: e.Events[len(e.Events)-1].Day, ID: e.ID, Verb: eventlog.WasDeleted})
			}
		}
	}
}

// KeepDeletedText takes out of the archive the hand-written units that a merge's base had on its page, and one of its parents deleted whole.
func (j *Journal) KeepDeletedText(base *Journal, parents ...*Journal) error {
	was := map[string]bool{}
	for _, b := range base.page.Blocks {
		was[archive.PieceKey(b.Text)] = true
	}
	for _, parent := range parents {
		a, err := archive.OpenArchive(parent.draft, parent.cfg.Archive())
		if err != nil {
			return err
		}
		left := text.WithLineEnd(parent.pageText+a.Content, "\n")
		stands := func(b *page.Block) bool {
			return !was[archive.PieceKey(b.Text)] || strings.Contains(left, archive.PieceKey(b.Text))
		}
		if err := j.cutArchived(func(u archive.Unit, n *page.Node) bool {
			return n == u.Node && !slices.ContainsFunc(n.Blocks(), stands)
		}); err != nil {
			return err
		}
	}
	return nil
}

func (j *Journal) cutArchived(unwanted func(u archive.Unit, part *page.Node) bool) error {
	a, err := archive.OpenArchive(j.draft, j.cfg.Archive())
	if err != nil {
		return err
	}
	rest := a.Without(unwanted)
	if rest == a.Content {
		return nil
	}
	j.tidy = true // the summary must follow
	return j.draft.Write(j.cfg.Archive(), rest)
}

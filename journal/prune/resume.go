package prune

import (
	"maps"
	"slices"
	"strings"

	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/journal/archive"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/merge"
	"ctxjournal/journal/page"
)

// wasInterrupted reports whether the page still had bullets that the log says were pruned,
// as when a run was killed before its last write, or a text merge kept them.
func (p *pruner) wasInterrupted() bool {
	removed := maps.Clone(p.Owners)
	for _, b := range p.Page.Blocks {
		delete(removed, b)
	}
	return slices.ContainsFunc(slices.Collect(maps.Values(removed)), (*eventlog.Entry).IsSummarized)
}

// withoutArchived returns a page less the units that some pieces of the archive hold.
func withoutArchived(loc config.Location, content, pieces string) string {
	if pieces == "" {
		return content
	}
	p := newPruner(Job{Location: loc, Page: page.Parse(content), Today: page.AnyDay}, false)
	p.archive = archive.Parse(pieces)
	p.resume()
	return p.Page.String()
}

// resume takes off the page what is in the archive already.
func (p *pruner) resume() {
	p.survey()
	var sweep func(nodes []*page.Node)
	sweep = func(nodes []*page.Node) {
		for _, n := range nodes {
			if p.archive.Holds(n, p.links) {
				p.take(unit{Node: n})
			} else if !p.whole[n] {
				sweep(p.units(n))
			}
		}
	}
	sweep(p.units(p.root))
	p.Page.TakeOut(p.gone)
	p.leaving = nil
}

// CrashSafe sets the interim content of each page in a batch that merge.Carry made: its old and new bullets together.
// Text bound for the archive is written there first and then leaves at once, since a later commit may not see that file.
func CrashSafe(loc config.Location, edits []files.Edit) []files.Edit {
	archived := ""
	for i, edit := range edits {
		switch pageAt, isPage := loc.OfPage(edit.Path); {
		case edit.Path == loc.Archive():
			edits[i].Interim, archived = edit.After, strings.TrimPrefix(edit.After, edit.Before)
		case isPage:
			edits[i].Interim = merge.WithOldText(withoutArchived(pageAt, edit.Before, archived), edit.After)
		}
	}
	return edits
}

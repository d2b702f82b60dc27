package journal

import (
	"maps"
	"slices"

	"ctxjournal/internal/config"
)

// wasInterrupted reports whether the page still had bullets that the log says were pruned,
// as when a run was killed before its last write, or a text merge kept them.
func (p *pruner) wasInterrupted() bool {
	removed := maps.Clone(p.owners)
	for _, b := range p.page.each {
		delete(removed, b)
	}
	return slices.ContainsFunc(slices.Collect(maps.Values(removed)), isSummarized)
}

// withoutArchived returns a page less the units that some pieces of the archive hold.
func withoutArchived(cfg config.Config, content, pieces string) string {
	if pieces == "" {
		return content
	}
	p := (&Journal{cfg: cfg, page: parsePage(content)}).newPruner("9", nil)
	p.archive = parseArchive("", pieces)
	p.resume()
	return p.page.String()
}

// resume takes off the page what is in the archive already.
func (p *pruner) resume() {
	p.survey()
	var sweep func(nodes []*node)
	sweep = func(nodes []*node) {
		for _, n := range nodes {
			if p.archive.holds(n, p.links) {
				p.take(unit{node: n})
			} else {
				sweep(p.units(n))
			}
		}
	}
	sweep(p.units(p.root))
	p.page.takeOut(p.gone)
	p.leaving = nil
}

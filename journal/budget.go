package journal

import (
	"maps"
	"slices"
	"time"

	"ctxjournal/internal/text"
)

const prunedExcerpt = 48

// pruner brings one page under its budget.
type pruner struct {
	*Journal
	today     string
	budget    Size
	owners    map[*block]*Entry
	automatic bool // only dated entries may leave
	listing   folderCache

	archivePath    string
	archive        *archive
	links          linkMover
	summarized     map[*section]bool // it held the summary
	belowEarlier   map[*section]bool // it followed the summary
	earlierHeading *block            // of the old summary

	root      *node
	newestDay string
	lineTimes []time.Time

	size    Size // of the page, less what is leaving
	noted   int  // how many notes the summary will have
	gone    map[*block]bool
	left    map[*node]int
	leaving []unit
}

func (j *Journal) newPruner(today string, owners map[*block]*Entry) *pruner {
	return &pruner{
		Journal: j, today: today, budget: Size{j.cfg.MaxLines, j.cfg.MaxBytes}, owners: owners, listing: newFolderCache(j.draft),
		archivePath: j.ArchivePath(), summarized: map[*section]bool{}, belowEarlier: map[*section]bool{},
		gone: map[*block]bool{}, left: map[*node]int{},
	}
}

// fitBudget is the prune that follows a capture or a merge. It does next to nothing while the page fits.
func (j *Journal) fitBudget(today string, owners map[*block]*Entry) (Pruning, error) {
	p := j.newPruner(today, owners)
	p.automatic = true
	return p.run(p.summaryIsStale())
}

// refreshSummary keeps the summary true where nothing is to be pruned.
func (j *Journal) refreshSummary(owners map[*block]*Entry) error {
	if p := j.newPruner("", owners); p.summaryIsStale() {
		return p.rewriteSummary()
	}
	return nil
}

// summaryIsStale reports whether the set of pruned entries may have changed under the summary.
func (p *pruner) summaryIsStale() bool {
	changed := slices.ContainsFunc(p.changed, func(e *Entry) bool { return isSummarized(e) || isSummarized(p.before[e]) })
	written := slices.Collect(maps.Keys(p.page.summaryBlocks()))
	squeezedOut := !slices.ContainsFunc(written, isSummaryLine) // there may be room by now
	return p.wasInterrupted() || (p.tidy || changed || squeezedOut) && len(written) > 0
}

// survey reads the page as units.
func (p *pruner) survey() {
	p.root = p.page.outline(p.today)
	p.protect()
	p.links = p.linkMover()
}

func (p *pruner) fits() bool { return sizeOf(p.page.String()).Fits(p.budget) }

func (p *pruner) readArchive() (err error) {
	if p.archive == nil {
		p.archive, err = p.openArchive()
	}
	return err
}

func (p *pruner) rewriteSummary() error {
	if err := p.readArchive(); err != nil {
		return err
	}
	p.dropSummary()
	p.summarize()
	return nil
}

func (p *pruner) run(stale bool) (Pruning, error) {
	if stale && p.wasInterrupted() {
		if err := p.readArchive(); err != nil {
			return Pruning{}, err
		}
		p.dropSummary()
		p.resume()
		p.summarize()
		stale = false
	}
	switch {
	case !p.fits():
	case stale:
		return Pruning{}, p.rewriteSummary()
	default:
		return Pruning{}, nil
	}
	if err := p.readArchive(); err != nil {
		return Pruning{}, err
	}
	p.dropSummary()
	if p.page.fixGaps(); sizeOf(p.page.tail).Lines > 1 { // blank lines at the end are worth less than any entry
		p.page.tail = ""
	}
	p.survey()
	if err := p.readLineTimes(); err != nil {
		return Pruning{}, err
	}
	p.choose()
	pruning, err := p.commit()
	p.summarize()
	if pruning.Over = !p.fits(); err != nil || !pruning.Over || len(pruning.Moved) == 0 {
		return pruning, err
	}
	// What left may have changed the blank lines around what stayed, which no estimate foresees.
	again := p.newPruner(p.today, p.owners)
	again.automatic = p.automatic
	more, err := again.run(false)
	return Pruning{Moved: append(pruning.Moved, more.Moved...), Pruned: append(pruning.Pruned, more.Pruned...), Over: more.Over}, err
}

// commit logs the entries that left, and archives the rest.
func (p *pruner) commit() (Pruning, error) {
	pruning := Pruning{Moved: slices.Grow([]Moved(nil), len(p.leaving))}
	written := make([]unit, 0, len(p.leaving))
	for _, u := range p.leaving {
		switch {
		case u.entry == nil && !p.archive.holds(u.node, p.links):
			written = append(written, u)
		case u.entry != nil && u.entry.State == Live:
			p.record(&event{day: p.today, id: u.entry.ID, verb: pruned, text: text.Clip(u.entry.Text, prunedExcerpt)})
			pruning.Pruned = append(pruning.Pruned, u.entry)
		}
		pruning.Moved = append(pruning.Moved, p.describe(u))
	}
	if len(written) == 0 {
		return pruning, nil
	}
	maps.DeleteFunc(p.links.staying, func(_ string, heading *block) bool { return p.gone[heading] })
	slices.SortFunc(written, func(a, b unit) int { return a.line() - b.line() })
	p.leaving = nil
	p.archive.add(p.page, written, p.links)
	return pruning, p.draft.Write(p.archivePath, p.archive.content)
}

func (n *node) line() int {
	for len(n.own) == 0 {
		n = n.children[0]
	}
	return n.own[0].line
}

// day is the unit's age as a date, or "" where only its place is known.
func (u unit) day() string {
	if u.source == FromPosition {
		return ""
	}
	return u.age[:min(len(u.age), len(time.DateOnly))]
}

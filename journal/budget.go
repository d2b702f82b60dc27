package journal

import (
	"maps"
	"slices"
	"time"

	"ctxjournal/internal/text"
	"ctxjournal/journal/archive"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
)

const prunedExcerpt = 48

// pruner brings one page under its budget.
type pruner struct {
	*Journal
	today     string
	budget    page.Size
	owners    page.Owners
	automatic bool // only dated entries may leave
	listing   folderCache

	archive        *archive.Archive
	links          archive.Links
	summarized     map[*page.Section]bool // it held the summary
	belowEarlier   map[*page.Section]bool // it followed the summary
	earlierHeading *page.Block            // of the old summary

	root      *page.Node
	newestDay string
	lineTimes []time.Time

	size    page.Size // of the page, less what is leaving
	noted   int       // how many notes the summary will have
	gone    map[*page.Block]bool
	left    map[*page.Node]int
	leaving []unit
}

func (j *Journal) newPruner(today string, owners page.Owners) *pruner {
	return &pruner{
		Journal: j, today: today, budget: page.Size{Lines: j.cfg.MaxLines, Bytes: j.cfg.MaxBytes}, owners: owners, listing: newFolderCache(j.draft),
		summarized: map[*page.Section]bool{}, belowEarlier: map[*page.Section]bool{},
		gone: map[*page.Block]bool{}, left: map[*page.Node]int{},
	}
}

// fitBudget is the prune that follows a capture or a merge. It does next to nothing while the page fits.
func (j *Journal) fitBudget(today string, owners page.Owners) (Pruning, error) {
	p := j.newPruner(today, owners)
	p.automatic = true
	return p.run(p.summaryIsStale())
}

// refreshSummary keeps the summary true where nothing is to be pruned.
func (j *Journal) refreshSummary(owners page.Owners) error {
	if p := j.newPruner("", owners); p.summaryIsStale() {
		return p.rewriteSummary()
	}
	return nil
}

// summaryIsStale reports whether the set of pruned entries may have changed under the summary.
func (p *pruner) summaryIsStale() bool {
	changed := slices.ContainsFunc(p.changed, func(e *eventlog.Entry) bool { return eventlog.IsSummarized(e) || eventlog.IsSummarized(p.before[e]) })
	written := slices.Collect(maps.Keys(p.page.SummaryBlocks()))
	squeezedOut := !slices.ContainsFunc(written, page.IsSummaryLine) // there may be room by now
	return p.wasInterrupted() || (p.tidy || changed || squeezedOut) && len(written) > 0
}

// survey reads the page as units.
func (p *pruner) survey() {
	p.root = p.page.Outline(p.today)
	p.protect()
	p.links = archive.NewLinks(p.page, p.cfg.Location)
}

func (p *pruner) fits() bool { return page.SizeOf(p.page.String()).Fits(p.budget) }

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
	if p.page.FixGaps(); page.SizeOf(p.page.Tail).Lines > 1 { // blank lines at the end are worth less than any entry
		p.page.Tail = ""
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
	written := make([]archive.Leaving, 0, len(p.leaving))
	for _, u := range p.leaving {
		switch {
		case u.entry == nil && !p.archive.Holds(u.Node, p.links):
			written = append(written, archive.Leaving{Node: u.Node, Age: u.day()})
		case u.entry != nil && u.entry.State == eventlog.Live:
			p.record(&eventlog.Event{Day: p.today, ID: u.entry.ID, Verb: eventlog.WasPruned, Text: text.Clip(u.entry.Text, prunedExcerpt)})
			pruning.Pruned = append(pruning.Pruned, u.entry)
		}
		pruning.Moved = append(pruning.Moved, p.describe(u))
	}
	if len(written) == 0 {
		return pruning, nil
	}
	p.links.HeadingsLeft(p.gone)
	slices.SortFunc(written, func(a, b archive.Leaving) int { return a.Line() - b.Line() })
	p.leaving = nil
	p.archive.Add(written, p.page.EOL, p.links)
	return pruning, p.draft.Write(p.cfg.Archive(), p.archive.Content)
}

// day is the unit's age as a date, or "" where only its place is known.
func (u unit) day() string {
	if u.source == FromPosition {
		return ""
	}
	return u.age[:min(len(u.age), len(time.DateOnly))]
}

package journal

import (
	"maps"
	"slices"
	"strings"
	"time"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

// In percent of the budget.
const (
	pruneTarget = 90 // a prune goes down to here, so that the next commits fit as they are
	pruneFloor  = 60 // a section whose going would leave less than this goes bit by bit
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

	archivePath  string
	archive      *archive
	links        linkMover
	belowEarlier map[*section]bool

	root      *node
	newestDay string
	lineTimes []time.Time

	size    Size // of the page, less what is leaving
	noted   int  // how many notes the summary will have
	gone    map[*block]bool
	leaving []unit
}

func (j *Journal) newPruner(today string, owners map[*block]*Entry) *pruner {
	return &pruner{
		Journal: j, today: today, budget: Size{j.cfg.MaxLines, j.cfg.MaxBytes}, owners: owners, listing: newFolderCache(j.draft),
		archivePath: j.ArchivePath(), belowEarlier: map[*section]bool{}, gone: map[*block]bool{},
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
	for _, e := range p.owners {
		if isSummarized(e) { // a run was interrupted, or a merge brought the event
			return true
		}
	}
	changed := slices.ContainsFunc(p.changed, func(e *Entry) bool { return isSummarized(e) || isSummarized(p.before[e]) })
	return (p.tidy || changed) && len(p.page.summaryBlocks()) > 0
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
	p.page.fixGaps()
	p.root = p.page.outline(p.today)
	p.protect()
	p.links = p.linkMover()
	p.choose()
	pruning, err := p.commit()
	p.summarize()
	pruning.Over = !p.fits()
	return pruning, err
}

// choose takes units off the page, in order, until it is somewhat under its budget.
func (p *pruner) choose() {
	p.noted = len(p.archive.units)
	for _, e := range p.log.entries {
		if isSummarized(e) {
			p.noted++
		}
	}
	queue := p.queue(p.units(p.root))
	p.size = sizeOf(p.page.String())
	if p.size.plus(p.summaryRoom(p.noted)).Fits(p.budget) { // only a summary that a merge doubled was too much
		return
	}
	if p.automatic {
		queue = p.spareNewest(queue)
	}
	for len(queue) > 0 && !p.enough() {
		queue = p.takeFrom(queue, true)
		p.page.takeOut(p.gone)
		p.size = sizeOf(p.page.String()) // blank lines make the running figure inexact
	}
}

// spareNewest keeps the newest day's entries where the page would be over its budget even without them.
func (p *pruner) spareNewest(queue []unit) []unit {
	rest := p.size
	for _, u := range queue {
		rest = rest.minus(sizeOfBlocks(u.blocks()))
		if u.parent != p.root && u.parent.children[0] == u.node {
			rest = rest.minus(sizeOfBlocks(u.parent.own))
		}
	}
	if rest.Fits(p.budget) {
		return queue
	}
	return slices.DeleteFunc(queue, func(u unit) bool { return u.age == p.newestDay })
}

func (p *pruner) enough() bool {
	return p.size.plus(p.summaryRoom(p.noted)).Fits(p.budget.percent(pruneTarget))
}

// takeFrom takes units from the front of a queue while more must go, and returns those that are worth another look.
// With final set, the queue's last unit is the page's last: it stays if it can.
func (p *pruner) takeFrom(queue []unit, final bool) []unit {
	for i, u := range queue {
		isLast := final && i == len(queue)-1
		after := p.size.minus(sizeOfBlocks(u.blocks()))
		switch {
		case p.enough():
			return queue[i:]
		case isLast && p.size.plus(p.summaryRoom(min(p.noted, 1))).Fits(p.budget):
		case len(u.children) > 0 && (isLast || after.plus(p.summaryRoom(p.noted+1)).Fits(p.budget.percent(pruneFloor))) && u.divisible():
			return append(p.takeFrom(p.queue(p.units(u.node)), isLast), queue[i+1:]...)
		case isLast && (p.automatic || p.size.Fits(p.budget) || !after.Fits(p.budget) && u.reason != TooLarge):
		default:
			p.take(u)
		}
	}
	return nil
}

// divisible reports whether the parts of n make sense apart. A paragraph's lines do where it is too long to be prose.
func (n *node) divisible() bool { return !n.prose || len(n.children) > introLines }

func (p *pruner) take(u unit) {
	p.leaving = append(p.leaving, u)
	if u.entry != nil || !p.archive.holds(u.node, p.links) {
		p.noted++
	}
	blocks := u.blocks()
	for n := u.parent; n != p.root; n = n.parent { // a heading goes with the last thing under it
		if n.left++; n.left < len(n.children) || n.section != nil && u.entry != nil && !n.section.daily {
			break
		}
		blocks = append(blocks, n.own...)
	}
	p.size = p.size.minus(sizeOfBlocks(blocks))
	for _, b := range blocks {
		p.gone[b] = true
	}
}

// commit logs the entries that left, and archives the rest.
func (p *pruner) commit() (Pruning, error) {
	var pruning Pruning
	var written []unit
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

func (p *pruner) linkMover() linkMover {
	m := linkMover{toPage: relativeLink(p.archivePath, p.cfg.Memory), staying: map[string]*block{}, definitions: map[string]string{}}
	for s, b := range p.page.each {
		if b == s.heading {
			m.staying[anchorOf(s.title)] = b
		} else if b.kind == markdown.Paragraph && isPlumbing(b) {
			label, _, _ := strings.Cut(strings.TrimLeft(b.text, " "), ": ")
			m.definitions[strings.ToLower(label)] = strings.TrimRight(b.text, "\r\n") + p.page.eol
		}
	}
	return m
}

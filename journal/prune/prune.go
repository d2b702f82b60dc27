// Package prune brings a page under its budget. Captured entries stay in the log, hand-written text goes to the archive,
// and a summary under Earlier says what left.
package prune

import (
	"maps"
	"slices"
	"time"

	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/text"
	"ctxjournal/journal/archive"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
)

// prunedExcerpt is how many characters of an entry its pruned event repeats.
const prunedExcerpt = 48

// Job is a page to prune. A prune changes the page and the log in place, and writes the archive to the draft.
type Job struct {
	Location config.Location
	Page     *page.Page
	Owners   page.Owners // of the bullets that the page had when it was read, and those added since
	Log      *eventlog.Log
	Draft    *files.Draft
	Repo     *git.Repo // for the age of undated text, and for deleted files; nil outside a repository
	Today    string    // dates the events

	// SummaryMayBeStale says that what is off the page may have changed since the summary was written.
	SummaryMayBeStale bool
	// SummaryIsDue has the summary written even if the page has none, since what was pruned from another page may now belong to this one.
	SummaryIsDue bool
}

// Dated is the prune that follows a capture or a merge, in which only dated entries may leave.
// It does next to nothing while the page fits.
func (job Job) Dated() (Outcome, error) {
	return newPruner(job, true).foldAndRun()
}

// All is the prune that a person asks for, in which undated text may leave too.
func (job Job) All() (Outcome, error) {
	job.SummaryMayBeStale = true
	return newPruner(job, false).foldAndRun()
}

// Nothing prunes nothing, and only keeps the summary true.
func (job Job) Nothing() (Outcome, error) {
	job.Today = ""
	if p := newPruner(job, false); p.summaryIsStale() {
		return Outcome{}, p.rewriteSummary()
	}
	return Outcome{}, nil
}

// pruner is the state of one prune.
type pruner struct {
	Job
	automatic bool // only dated entries may leave
	budget    page.Size
	listing   files.FolderCache

	archive        *archive.Archive // read on first use
	links          archive.Links
	summarized     map[*page.Section]bool // it held the summary
	belowEarlier   map[*page.Section]bool // it followed the summary
	earlierHeading *page.Block            // of the old summary

	root         *page.Node
	whole        map[*page.Node]bool // it leaves in one piece or not at all
	worth        map[*page.Node]worth
	sectionSizes map[*page.Node]page.Size

	lastStated string // the latest date on the page
	newestDay  string // the age of the newest dated unit
	lineTimes  []time.Time
	deletions  map[string]*git.Commit // by path

	size      page.Size // of the page, less what is leaving
	noteCount int       // how many notes the summary will have
	gone      map[*page.Block]bool
	left      map[*page.Node]int // how many children each node has lost
	leaving   []unit
}

func newPruner(job Job, automatic bool) *pruner {
	return &pruner{
		Job: job, automatic: automatic, budget: page.Budget(job.Location), listing: files.NewFolderCache(job.Draft),
		summarized: map[*page.Section]bool{}, belowEarlier: map[*page.Section]bool{},
		whole: map[*page.Node]bool{}, worth: map[*page.Node]worth{}, sectionSizes: map[*page.Node]page.Size{},
		gone: map[*page.Block]bool{}, left: map[*page.Node]int{},
	}
}

// summaryIsStale reports whether the summary must be written again.
func (p *pruner) summaryIsStale() bool {
	written := slices.Collect(maps.Keys(p.Page.SummaryBlocks()))
	squeezedOut := !slices.ContainsFunc(written, page.IsSummaryLine) // there may be room by now
	mayDiffer := len(written) > 0 && (p.SummaryMayBeStale || squeezedOut)
	return p.SummaryIsDue || p.wasInterrupted() || mayDiffer
}

// survey reads the page as units.
func (p *pruner) survey() {
	p.root = p.Page.Outline(p.Today)
	p.protect()
	p.keepMarkers()
	p.bindWholes()
	for n := range p.root.Nodes {
		p.lastStated = max(p.lastStated, n.Day)
	}
	p.findWorth(p.root, PlainText, false)
	p.links = archive.NewLinks(p.Page, p.Location)
}

func (p *pruner) fits() bool { return page.SizeOf(p.Page.String()).Fits(p.budget) }

func (p *pruner) readArchive() (err error) {
	if p.archive == nil {
		p.archive, err = archive.ReadCurrent(p.Draft, p.Location, p.Log, p.Page)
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

func (p *pruner) run(stale bool) (Outcome, error) {
	if stale && p.wasInterrupted() {
		if err := p.readArchive(); err != nil {
			return Outcome{}, err
		}
		p.dropSummary()
		p.resume()
		p.summarize()
		stale = false
	}
	switch {
	case !p.fits():
	case stale:
		return Outcome{}, p.rewriteSummary()
	default:
		return Outcome{}, nil
	}
	if err := p.readArchive(); err != nil {
		return Outcome{}, err
	}
	p.dropSummary()
	p.Page.FixGaps()
	if page.SizeOf(p.Page.Tail).Lines > 1 { // blank lines at the end are worth less than any entry
		p.Page.Tail = ""
	}
	p.survey()
	if err := p.readLineTimes(); err != nil {
		return Outcome{}, err
	}
	if err := p.readDeletions(); err != nil {
		return Outcome{}, err
	}
	p.choose()
	outcome, err := p.moveOut()
	p.summarize()
	outcome.Over = !p.fits()
	if err != nil || !outcome.Over || len(outcome.Moved) == 0 {
		return outcome, err
	}
	// What left may have changed the blank lines around what stayed, which no estimate foresees.
	more, err := newPruner(p.Job, p.automatic).run(false)
	return Outcome{Moved: append(outcome.Moved, more.Moved...), Pruned: append(outcome.Pruned, more.Pruned...), Over: more.Over}, err
}

// moveOut logs the entries that left, and archives the rest.
func (p *pruner) moveOut() (Outcome, error) {
	outcome := Outcome{Moved: slices.Grow([]Moved(nil), len(p.leaving))}
	written := make([]archive.Leaving, 0, len(p.leaving))
	for _, u := range p.leaving {
		switch {
		case u.entry == nil && !p.archive.Holds(u.Node, p.links):
			written = append(written, archive.Leaving{Node: u.Node, Age: u.day()})
		case u.entry != nil && u.entry.State == eventlog.Live:
			p.Log.Add(&eventlog.Event{Day: p.Today, ID: u.entry.ID, Verb: eventlog.WasPruned, Text: text.Clip(u.entry.Text, prunedExcerpt)})
			outcome.Pruned = append(outcome.Pruned, u.entry)
		}
		outcome.Moved = append(outcome.Moved, p.describe(u))
	}
	if len(written) == 0 {
		return outcome, nil
	}
	p.links.HeadingsLeft(p.gone)
	slices.SortFunc(written, func(a, b archive.Leaving) int { return a.Line() - b.Line() })
	p.leaving = nil
	p.archive.Add(written, p.Page.EOL, p.links)
	return outcome, p.Draft.Write(p.Location.Archive(), p.archive.Content)
}

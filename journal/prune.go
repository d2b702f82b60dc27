package journal

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/text"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
)

// Pruning is what left the page to bring it under budget.
type Pruning struct {
	Moved  []Moved           // in the order that they left
	Pruned []*eventlog.Entry // those of them that are logged entries
	Over   bool              // the page is still over budget
}

// Moved is one unit that left a memory file, or that lies past its limit.
type Moved struct {
	ID     string // of a logged entry
	Line   int    // where it stood; 0 for an entry that this run captured
	Text   string // its heading, or its opening words
	To     string // the log or the archive
	Day    string
	Source AgeSource
	Reason Reason
}

// Why explains a unit's place in the order.
func (m Moved) Why() string {
	switch {
	case m.Reason != Oldest:
		return m.Reason.String()
	case m.Source == FromPosition:
		return "undated, by its place in the file"
	case m.Source == FromBlame:
		return "oldest, last changed " + m.Day
	}
	return "oldest, dated " + m.Day
}

func (m Moved) String() string {
	name := m.ID
	if name == "" {
		name = "line " + strconv.Itoa(m.Line) + ":"
	}
	return name + " " + m.Text
}

func (p *pruner) describe(u unit) Moved {
	m := Moved{Line: u.Line(), To: p.cfg.Archive(), Day: u.day(), Source: u.source, Reason: u.reason}
	if u.entry != nil {
		m.ID, m.Text, m.To = u.entry.ID, text.Clip(u.entry.Text, page.Excerpt), p.cfg.Log
	} else {
		m.Text = u.Opening()
	}
	return m
}

// Lead says how many units went where, or is "" if none did.
func (p Pruning) Lead(memory string) string {
	var places []string
	for _, m := range p.Moved {
		if !slices.Contains(places, m.To) {
			places = append(places, m.To)
		}
	}
	if len(places) == 0 {
		return ""
	}
	return fmt.Sprintf("moved %s from %s to %s", text.Count(len(p.Moved), "entry", "entries"), memory, strings.Join(places, " and "))
}

// Report tells a person what left, and whether that was enough.
func (p Pruning) Report(cfg config.Config) []string {
	var lines []string
	if message := p.Lead(cfg.Memory); message != "" {
		message += ":"
		for _, m := range p.Moved[:min(listed, len(p.Moved))] {
			if message += "\n  " + m.String(); m.Reason != Oldest {
				message += " (" + m.Why() + ")"
			}
		}
		if len(p.Moved) > listed {
			message += fmt.Sprintf("\n  and %d more", len(p.Moved)-listed)
		}
		lines = append(lines, message)
	}
	if p.Over {
		lines = append(lines, cfg.Memory+" is over budget with pinned or undated text; run `ctxjournal prune`")
	}
	return lines
}

// UseHistory lets a prune ask git how old undated text is and which files were deleted, and lets a recall follow renames.
func (j *Journal) UseHistory(repo *git.Repo) { j.repo = repo }

// Prune is Finish, but lets undated text leave too.
func (j *Journal) Prune(today string) (*Result, error) {
	return j.finish(func(result *Result, owners page.Owners) (err error) {
		p := j.newPruner(today, owners)
		result.Pruning, err = p.run(p.summaryIsStale() || len(j.page.SummaryBlocks()) > 0)
		return err
	})
}

// OpenFile reads a memory file that has no log, and whose archive lies beside it. Only Prune and Overflow apply to the result.
func OpenFile(from files.Snapshot, cfg config.Config, name string) (*Journal, error) {
	content, err := from.Read(name)
	if err != nil {
		return nil, err
	}
	cfg.Memory, cfg.Log = name, ""
	j := &Journal{cfg: cfg, draft: files.NewDraft(from), log: eventlog.Parse(""), pageText: content}
	if j.page, err = page.ReadPage(content); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return j, nil
}

// Overflow is what a loader that cuts at the budget would miss.
type Overflow struct {
	Size  page.Size
	Line  int     // the first that does not fit whole; 0 when all do
	Units []Moved // that reach past the limit
}

// Overflow measures the page as it was read.
func (j *Journal) Overflow() Overflow {
	o := Overflow{Size: page.SizeOf(j.pageText)}
	if o.Size.Fits(page.Size{Lines: j.cfg.MaxLines, Bytes: j.cfg.MaxBytes}) {
		return o
	}
	if o.Line = j.cfg.MaxLines + 1; o.Size.Bytes > j.cfg.MaxBytes {
		o.Line = min(o.Line, strings.Count(j.pageText[:j.cfg.MaxBytes], "\n")+1)
	}
	o.addUnits(j.page.Outline(page.AnyDay))
	return o
}

// addUnits names whole sections where it can, and the parts of the one that the limit falls in.
func (o *Overflow) addUnits(n *page.Node) {
	for _, child := range n.Children {
		blocks := child.Blocks()
		last := blocks[len(blocks)-1]
		switch {
		case last.Line+page.SizeOf(last.Text).Lines <= o.Line:
		case len(child.Children) > 0 && !child.IsParagraph && (child.Line() < o.Line || child.Section == nil || child.IsDaily()):
			o.addUnits(child)
		default:
			o.Units = append(o.Units, Moved{Line: child.Line(), Text: child.Opening()})
		}
	}
}

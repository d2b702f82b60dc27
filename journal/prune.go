package journal

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/text"
)

// Pruning is what left the page to bring it under budget.
type Pruning struct {
	Moved  []Moved  // in the order that they left
	Pruned []*Entry // those of them that are logged entries
	Over   bool     // the page is still over budget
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
	m := Moved{Line: u.line(), To: p.archivePath, Day: u.day(), Source: u.source, Reason: u.reason}
	if u.entry != nil {
		m.ID, m.Text, m.To = u.entry.ID, text.Clip(u.entry.Text, Excerpt), p.cfg.Log
	} else {
		m.Text = u.opening()
	}
	return m
}

// opening is a node's heading or first words.
func (n *node) opening() string {
	for len(n.own) == 0 {
		n = n.children[0]
	}
	line := firstLine(&block{text: n.own[0].text[:min(len(n.own[0].text), 16*Excerpt)]})
	return text.Clip(text.Clean(strings.TrimPrefix(line, n.own[0].marker())), Excerpt)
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
	return j.finish(func(result *Result, owners map[*block]*Entry) (err error) {
		p := j.newPruner(today, owners)
		result.Pruning, err = p.run(p.summaryIsStale() || len(j.page.summaryBlocks()) > 0)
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
	j := &Journal{cfg: cfg, draft: files.NewDraft(from), log: parseLog(""), pageText: content}
	if j.page, err = readPage(content); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return j, nil
}

// ArchivePath is the file that takes the page's hand-written text.
func (j *Journal) ArchivePath() string {
	if j.cfg.Log != "" {
		return j.cfg.Archive()
	}
	return strings.TrimSuffix(j.cfg.Memory, path.Ext(j.cfg.Memory)) + "-archive.md"
}

// Overflow is what a loader that cuts at the budget would miss.
type Overflow struct {
	Size  Size
	Line  int     // the first that does not fit whole; 0 when all do
	Units []Moved // that reach past the limit
}

// Overflow measures the page as it was read.
func (j *Journal) Overflow() Overflow {
	o := Overflow{Size: sizeOf(j.pageText)}
	if o.Size.Fits(Size{j.cfg.MaxLines, j.cfg.MaxBytes}) {
		return o
	}
	if o.Line = j.cfg.MaxLines + 1; o.Size.Bytes > j.cfg.MaxBytes {
		o.Line = min(o.Line, strings.Count(j.pageText[:j.cfg.MaxBytes], "\n")+1)
	}
	o.addUnits(j.page.outline("9"))
	return o
}

// addUnits names whole sections where it can, and the parts of the one that the limit falls in.
func (o *Overflow) addUnits(n *node) {
	for _, child := range n.children {
		blocks := child.blocks()
		last := blocks[len(blocks)-1]
		switch {
		case last.line+sizeOf(last.text).Lines <= o.Line:
		case len(child.children) > 0 && !child.prose && (child.line() < o.Line || child.section == nil || child.isDaily()):
			o.addUnits(child)
		default:
			o.Units = append(o.Units, Moved{Line: child.line(), Text: child.opening()})
		}
	}
}

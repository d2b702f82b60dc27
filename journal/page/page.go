// Package page reads and edits a memory file as sections of blocks, keeping every byte that an edit is not about.
package page

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"ctxjournal/internal/dates"
	"ctxjournal/internal/files"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

// MaxSize is the largest memory file that is read.
const MaxSize = 16 << 20

// ReadText reads a file that may be a page, and refuses one that is larger than MaxSize.
func ReadText(from files.Snapshot, file string) (string, error) {
	return files.Limited(from, MaxSize).Read(file)
}

// Page is a memory file as sections of blocks. Unchanged, it prints as the very bytes that it was read from.
type Page struct {
	BOM, EOL    string
	Sections    []*Section // the first has no heading: it is whatever stands above the first one
	Tail        string     // blank lines at the end
	OldestFirst bool
}

// Section is a heading of any level, and the blocks up to the next one.
type Section struct {
	Heading *Block
	Level   int
	Title   string
	Day     string // the date in the heading, if it has one
	IsDay   bool   // the heading is nothing but that date
	IsYear  bool   // the heading is nothing but a year, and has folded bullets under it
	Blocks  []*Block
}

// Block is a heading, a list item with all that is nested in it, a fence, or one line of a paragraph or table.
type Block struct {
	Kind markdown.Kind
	Text string // whole lines, with their ends
	Line int    // where it started when the page was read; 0 for a new block

	FoldedDay string // of a folded bullet: the date that Text opens with, which is not one of its words

	// Gap is the blank lines above the block. It holds while the block follows one of the kind that it followed when read.
	Gap     string
	Follows markdown.Kind
}

// Unplaced is Block.Follows for a block that has followed nothing yet.
const Unplaced markdown.Kind = -1

// ParseEditable is Parse for a file that will be changed, and refuses one that cannot be changed safely.
func ParseEditable(content string) (*Page, error) {
	switch {
	case len(content) > MaxSize:
		return nil, fmt.Errorf("it is over the limit of %d MiB; split it first", MaxSize>>20)
	case !utf8.ValidString(content) || strings.Contains(content, "\x00"):
		return nil, errors.New("it is not UTF-8 text; save it as UTF-8")
	case strings.Count(content, "\r") > 1 && !strings.Contains(strings.TrimRight(content, "\n"), "\n"):
		return nil, errors.New("its lines end in a carriage return alone; save it with LF or CRLF line ends")
	}
	p := Parse(content)
	if line := p.conflictLine(); line > 0 {
		return nil, fmt.Errorf("line %d is a conflict marker; resolve the conflict first", line)
	}
	return p, nil
}

// Parse reads any text as a page.
func Parse(content string) *Page {
	current := &Section{}
	p := &Page{EOL: text.LineEnd(content), Sections: []*Section{current}}
	if strings.HasPrefix(content, text.BOM) {
		p.BOM = text.BOM
	}
	at, line, previous := len(p.BOM), 1, markdown.Kind(0)
	next := func(kind markdown.Kind, start, end int) *Block {
		b := &Block{Kind: kind, Text: content[start:end], Gap: content[at:start], Follows: previous}
		b.Line = line + strings.Count(b.Gap, "\n")
		at, line, previous = end, b.Line+strings.Count(b.Text, "\n"), kind
		return b
	}
	for _, span := range markdown.Blocks(content) {
		if rows := rowsBelowItem(span, content); rows < span.End {
			current.Blocks = append(current.Blocks, next(span.Kind, span.Start, rows))
			span.Kind, span.Start = markdown.Paragraph, rows
		}
		switch span.Kind {
		case markdown.Heading:
			current = newSection(next(span.Kind, span.Start, span.End), span.Level, span.Title)
			p.Sections = append(p.Sections, current)
		case markdown.Paragraph:
			for row := range strings.Lines(content[span.Start:span.End]) {
				start := max(at, span.Start)
				current.Blocks = append(current.Blocks, next(span.Kind, start, start+len(row)))
			}
		default:
			current.Blocks = append(current.Blocks, next(span.Kind, span.Start, span.End))
		}
	}
	p.Tail = content[at:]
	p.findFolded()
	p.FindDayOrder(func(*Section) bool { return true })
	return p
}

// rowsBelowItem returns where the table rows at the end of a list item start, or its end.
// Markdown reads them as more of the item's text, but their author meant the table above.
func rowsBelowItem(span markdown.Block, content string) int {
	start := span.End
	for span.Kind == markdown.Item {
		line := span.Start + strings.LastIndexByte(content[span.Start:start-1], '\n') + 1
		if content[line] != '|' {
			break
		}
		start = line
	}
	return start
}

func newSection(heading *Block, level int, title string) *Section {
	s := &Section{Heading: heading, Level: level, Title: title}
	s.Day, s.IsDay = dates.Only(title)
	if !s.IsDay {
		s.Day, _ = dates.Find(title)
	}
	return s
}

// Blocks visits every block in order, headings too.
func (p *Page) Blocks(yield func(*Section, *Block) bool) {
	for _, s := range p.Sections {
		if s.Heading != nil && !yield(s, s.Heading) {
			return
		}
		for _, b := range s.Blocks {
			if !yield(s, b) {
				return
			}
		}
	}
}

func (p *Page) conflictLine() int {
	for _, b := range p.Blocks {
		if at := strings.Index("\n"+b.Text, "\n<<<<<<< "); at >= 0 && b.Kind != markdown.Code {
			return b.Line + strings.Count(b.Text[:at], "\n")
		}
	}
	return 0
}

func (p *Page) String() string {
	size := len(p.BOM) + len(p.Tail)
	for _, b := range p.Blocks {
		size += len(b.Gap) + len(b.Text) + len(p.EOL)
	}
	var out strings.Builder
	out.Grow(size)
	out.WriteString(p.BOM)
	previous, ended := &Block{}, true
	for _, b := range p.Blocks {
		if !ended {
			out.WriteString(p.EOL)
		}
		out.WriteString(p.gapAbove(b, previous))
		out.WriteString(b.Text)
		previous, ended = b, strings.HasSuffix(b.Text, "\n")
	}
	if ended {
		out.WriteString(p.Tail)
	}
	return out.String()
}

func (p *Page) gapAbove(b *Block, previous *Block) string {
	newBullet := previous.Kind == markdown.Item && previous.Line == 0
	wouldRunOn := newBullet && b.Gap == "" && !strings.HasPrefix(b.Text, "#")
	switch {
	case b.Follows == previous.Kind && !wouldRunOn:
		return b.Gap
	case previous.Kind == 0, previous.Kind == markdown.Item && b.Marker() != "":
		return ""
	}
	return p.EOL
}

// AllBlocks lists what Blocks visits.
func (p *Page) AllBlocks() []*Block {
	var blocks []*Block
	for _, b := range p.Blocks {
		blocks = append(blocks, b)
	}
	return blocks
}

// Verbatim is the text of some blocks, with the blank lines between them.
func Verbatim(blocks []*Block) string {
	var out strings.Builder
	for i, b := range blocks {
		if i > 0 {
			out.WriteString(b.Gap)
		}
		out.WriteString(b.Text)
	}
	return out.String()
}

// Header is a new page.
const Header = "# Memory\n"

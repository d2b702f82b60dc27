package journal

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"ctxjournal/internal/dates"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

// MaxPageSize is the largest memory file that is read.
const MaxPageSize = 16 << 20

// page is a memory file as sections of blocks. Unchanged, it prints as the very bytes that it was read from.
type page struct {
	bom, eol    string
	sections    []*section // the first has no heading: it is whatever stands above the first one
	tail        string     // blank lines at the end
	oldestFirst bool
}

// section is a heading of any level, and the blocks up to the next one.
type section struct {
	heading *block
	level   int
	title   string
	day     string // the date in the heading, if it has one
	daily   bool   // the heading is nothing but that date
	blocks  []*block
}

// block is a heading, a list item with all that is nested in it, a fence, or one line of a paragraph or table.
type block struct {
	kind markdown.Kind
	text string // whole lines, with their ends
	line int    // where it started when the page was read; 0 for a new block

	// gap is the blank lines above the block. It holds while the block follows one of the kind that it followed when read.
	gap   string
	after markdown.Kind
}

// unplaced is block.after for a block that has followed nothing yet.
const unplaced markdown.Kind = -1

// readPage is parsePage for a file that will be changed, and refuses one that cannot be changed safely.
func readPage(content string) (*page, error) {
	switch {
	case len(content) > MaxPageSize:
		return nil, fmt.Errorf("it is over the limit of %d MiB; split it first", MaxPageSize>>20)
	case !utf8.ValidString(content) || strings.Contains(content, "\x00"):
		return nil, errors.New("it is not UTF-8 text; save it as UTF-8")
	}
	p := parsePage(content)
	if line := p.conflictLine(); line > 0 {
		return nil, fmt.Errorf("line %d is a conflict marker; resolve the conflict first", line)
	}
	return p, nil
}

func parsePage(content string) *page {
	current := &section{}
	p := &page{eol: lineEnd(content), sections: []*section{current}}
	if strings.HasPrefix(content, text.BOM) {
		p.bom = text.BOM
	}
	at, line, previous := len(p.bom), 1, markdown.Kind(0)
	next := func(kind markdown.Kind, start, end int) *block {
		b := &block{kind: kind, text: content[start:end], gap: content[at:start], after: previous}
		b.line = line + strings.Count(b.gap, "\n")
		at, line, previous = end, b.line+strings.Count(b.text, "\n"), kind
		return b
	}
	for _, span := range markdown.Blocks(content) {
		if rows := rowsBelowItem(span, content); rows < span.End {
			current.blocks = append(current.blocks, next(span.Kind, span.Start, rows))
			span.Kind, span.Start = markdown.Paragraph, rows
		}
		switch span.Kind {
		case markdown.Heading:
			current = newSection(next(span.Kind, span.Start, span.End), span.Level, span.Title)
			p.sections = append(p.sections, current)
		case markdown.Paragraph:
			for row := range strings.Lines(content[span.Start:span.End]) {
				start := max(at, span.Start)
				current.blocks = append(current.blocks, next(span.Kind, start, start+len(row)))
			}
		default:
			current.blocks = append(current.blocks, next(span.Kind, span.Start, span.End))
		}
	}
	p.tail = content[at:]
	p.orient(func(*section) bool { return true })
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

func newSection(heading *block, level int, title string) *section {
	s := &section{heading: heading, level: level, title: title}
	if s.day, s.daily = dates.Only(title); !s.daily {
		s.day, _ = dates.Find(title)
	}
	return s
}

// each visits every block in order, headings too.
func (p *page) each(yield func(*section, *block) bool) {
	for _, s := range p.sections {
		if s.heading != nil && !yield(s, s.heading) {
			return
		}
		for _, b := range s.blocks {
			if !yield(s, b) {
				return
			}
		}
	}
}

func (p *page) conflictLine() int {
	for _, b := range p.each {
		if at := strings.Index("\n"+b.text, "\n<<<<<<< "); at >= 0 && b.kind != markdown.Code {
			return b.line + strings.Count(b.text[:at], "\n")
		}
	}
	return 0
}

func (p *page) String() string {
	size := len(p.bom) + len(p.tail)
	for _, b := range p.each {
		size += len(b.gap) + len(b.text) + len(p.eol)
	}
	var out strings.Builder
	out.Grow(size)
	out.WriteString(p.bom)
	previous, ended := &block{}, true
	for _, b := range p.each {
		if !ended {
			out.WriteString(p.eol)
		}
		out.WriteString(p.gapAbove(b, previous))
		out.WriteString(b.text)
		previous, ended = b, strings.HasSuffix(b.text, "\n")
	}
	if ended {
		out.WriteString(p.tail)
	}
	return out.String()
}

func (p *page) gapAbove(b *block, previous *block) string {
	newBullet := previous.kind == markdown.Item && previous.line == 0
	switch {
	case b.after == previous.kind && (b.gap != "" || !newBullet || strings.HasPrefix(b.text, "#")): // text would run on from a new bullet
		return b.gap
	case previous.kind == 0, previous.kind == markdown.Item && b.marker() != "":
		return ""
	}
	return p.eol
}

// Size is how long a text is.
type Size struct{ Lines, Bytes int }

func sizeOf(content string) Size {
	size := Size{Lines: strings.Count(content, "\n"), Bytes: len(content)}
	if content != "" && !strings.HasSuffix(content, "\n") {
		size.Lines++
	}
	return size
}

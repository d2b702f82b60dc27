package journal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ctxjournal/internal/files"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

const archiveHeader = "# Memory archive\n\nText that was pruned from the memory file, word for word.\n"

// plainArchiveHeader takes that one's place once the archive holds what MDX would run or refuse. The text must stay word for word,
// so this tells Docusaurus to read it as plain Markdown.
const plainArchiveHeader = "---\ndescription: Text that was pruned from the memory file, word for word.\nmdx:\n  format: md\n---\n\n# Memory archive\n"

var mdxSyntax = text.Pattern(`\{|<[^!\s]|(?m:^(?:import|export) )`)

// The archive is a series of pieces. Each has a marker, the headings and the table header that its text
// stood under, and then one whole section or some items.
const markerLead = "<!-- pruned"

// maxPiece is the most items in a piece. Each is parsed on its own, so this bounds the memory that reading one takes.
const maxPiece = 500

var markerLine = text.Pattern(`^<!-- pruned (?:items|(#{1,6}) section)(?:, (\d{4}-\d\d-\d\d))? -->\s*$`)

// archive holds the hand-written text that left a memory file.
type archive struct {
	path    string
	content string
	units   []archived
	known   map[string]bool
}

// archived is one unit in the archive.
type archived struct {
	*node
	day   string
	line  int  // of its piece's marker
	alone bool // in that piece
}

func openArchive(from files.Snapshot, name string) (*archive, error) {
	content, _, err := files.ReadOrEmpty(from, name)
	return parseArchive(name, content), err
}

func parseArchive(name, content string) *archive {
	a := &archive{path: name, content: content, known: map[string]bool{}}
	a.read(content, 0)
	return a
}

// read adds the units in some pieces, which follow the given number of lines.
func (a *archive) read(content string, number int) {
	marker, markerAt, start, at := make([]string, 3), number, 0, 0
	finish := func() {
		nodes := pieceUnits(content[start:at], len(marker[1]))
		for _, n := range nodes {
			if key := unitKey(n, verbatim(n.blocks())); !a.known[key] { // a merge may double a piece
				a.known[key] = true
				a.units = append(a.units, archived{node: n, day: cmp.Or(n.date(), marker[2]), line: markerAt, alone: len(nodes) == 1})
			}
		}
	}
	for _, header := range []string{archiveHeader, plainArchiveHeader} {
		header = withLineEnd(header, lineEnd(content))
		if strings.HasPrefix(content, header) {
			start, markerAt = len(header), strings.Count(header, "\n")
		}
	}
	for line := range strings.Lines(content) {
		if number++; isMarker(line) {
			finish()
			marker, markerAt, start = markerLine().FindStringSubmatch(line), number, at+len(line)
		}
		at += len(line)
	}
	finish()
}

// pieceUnits returns the first section of the given level, or for level 0 every item, row and paragraph.
func pieceUnits(content string, level int) []*node {
	piece := parsePage(content)
	piece.sections = slices.Insert(piece.sections, 1, &section{}) // no heading here is the file's title
	var units []*node
	for n := range piece.outline("9").each {
		switch {
		case level > 0 && n.section != nil && n.section.level == level:
			return []*node{n}
		case n.isSmallest() && !n.kept:
			units = append(units, n)
		}
	}
	return units
}

// isSmallest reports whether n is an item, a row, a paragraph or a block of its own.
func (n *node) isSmallest() bool {
	return n.prose || len(n.children) == 0 && n.section == nil && n.parent != nil && !n.parent.prose
}

func verbatim(blocks []*block) string {
	var out strings.Builder
	for i, b := range blocks {
		if i > 0 {
			out.WriteString(b.gap)
		}
		out.WriteString(b.text)
	}
	return out.String()
}

// context is the headings, lead-in and table header that n stands under.
func (n *node) context() []*block {
	if n.parent == nil {
		return nil
	}
	return slices.Concat(n.parent.context(), n.parent.own)
}

// unitKey is the same for a unit on the page and in the archive.
func unitKey(n *node, content string) string {
	return verbatim(n.context()) + "\x00" + strings.TrimRight(content, "\r\n")
}

// add appends units of a page, in page order. One that an interrupted run has put there already is not doubled.
func (a *archive) add(from *page, units []unit, links linkMover) {
	var out strings.Builder
	for len(units) > 0 {
		run := 1
		for run < min(len(units), maxPiece) && units[0].section == nil && units[run].section == nil && units[run].parent == units[0].parent {
			run++
		}
		out.WriteString(piece(units[:run], from.eol, links))
		units = units[run:]
	}
	if out.Len() == 0 {
		return
	}
	if a.content == "" {
		a.content = withLineEnd(archiveHeader, from.eol)
	} else if !strings.HasSuffix(a.content, "\n") {
		a.content += from.eol
	}
	eol := lineEnd(a.content)
	if pieces, isUsual := strings.CutPrefix(a.content, withLineEnd(archiveHeader, eol)); isUsual && mdxSyntax().MatchString(out.String()) {
		*a = *parseArchive(a.path, withLineEnd(plainArchiveHeader, eol)+pieces)
	}
	a.read(out.String(), strings.Count(a.content, "\n"))
	a.content += out.String()
}

// holds reports whether the archive has this unit already.
func (a *archive) holds(n *node, links linkMover) bool {
	if len(a.known) == 0 || len(n.children) > 0 && n.section == nil && !n.prose {
		return len(a.known) > 0 && !slices.ContainsFunc(n.children, func(child *node) bool { return !a.holds(child, links) })
	}
	return a.known[links.move(verbatim(n.context()))+"\x00"+strings.TrimRight(links.move(verbatim(n.blocks())), "\r\n")]
}

func piece(units []unit, eol string, links linkMover) string {
	first := units[0]
	marker := markerLead + " items"
	if first.section != nil {
		marker = fmt.Sprintf("%s %s section", markerLead, strings.Repeat("#", first.section.level))
	}
	if day := first.day(); day != "" {
		marker += ", " + day
	}
	var blocks []*block
	for _, u := range units {
		blocks = append(blocks, u.blocks()...)
	}
	blocks = append(first.context(), blocks...)
	body := links.move(verbatim(blocks))
	if !strings.HasSuffix(body, "\n") {
		body += eol
	}
	if last := blocks[len(blocks)-1]; swallows(last) {
		body += closer(last) + eol
	}
	if definitions := links.definitionsFor(body); definitions != "" {
		body += eol + definitions
	}
	return eol + marker + " -->" + eol + eol + body
}

// closer ends a fence or comment that was left open at the end of a file.
func closer(b *block) string {
	opening := strings.TrimLeft(b.text, " ")
	if b.kind == markdown.HTML {
		if strings.HasPrefix(opening, "<!--") {
			return "-->"
		}
		return "</pre> ?> ]]>" // ends every other kind
	}
	return opening[:len(opening)-len(strings.TrimLeft(opening, opening[:1]))]
}

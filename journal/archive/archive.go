// Package archive reads and writes the file that holds pruned hand-written text, word for word.
package archive

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync"

	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
)

// Header starts a new archive.
const Header = "# Memory archive\n\nText that was pruned from the memory file, word for word.\n"

// plainHeader takes that one's place once the archive holds what MDX would run or refuse. The text must stay word for word,
// so this tells Docusaurus to read it as plain Markdown.
const plainHeader = "---\ndescription: Text that was pruned from the memory file, word for word.\nmdx:\n  format: md\n---\n\n# Memory archive\n"

var mdxSyntax = text.Pattern(`\{|<[^!\s]|(?m:^(?:import|export) )`)

// The archive is a series of pieces. Each has a marker, the headings and the table header that its text
// stood under, and then one whole section or some items.
const markerLead = "<!-- pruned"

// maxPiece is the most items in a piece. Each is parsed on its own, so this bounds the memory that reading one takes.
const maxPiece = 500

var markerLine = text.Pattern(`^<!-- pruned (?:items|(#{1,6}) section)(?:, (\d{4}-\d\d-\d\d))?(?:, from (\S+))? -->\s*$`)

// Archive holds the hand-written text that left a memory file.
type Archive struct {
	Content string
	Units   []Unit
	Known   map[string]bool // the keys of the units

	anchors map[int]string // of the headings, by line; found on first use
}

// Unit is one unit in the archive.
type Unit struct {
	*page.Node
	Age        string // the day that it is from, if that is known
	Folder     string // of the package's page that it left, at the time; "" for the top page
	MarkerLine int    // of its piece's marker
	alone      bool   // in that piece
}

// Read reads the archive of a memory, which may have none yet.
func Read(from files.Snapshot, loc config.Location) (*Archive, error) {
	content, _, err := files.ReadOrEmpty(from, loc.Archive())
	return Parse(content), err
}

// ReadCurrent is Read, with only the Current units of one page.
func ReadCurrent(from files.Snapshot, loc config.Location, log *eventlog.Log, on *page.Page) (*Archive, error) {
	a, err := Read(from, loc)
	a.Units = a.Current(loc, log, on)
	return a, err
}

// Current lists the units that left a page, less those that have since been retired, or pinned back on it: the log speaks for those.
// The units of a deleted page belong to the top one.
func (a *Archive) Current(loc config.Location, log *eventlog.Log, on *page.Page) []Unit {
	bullets := sync.OnceValue(on.Keys)
	return slices.DeleteFunc(slices.Clone(a.Units), func(u Unit) bool {
		if isElsewhere := log.FolderNow(u.Folder) != loc.Folder; isElsewhere || len(log.Entries) == 0 {
			return isElsewhere
		}
		e := log.ByID[log.IDFor(u.WordsOnPage(loc))]
		isLogged := e != nil && e.Text != ""
		return isLogged && (e.State != eventlog.Live || bullets()[page.KeyFor(e)])
	})
}

// Parse reads the text of an archive.
func Parse(content string) *Archive {
	a := &Archive{Content: content, Known: map[string]bool{}}
	a.read(content, 0)
	return a
}

// read adds the units in some pieces, which follow the given number of lines.
func (a *Archive) read(content string, number int) {
	marker, markerAt, start, at := make([]string, 4), number, 0, 0
	finish := func() {
		nodes := pieceUnits(content[start:at], len(marker[1]))
		folder, _ := url.PathUnescape(marker[3]) // one that a person has garbled stands for the top
		for _, n := range nodes {
			if key := folder + "\x00" + unitKey(n, page.Verbatim(n.Blocks())); !a.Known[key] { // a merge may double a piece
				a.Known[key] = true
				a.Units = append(a.Units, Unit{Node: n, Age: cmp.Or(n.Date(), marker[2]), Folder: folder, MarkerLine: markerAt, alone: len(nodes) == 1})
			}
		}
	}
	for _, header := range []string{Header, plainHeader} {
		header = text.WithLineEnd(header, text.LineEnd(content))
		if strings.HasPrefix(content, header) {
			start, markerAt = len(header), strings.Count(header, "\n")
		}
	}
	for line := range strings.Lines(content) {
		number++
		if IsMarker(line) {
			finish()
			marker, markerAt, start = markerLine().FindStringSubmatch(line), number, at+len(line)
		}
		at += len(line)
	}
	finish()
}

// pieceUnits returns the first section of the given level, or for level 0 every item, row and paragraph.
func pieceUnits(content string, level int) []*page.Node {
	piece := page.Parse(content)
	piece.Sections = slices.Insert(piece.Sections, 1, &page.Section{}) // no heading here is the file's title
	var units []*page.Node
	for n := range piece.Outline(page.AnyDay).Nodes {
		switch {
		case level > 0 && n.Section != nil && n.Section.Level == level:
			return []*page.Node{n}
		case n.IsSmallest() && !n.Protected:
			units = append(units, n)
		}
	}
	return units
}

// unitKey is the same for a unit on the page and in the archive.
func unitKey(n *page.Node, content string) string {
	return page.Verbatim(n.Context()) + "\x00" + strings.TrimRight(content, "\r\n")
}

// Leaving is a part of a page that goes to the archive.
type Leaving struct {
	*page.Node
	Age string // the day that it is from, if that is known
}

// sharesPiece reports whether two parts may stand in one piece: items under the same headings do.
func (l Leaving) sharesPiece(other Leaving) bool {
	return l.Section == nil && other.Section == nil && l.Parent == other.Parent
}

// Add appends units of a page, in page order. One that an interrupted run has put there already is not doubled.
func (a *Archive) Add(units []Leaving, eol string, links Links) {
	var out strings.Builder
	for len(units) > 0 {
		run := 1
		for run < min(len(units), maxPiece) && units[0].sharesPiece(units[run]) {
			run++
		}
		out.WriteString(piece(units[:run], eol, links))
		units = units[run:]
	}
	if out.Len() == 0 {
		return
	}
	if a.Content == "" {
		a.Content = text.WithLineEnd(Header, eol)
	} else if !strings.HasSuffix(a.Content, "\n") {
		a.Content += eol
	}
	eol = text.LineEnd(a.Content)
	if pieces, isUsual := strings.CutPrefix(a.Content, text.WithLineEnd(Header, eol)); isUsual && mdxSyntax().MatchString(out.String()) {
		*a = *Parse(text.WithLineEnd(plainHeader, eol) + pieces)
	}
	a.read(out.String(), strings.Count(a.Content, "\n"))
	a.Content, a.anchors = a.Content+out.String(), nil
}

// Holds reports whether the archive has this unit already.
func (a *Archive) Holds(n *page.Node, links Links) bool {
	if len(a.Known) == 0 {
		return false
	}
	if n.IsGroup() {
		return !n.Any(func(part *page.Node) bool { return part.IsSmallest() && !a.Holds(part, links) })
	}
	return a.Known[links.from+"\x00"+links.move(page.Verbatim(n.Context()))+"\x00"+strings.TrimRight(links.move(page.Verbatim(n.Blocks())), "\r\n")]
}

func piece(units []Leaving, eol string, links Links) string {
	first := units[0]
	marker := markerLead + " items"
	if first.Section != nil {
		marker = fmt.Sprintf("%s %s section", markerLead, strings.Repeat("#", first.Section.Level))
	}
	if first.Age != "" {
		marker += ", " + first.Age
	}
	if links.from != "" {
		marker += ", from " + strings.ReplaceAll(url.PathEscape(links.from), "%2F", "/")
	}
	var blocks []*page.Block
	for _, u := range units {
		blocks = append(blocks, u.Blocks()...)
	}
	blocks = append(first.Context(), blocks...)
	body := links.move(page.Verbatim(blocks))
	if !strings.HasSuffix(body, "\n") {
		body += eol
	}
	if last := blocks[len(blocks)-1]; page.IsLeftOpen(last) {
		body += closer(last) + eol
	}
	if definitions := links.definitionsFor(body); definitions != "" {
		body += eol + definitions
	}
	return eol + marker + " -->" + eol + eol + body
}

// closer ends a fence or comment that was left open at the end of a file.
func closer(b *page.Block) string {
	opening := strings.TrimLeft(b.Text, " ")
	if b.Kind == markdown.HTML {
		if strings.HasPrefix(opening, "<!--") {
			return "-->"
		}
		return "</pre> ?> ]]>" // ends every other kind
	}
	return opening[:len(opening)-len(strings.TrimLeft(opening, opening[:1]))]
}

// IsMarker reports whether some text starts with the line that opens a piece.
func IsMarker(content string) bool {
	line, _, _ := strings.Cut(content, "\n")
	return strings.HasPrefix(line, markerLead) && markerLine().MatchString(line)
}

// PieceKey is the same for two pieces that differ only in line ends and the space around them.
func PieceKey(piece string) string { return strings.TrimSpace(text.WithLineEnd(piece, "\n")) }

package adr

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

// row is a table's row or a list's item that stands for one record.
type row struct {
	line, end int // its lines
	name      string
}

var (
	rowLead  = text.Pattern(`^ *(?:\||(?:[-*+.]|\d{1,9}[.)]) +)`)
	adocLink = text.Pattern(`(?:xref|link):([^\s\[]+)\[([^\]]*)\]`)
)

// rows returns the rows that stand for records: their first link leads to one, or their first cell is its number.
func (x *index) rows() []row {
	byStem, byNumber := map[string]string{}, map[int]string{}
	for name := range x.records {
		number := numberIn(name)
		byStem[stem(name)], byNumber[number] = max(name, byStem[stem(name)]), max(name, byNumber[number])
	}
	var rows []row
	lines := split(x.file, x.String()).lines
	for i, l := range lines {
		lead := rowLead().FindString(l.text)
		if lead == "" || l.place != inProse {
			continue
		}
		name := ""
		if number, found := leadingNumber(l.text[len(lead):]); found && x.isTable(i) && x.isInFolder() {
			name = byNumber[number]
		}
		if _, target, found := linkIn(l.text); found && (name == "" || strings.Contains(target, name)) {
			name = x.recordAt(target, byStem)
		}
		end := i + 1
		for end < len(lines) && !x.isTable(i) && strings.HasPrefix(lines[end].text, strings.Repeat(" ", len(lead))) {
			end++
		}
		if name != "" {
			rows = append(rows, row{i, end, name})
		}
	}
	return rows
}

// leadingNumber reads a row's first cell as a record's number. A bare one must be padded, or it may only count the rows.
func leadingNumber(cells string) (number int, found bool) {
	first, _, _ := strings.Cut(cells, "|")
	parts := numberAlone().FindStringSubmatch(strings.TrimSpace(first))
	if parts == nil || parts[1] == "" && parts[2][0] != '0' {
		return 0, false
	}
	return atoi(parts[2]), true
}

func (x *index) isInFolder() bool { return path.Dir(x.file) == x.dir }

// linkIn returns the first link in some Markdown or AsciiDoc.
func linkIn(words string) (label, target string, found bool) {
	if parts := adocLink().FindStringSubmatch(words); parts != nil {
		return parts[2], parts[1], true
	}
	for _, link := range markdown.Links(words, markdown.Span{End: len(words)}) {
		if link.Label.End > 0 { // else it is an HTML tag's
			return link.Label.In(words), link.In(words), true
		}
	}
	return "", "", false
}

// recordAt returns the record that a link leads to, with or without its extension, or "".
func (x *index) recordAt(target string, byStem map[string]string) string {
	if plain, err := url.PathUnescape(target); err == nil {
		target = plain
	}
	dir, name := path.Split(strings.TrimSuffix(target, "/"))
	if path.Join(path.Dir(x.file), dir) != x.dir && !strings.HasSuffix("/"+dir, "/"+path.Base(x.dir)+"/") {
		return ""
	}
	if IsDocument(name) || path.Ext(name) == ".html" {
		name = stem(name)
	}
	return byStem[name]
}

func (x *index) text(i int) string { return strings.TrimRight(x.lines[i], "\r\n") }

func (x *index) isTable(i int) bool { return strings.HasPrefix(strings.TrimLeft(x.lines[i], " "), "|") }

// isWhole reports whether a row is all on its lines. An AsciiDoc table may have each cell on a line of its own.
func (x *index) isWhole(r row) bool {
	return !x.isTable(r.line) || strings.Count(x.lines[r.line], "|") > 1
}

// longestRun returns the most rows that stand in one table or list.
func (x *index) longestRun(rows []row) []row {
	var longest []row
	start := 0
	for i := range rows {
		isOtherText := func(line string) bool {
			return strings.TrimSpace(line) != "" && !rowLead().MatchString(line) || strings.HasPrefix(line, "|===")
		}
		if i > 0 && slices.ContainsFunc(x.lines[min(rows[i-1].end, rows[i].line):rows[i].line], isOtherText) {
			start = i
		}
		if i+1-start > len(longest) {
			longest = rows[start : i+1]
		}
	}
	return longest
}

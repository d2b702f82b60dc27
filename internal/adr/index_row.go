package adr

import (
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

// row is a table's row or a list's item that stands for one record.
type row struct {
	line, end int // its lines
	name      string
}

var (
	rowLead = text.Pattern(`^ *(?:\||(?:[-*+.]|\d{1,9}[.)]) +)`)
	// A link in Markdown or in AsciiDoc.
	rowLink = text.Pattern(`\[(?P<label>(?:[^\[\]\\]|\\.)*)\]\(<?(?P<target>[^()<>]+)>?\)|(?:xref|link):(?P<target>[^\s\[]+)\[(?P<label>[^\]]*)\]`)
	// What divides a table's cells, and the parts of a list's item. The other alternatives only keep links and escapes whole.
	cellGap = text.Pattern(`\\.|( *\| *)`)
	itemGap = text.Pattern(`\[[^\]]*\](?:\([^()]*\))?|\(was [^()]*\)|((?: +[-–—·]+ +|[:,] +| +\(|\)(?: +[-–—] +|: +)?)+)`)
	dayCell = text.Pattern(`^\d{4}-\d\d-\d\d$`)
)

// rows lists, outside code and comments, those whose first link leads to a record, or whose first cell is its number.
func (x *index) rows() []row {
	byStem, byNumber := map[string]string{}, map[int]string{}
	for name, number := range x.records {
		byStem[strings.TrimSuffix(name, path.Ext(name))], byNumber[number] = name, max(name, byNumber[number])
	}
	var rows []row
	lines := split(x.file, x.String()).lines
	for i, l := range lines {
		lead := rowLead().FindString(l.text)
		if lead == "" || l.place != inProse {
			continue
		}
		name := ""
		first := strings.TrimSpace(strings.SplitN(l.text[len(lead):], "|", 2)[0])
		if parts := numberAlone().FindStringSubmatch(first); parts != nil && x.isTable(i) && path.Dir(x.file) == x.dir && (parts[1] != "" || first[0] == '0') {
			name = byNumber[atoi(parts[2])]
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

func linkIn(words string) (label, target string, found bool) {
	parts := rowLink().FindStringSubmatch(words)
	if parts == nil {
		return "", "", false
	}
	return parts[1] + parts[4], parts[2] + parts[3], true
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
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	return byStem[name]
}

func (x *index) text(i int) string { return strings.TrimRight(x.lines[i], "\r\n") }

func (x *index) isTable(i int) bool { return strings.HasPrefix(strings.TrimLeft(x.lines[i], " "), "|") }

// isWhole is false for a row of an AsciiDoc table that has each cell on a line of its own.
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

// cell is a part of a row, and what divides it from the part before.
type cell struct{ gap, words string }

// cells splits line i after its bullet. Together they are the rest of the line, and the last of a closed table row has no words.
func (x *index) cells(i int) (lead string, cells []cell) {
	line, gaps := x.text(i), cellGap()
	if !x.isTable(i) {
		lead, gaps = rowLead().FindString(line), itemGap()
	}
	line = line[len(lead):]
	gap, start := "", 0
	for _, at := range gaps.FindAllStringSubmatchIndex(line, -1) {
		if at[2] < 0 {
			continue
		}
		if at[0] > 0 {
			cells = append(cells, cell{gap, line[start:at[0]]})
		}
		gap, start = line[at[0]:at[1]], at[1]
	}
	return lead, append(cells, cell{gap, line[start:]})
}

// columns returns what the headings of the table around line i stand for, and the line of its rule, or -1.
func (x *index) columns(i int) (roles []role, rule int) {
	for rule = i; rule > 0 && x.isTable(rule); rule-- {
		if tableRule().MatchString(x.text(rule)) {
			_, headings := x.cells(rule - 1)
			for _, heading := range headings {
				roles = append(roles, roleOf(heading.words))
			}
			return roles, rule
		}
	}
	return nil, -1
}

// emptyTable returns the line of the rule of a table for records that has no rows yet, or -1.
func (x *index) emptyTable() int {
	for i := range x.lines {
		if !tableRule().MatchString(x.text(i)) || i+1 < len(x.lines) && x.isTable(i+1) {
			continue
		}
		if roles, _ := x.columns(i); slices.Contains(roles, titleRole) || slices.Contains(roles, decisionRole) {
			return i
		}
	}
	return -1
}

// firstRow writes a row from the headings alone, with the link in its first cell.
func (x *index) firstRow(rule int, r Record) string {
	roles, _ := x.columns(rule)
	_, cells := x.cells(rule - 1)
	s, name := syntaxOf(x.file), path.Base(r.Path)
	values := map[role]string{statusRole: r.State.String(), dateRole: r.Day, titleRole: x.title(rule, r, s.inline), decisionRole: x.title(rule, r, s.inline)}
	for i := range cells {
		cells[i].words = values[roles[i]]
	}
	label := x.title(rule, r, s.label)
	if style, _ := parseName(name); cells[0].words == "" && r.Number >= 0 {
		label = numbering{width: style.width}.write(r.Number)
	}
	cells[0].words = s.link(label, markdown.RelativeLink(x.file, r.Path))
	return x.join(rule, "", cells)
}

// title is a record's title as the text of a cell in the table or list around line i.
func (x *index) title(i int, r Record, escape func(string) string) string {
	if !x.isTable(i) {
		return escape(r.Title)
	}
	return strings.ReplaceAll(strings.ReplaceAll(escape(r.Title), `\|`, "|"), "|", `\|`)
}

// rowLike writes a record's row after the model of another. A cell that it has no value for is left empty.
func (x *index) rowLike(model row, r Record) (line string, written bool) {
	lead, cells := x.cells(model.line)
	roles, _ := x.columns(model.line)
	roles = append(roles, make([]role, len(cells))...)
	hasTitle := slices.Contains(roles, titleRole)
	var filled []cell
	for i, c := range cells {
		label, target, isLink := linkIn(c.words)
		switch {
		case isLink && x.recordAt(target, map[string]string{strings.TrimSuffix(model.name, path.Ext(model.name)): model.name}) != "":
			words, isTitle := x.cellLike(label, titleRole, model, r, syntaxOf(x.file).label)
			c.words, hasTitle = syntaxOf(x.file).link(words, x.targetLike(target, r)), hasTitle || isTitle
		case c.words == "" && i == len(cells)-1:
		default:
			column := roles[i]
			if !hasTitle && (column == noRole || column == decisionRole) {
				column = titleRole
			}
			var isTitle bool
			c.words, isTitle = x.cellLike(c.words, column, model, r, syntaxOf(x.file).inline)
			hasTitle = hasTitle || isTitle
		}
		filled = append(filled, c)
	}
	if ordinal := strings.TrimRight(strings.TrimSpace(lead), ".)"); hasDigit(ordinal) && ordinal != "1" {
		lead = strings.Replace(lead, ordinal, strconv.Itoa(atoi(ordinal)+1), 1)
	}
	return x.join(model.line, lead, filled), x.isWhole(model)
}

// cellLike returns what stands for the record where words stood for the model, and whether that is its title.
func (x *index) cellLike(words string, column role, model row, r Record, escape func(string) string) (like string, isTitle bool) {
	bare := strings.Trim(words, "*_`")
	style := numberingOf(bare)
	switch name := path.Base(r.Path); {
	case bare == model.name:
		return strings.Replace(words, bare, name, 1), false
	case dayCell().MatchString(bare), column == dateRole:
		return r.Day, false
	case numberAlone().MatchString(bare) && atoi(numberAlone().FindStringSubmatch(bare)[2]) == x.records[model.name]:
		return strings.Replace(words, bare, style.write(r.Number), 1), false
	case isStatusCell(words, column):
		return Status{State: r.State}.word(bare), false
	case column != titleRole:
		return "", false
	case style.gap == "":
		return x.title(model.line, r, escape), true
	}
	return style.write(r.Number) + x.title(model.line, r, escape), true
}

// isStatusCell goes by the column's heading, or else by words that are only a status.
func isStatusCell(words string, column role) bool {
	word := statusWord().FindString(words)
	return column == statusRole || word != "" && (strings.Trim(words[len(word):], "*_`") == "" || markedValue().MatchString(words))
}

// targetLike links to the record as target does to another: from the same place, and with the same ending.
func (x *index) targetLike(target string, r Record) string {
	name := path.Base(markdown.RelativeLink(x.file, r.Path))
	dir, old := path.Split(strings.TrimSuffix(target, "/"))
	if !IsDocument(old) {
		name = strings.TrimSuffix(name, path.Ext(name))
		if path.Ext(old) == ".html" {
			name += ".html"
		}
	}
	return dir + name + target[len(dir+old):]
}

// withState returns the row's first line with its status set. As in a record, an unusual status is kept, and comes back.
func (x *index) withState(r row, state State) string {
	lead, cells := x.cells(r.line)
	roles, _ := x.columns(r.line)
	at := slices.Index(roles, statusRole)
	if at < 0 {
		at = slices.IndexFunc(cells, func(c cell) bool { return isStatusCell(c.words, noRole) })
	}
	if at < 0 || at >= len(cells) || cells[at].words == "" {
		return x.lines[r.line]
	}
	value := unmarked(cells[at].words)
	if state != Accepted {
		value = Status{State: state}.mark(x.file, value, false)
	}
	if value == cells[at].words {
		return x.lines[r.line]
	}
	cells[at].words = value
	return x.join(r.line, lead, cells) + x.lines[r.line][len(x.text(r.line)):]
}

// join puts cells together for the table or list around line i. It pads those of an aligned table, and drops a list's empty ones.
func (x *index) join(i int, lead string, cells []cell) string {
	line := lead
	if !x.isTable(i) {
		for _, c := range cells {
			closes := strings.HasPrefix(c.gap, ")") && strings.Count(line, "(") > strings.Count(line, ")")
			switch {
			case c.words != "" && !closes:
				line += strings.TrimPrefix(c.gap, ")") + c.words
			case c.words != "":
				line += c.gap + c.words
			case closes:
				line += ")"
			}
		}
		return line
	}
	widths := x.columnWidths(i)
	for n, c := range cells {
		if widths != nil && n > 0 && n <= len(widths) {
			padding := max(0, widths[n-1]-2-utf8.RuneCountInString(cells[n-1].words))
			c.gap = strings.Repeat(" ", padding) + " | "
		}
		line += c.gap + c.words
	}
	return strings.TrimRight(line, " ")
}

// columnWidths returns those of a table whose first row is as long as its rule, as formatters write it, and else nil.
func (x *index) columnWidths(i int) []int {
	_, rule := x.columns(i)
	if rule < 0 || rule+1 == len(x.lines) || utf8.RuneCountInString(x.text(rule+1)) != len(x.text(rule)) && utf8.RuneCountInString(x.text(rule-1)) != len(x.text(rule)) {
		return nil
	}
	var widths []int
	for column := range strings.SplitSeq(strings.Trim(x.text(rule), "| "), "|") {
		widths = append(widths, len(strings.TrimSpace(column))+2)
	}
	return widths
}

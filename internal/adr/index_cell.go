package adr

import (
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

var (
	// What divides a table's cells, and the parts of a list's item. The other alternatives only keep links and escapes whole.
	cellGap = text.Pattern(`\\.|( *\| *)`)
	itemGap = text.Pattern(`\[[^\]]*\](?:\([^()]*\))?|\(was [^()]*\)|((?: +[-–—·]+ +|[:,] +| +\(|\)(?: +[-–—] +|: +)?)+)`)
	dayCell = text.Pattern(`^\d{4}-\d\d-\d\d$`)
)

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
	for i, c := range cells {
		label, target, isLink := linkIn(c.words)
		switch {
		case isLink && x.recordAt(target, map[string]string{stem(model.name): model.name}) != "":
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
		cells[i] = c
	}
	if ordinal := strings.TrimRight(strings.TrimSpace(lead), ".)"); text.HasDigit(ordinal) && ordinal != "1" {
		lead = strings.Replace(lead, ordinal, strconv.Itoa(atoi(ordinal)+1), 1)
	}
	return x.join(model.line, lead, cells), x.isWhole(model)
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
	case numberAlone().MatchString(bare) && atoi(numberAlone().FindStringSubmatch(bare)[2]) == numberIn(model.name):
		return strings.Replace(words, bare, style.write(r.Number), 1), false
	case isStatusCell(words, column):
		return r.State.inCaseOf(bare), false
	case column != titleRole:
		return "", false
	case style.gap == "":
		return x.title(model.line, r, escape), true
	}
	return style.write(r.Number) + x.title(model.line, r, escape), true
}

// isStatusCell reports whether a cell gives a status: its column's heading says so, or it holds a status and nothing else.
func isStatusCell(words string, column role) bool {
	word := statusWord().FindString(words)
	isAll := strings.Trim(words[len(word):], "*_`") == "" || markedValue().MatchString(words)
	return column == statusRole || word != "" && isAll
}

// targetLike links to the record as target does to another: from the same place, and with the same ending.
func (x *index) targetLike(target string, r Record) string {
	name := path.Base(markdown.RelativeLink(x.file, r.Path))
	dir, old := path.Split(strings.TrimSuffix(target, "/"))
	if !IsDocument(old) {
		name = stem(name)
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

// columnWidths returns those of the table around line i if it is aligned, as formatters write it, and else nil.
func (x *index) columnWidths(i int) []int {
	_, rule := x.columns(i)
	if rule < 0 || rule+1 == len(x.lines) {
		return nil
	}
	isAsLongAsRule := func(i int) bool { return utf8.RuneCountInString(x.text(i)) == len(x.text(rule)) }
	if !isAsLongAsRule(rule-1) && !isAsLongAsRule(rule+1) {
		return nil
	}
	var widths []int
	for column := range strings.SplitSeq(strings.Trim(x.text(rule), "| "), "|") {
		widths = append(widths, len(strings.TrimSpace(column))+2)
	}
	return widths
}

package adr

import (
	"path"
	"strings"

	"ctxjournal/internal/dates"
	"ctxjournal/internal/text"
)

// line is a line of a record without its line end, and where it starts.
type line struct {
	text  string
	start int
	place place
}

func (l line) end() int { return l.start + len(l.text) }

type place int

const (
	inProse place = iota
	inFrontMatter
	inCode
)

// document is a record, split into lines.
type document struct {
	content string
	lines   []line
}

var (
	heading     = text.Pattern(`^(#{1,6})[ \t]+(.*?)[ \t#]*$`)
	fenceLine   = text.Pattern("^ {0,3}(`{3,}|~{3,})(.*)$")
	titleNumber = text.Pattern(`^(\[?(?i:adr|dr|decision)[- ]?)(\d+)(\]?[.:]? +(?:[-–—] +)?)|^()(\d+)([.:] +| +[-–—] +)`)
	labelled    = text.Pattern(`^((?:[-*+] +|\| *)?[*_]*(?i:(status|date))(?:[*_]*[:：][*_]*|[*_]* *\|)[ \t]*)(.*?)[ \t|]*$`)
)

func split(content string) document {
	d := document{content: content}
	start := len(content) - len(strings.TrimPrefix(content, text.BOM))
	for raw := range strings.Lines(content[start:]) {
		d.lines = append(d.lines, line{text: strings.TrimRight(raw, "\r\n"), start: start})
		start += len(raw)
	}
	for i := 0; i < len(d.lines); i++ {
		end, where := d.enclosure(i)
		for ; i < end; i++ {
			d.lines[i].place, d.lines[i+1].place = where, where
		}
	}
	return d
}

// enclosure returns the last line of the front matter, fence or comment that line i opens and a later line closes, or i.
func (d document) enclosure(i int) (end int, where place) {
	var closes func(string) bool
	where = inCode
	switch first := strings.TrimRight(d.lines[i].text, " \t"); {
	case i == 0 && first == "---":
		closes, where = func(s string) bool { return s == "---" }, inFrontMatter
	case strings.HasPrefix(first, "<!--") && !strings.Contains(first, "-->"):
		closes = func(s string) bool { return strings.Contains(s, "-->") }
	default:
		fence := fenceLine().FindStringSubmatch(first)
		if fence == nil || fence[1][0] == '`' && strings.Contains(fence[2], "`") {
			return i, inProse
		}
		closes = func(s string) bool {
			other := fenceLine().FindStringSubmatch(s)
			return other != nil && other[2] == "" && strings.HasPrefix(other[1], fence[1])
		}
	}
	for end = i + 1; end < len(d.lines); end++ {
		if closes(strings.TrimRight(d.lines[end].text, " \t")) {
			return end, where
		}
	}
	return i, inProse
}

// heading returns a line's level, or 0, and its words.
func (l line) heading() (level int, words string) {
	if l.place != inProse || !strings.HasPrefix(l.text, "#") {
		return 0, ""
	}
	if parts := heading().FindStringSubmatch(l.text); parts != nil {
		return len(parts[1]), parts[2]
	}
	return 0, ""
}

// title returns the index of the line that holds the title, or -1.
func (d document) title() (index int, words string) {
	for i, l := range d.lines {
		if level, words := l.heading(); level == 1 {
			return i, words
		} else if level > 1 {
			break
		}
	}
	return -1, ""
}

// field is the status or the date of a record: in front matter, after a label, or under a heading of its own.
type field struct {
	line       int
	start, end int    // of the value, without quotes or emphasis
	label      string // what precedes the value on its line; "" under a heading
}

// field looks for a labelled value above the first section, and then for a section of that name.
func (d document) field(name string) (f field, found bool) {
	section := ""
	for i, l := range d.lines {
		if level, words := l.heading(); level > 1 || level == 1 && strings.EqualFold(words, name) {
			section = strings.ToLower(strings.Trim(words, "*_: ")) + "."
			continue
		}
		if l.place == inCode || strings.TrimSpace(l.text) == "" || strings.HasPrefix(l.text, "<!--") {
			continue
		}
		if section != "" && section != name+"." && section != "metadata." {
			continue
		}
		parts := labelled().FindStringSubmatch(l.text)
		switch {
		case parts != nil && strings.EqualFold(parts[2], name) && parts[3] != "":
			return valueAt(i, l, parts[1], parts[3]), true
		case section == name+"." && parts == nil && !strings.HasPrefix(l.text, "#"):
			return valueAt(i, l, "", strings.TrimRight(l.text, " \t")), true
		}
	}
	return f, false
}

func valueAt(i int, l line, label, value string) field {
	if l.place == inFrontMatter && !strings.ContainsAny(value[:1], `"'`) {
		value, _, _ = strings.Cut(value, " #")
	}
	start := l.start + len(label)
	for len(value) > 2 && value[0] == value[len(value)-1] && strings.ContainsAny(value[:1], `"'*_`) {
		value, start = value[1:len(value)-1], start+1
	}
	return field{line: i, start: start, end: start + len(value), label: label}
}

func (d document) value(name string) string {
	f, _ := d.field(name)
	return d.content[f.start:f.end]
}

var nameDate = text.Pattern(`((?:19|20)\d\d)-?(\d\d)-?(\d\d)`)

// Parse reads one record.
func Parse(name, content string) Record {
	d := split(content)
	r := Record{Path: name, Content: content, State: d.state()}
	_, r.Title = d.title()
	for _, l := range d.lines {
		if value, found := strings.CutPrefix(l.text, "title:"); found && l.place == inFrontMatter && r.Title == "" {
			r.Title = strings.Trim(value, ` "'`)
		}
	}
	if r.Title = text.Clean(titleNumber().ReplaceAllString(r.Title, "")); r.Title == "" {
		r.Title = text.Clean(strings.TrimSuffix(path.Base(name), path.Ext(name)))
	}
	r.Day, _ = dates.Find(d.value("date"))
	if parts := nameDate().FindStringSubmatch(path.Base(name)); r.Day == "" && parts != nil {
		r.Day, _ = dates.Find(strings.Join(parts[1:], "-"))
	}
	return r
}

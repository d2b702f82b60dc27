package adr

import (
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/dates"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

// line is a line of a record without its line end, and where it starts.
type line struct {
	text  string
	start int
	place place
	level int    // of the heading that it is part of, or 0
	words string // of that heading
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
	titleNumber = text.Pattern(`^(\[?(?i:adr|dr|decision)[- ]?)(\d+)(\]?[.:]? +(?:[-–—] +)?|：)|^()(\d+)([.:] +| +[-–—] +)`)
	labelled    = text.Pattern(`^((?:[-*+] +|\| *)?[*_]*(?i:(status|date))(?:[*_]*[:：][*_]*|[*_]* *\|)[ \t]*)(.*?)[ \t|]*$`)
)

func split(content string) document {
	d := document{content: content}
	start := len(content) - len(strings.TrimPrefix(content, text.BOM))
	for raw := range strings.Lines(content[start:]) {
		d.lines = append(d.lines, line{text: strings.TrimRight(raw, "\r\n"), start: start})
		start += len(raw)
	}
	for _, block := range markdown.Blocks(content) {
		first, _ := slices.BinarySearchFunc(d.lines, block.Start, func(l line, at int) int { return l.start - at })
		for i := first; i < len(d.lines) && d.lines[i].start < block.End; i++ {
			switch {
			case block.Kind == markdown.FrontMatter:
				d.lines[i].place = inFrontMatter
			case block.Kind == markdown.Code, block.Kind == markdown.HTML && strings.HasPrefix(content[block.Start:], "<!--"):
				d.lines[i].place = inCode
			case block.Kind == markdown.Heading:
				d.lines[i].level, d.lines[i].words = block.Level, block.Title
			}
		}
	}
	return d
}

// title returns the index of the title's last line, or -1.
func (d document) title() (index int, words string) {
	i := slices.IndexFunc(d.lines, func(l line) bool { return l.level > 0 })
	if i < 0 || d.lines[i].level > 1 {
		return -1, ""
	}
	for i+1 < len(d.lines) && d.lines[i+1].level == 1 && d.lines[i+1].words == d.lines[i].words {
		i++
	}
	return i, d.lines[i].words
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
		if l.level > 1 || l.level == 1 && (section != "" || strings.EqualFold(l.words, name)) {
			section = strings.ToLower(strings.Trim(l.words, "*_: ")) + "."
			continue
		}
		if l.place == inCode || strings.TrimSpace(l.text) == "" {
			continue
		}
		if section != "" && section != name+"." && section != "metadata." {
			continue
		}
		parts := labelled().FindStringSubmatch(l.text)
		switch {
		case parts != nil && strings.EqualFold(parts[2], name) && parts[3] != "":
			return valueAt(i, l, parts[1], parts[3]), true
		case section == name+"." && parts == nil && !markLine().MatchString(l.text):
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

package adr

import (
	"slices"
	"strings"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

// line is a line of a record without its line end, and where it starts.
type line struct {
	text    string
	start   int
	place   place
	level   int    // of the heading that it is part of, or 0
	heading string // the title of that heading
}

func (l line) end() int { return l.start + len(l.text) }

// place is the kind of text that a line is part of.
type place int

const (
	inProse place = iota
	inFrontMatter
	inCode // or in a comment
)

// document is a record, split into lines.
type document struct {
	name, content string
	lines         []line
}

var (
	titleNumber = text.Pattern(`^(\[?(?i:adr|dr|decision)[- ]?)(\d+)(\]?[.:]? +(?:[-–—] +)?|：)|^()(\d+)([.:] +| +[-–—] +)`)
	labelled    = text.Pattern(`^((?:[-*+] +|\| *|:)?[*_]*(\pL+(?: [Dd]ate)?)(?:[*_]*(?:::|[:：])[*_]*|[*_]* *\|)[ \t]*)(.*?)[ \t|]*$`)
)

// split reads a document in the format that its name shows.
func split(name, content string) document {
	d := document{name: name, content: content}
	start := len(content) - len(strings.TrimPrefix(content, text.BOM))
	for raw := range strings.Lines(content[start:]) {
		d.lines = append(d.lines, line{text: strings.TrimRight(raw, "\r\n"), start: start})
		start += len(raw)
	}
	if isAdoc(name) {
		placeAdoc(d.lines)
		return d
	}
	for _, block := range markdown.Blocks(content) {
		first, _ := slices.BinarySearchFunc(d.lines, block.Start, func(l line, at int) int { return l.start - at })
		for i := first; i < len(d.lines) && d.lines[i].start < block.End; i++ {
			switch {
			case block.Kind == markdown.FrontMatter:
				d.lines[i].place = inFrontMatter
			case block.Kind == markdown.Code, block.IsComment(content):
				d.lines[i].place = inCode
			case block.Kind == markdown.Heading:
				d.lines[i].level, d.lines[i].heading = block.Level, block.Title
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
	for i+1 < len(d.lines) && d.lines[i+1].level == 1 && d.lines[i+1].heading == d.lines[i].heading {
		i++
	}
	return i, d.lines[i].heading
}

// field is the status or the date of a record: in front matter, after a label, or under a heading of its own.
type field struct {
	role       role
	line       int
	start, end int    // of the value, without quotes or emphasis
	label      string // what precedes the value on its line; "" under a heading
}

// labelOf splits a line that gives a status or a date.
func labelOf(words string) (r role, label, value string) {
	parts := labelled().FindStringSubmatch(words)
	if parts == nil {
		return noRole, "", ""
	}
	r = roleOf(parts[2])
	if r != statusRole && r != dateRole {
		return noRole, "", ""
	}
	return r, parts[1], parts[3]
}

// fields returns the places that give the status or the date: one in the front matter, and the first one in the text.
// That stands after a label above the first section, or in a section of that name.
func (d document) fields(wanted role) []field {
	var found []field
	inSection, section := false, noRole
	for i, l := range d.lines {
		isTitle := l.level == 1 && !inSection && roleOf(l.heading) != wanted
		if l.level > 0 && !isTitle {
			inSection, section = true, roleOf(l.heading)
			continue
		}
		isElsewhere := inSection && section != wanted && section != metadataRole
		if isElsewhere || l.place == inCode || strings.TrimSpace(l.text) == "" {
			continue
		}
		switch r, label, value := labelOf(l.text); {
		case r == wanted && value != "" && l.place == inFrontMatter:
			if len(found) == 0 {
				found = append(found, valueAt(wanted, i, l, label, value))
			}
		case r == wanted && value != "":
			return append(found, valueAt(wanted, i, l, label, value))
		case section == wanted && r == noRole && !markLine().MatchString(l.text):
			return append(found, valueAt(wanted, i, l, "", strings.TrimRight(l.text, " \t")))
		}
	}
	return found
}

// valueAt returns the field on line i, less a YAML comment, quotes and emphasis.
func valueAt(r role, i int, l line, label, value string) field {
	if l.place == inFrontMatter && !strings.ContainsAny(value[:1], `"'`) {
		value, _, _ = strings.Cut(value, " #")
	}
	start := l.start + len(label)
	for len(value) > 2 && value[0] == value[len(value)-1] && strings.ContainsAny(value[:1], `"'*_`) {
		value, start = value[1:len(value)-1], start+1
	}
	return field{role: r, line: i, start: start, end: start + len(value), label: label}
}

// value returns the status or the date as it is written, or "".
func (d document) value(r role) string {
	if found := d.fields(r); len(found) > 0 {
		return d.content[found[0].start:found[0].end]
	}
	return ""
}

package adr

import (
	"cmp"
	"slices"
	"strings"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

// Link names another record by its path from the top of the repository. With no path, it is a title alone.
type Link struct{ Title, Path string }

// Status is all that Mark writes into a record.
type Status struct {
	State      State
	By         Link
	Supersedes []Link
}

const (
	linkForm = `(?:\[(?:[^\[\]\\]|\\.)*\]\([^ ()]*\)|(?:xref|link):[^ \[]+\[[^\]]*\]|“[^“”]*”)`
	markForm = `(?:[Ss]uperseded|[Rr]everted|[Rr]etired)(?: by ` + linkForm + `)?`
)

var (
	markedValue = text.Pattern(`^` + markForm + `(?: \(was (.*)\))?$`)
	markLine    = text.Pattern(`^(?:(?:[-*+] +)?Supersedes: ` + linkForm + `|> (` + markForm + `))$`)
)

// Mark returns a record with its status and links set, in the record's own style. A status other than
// "accepted" is kept in the mark, as "(was Proposed)", and comes back when the record is marked Accepted.
func Mark(name, content string, s Status) string {
	d := split(name, unmark(name, content))
	_, hasStatus := d.status()
	var added []string
	if !hasStatus && s.State != Accepted {
		added = append(added, "> "+s.mark(name, "Accepted", false))
	}
	for _, link := range s.Supersedes {
		added = append(added, "Supersedes: "+link.from(name, false))
	}
	content = d.insert(added)
	if s.State == Accepted {
		return content
	}
	for _, f := range slices.Backward(d.fields(statusRole)) { // all stand above what was inserted
		inYAML := d.lines[f.line].place == inFrontMatter && !isAdoc(name)
		content = content[:f.start] + s.mark(name, content[f.start:f.end], inYAML) + content[f.end:]
	}
	return content
}

// status returns the last place that gives the status: the one in the text, where the front matter has one too.
func (d document) status() (f field, found bool) {
	all := d.fields(statusRole)
	if len(all) == 0 {
		return f, false
	}
	return all[len(all)-1], true
}

func startsInLowerCase(s string) bool { return s != "" && text.IsLower(s[0]) }

// inCaseOf is the name of the state, in the letter case of another status.
func (s State) inCaseOf(like string) string {
	if startsInLowerCase(like) {
		return strings.ToLower(s.String())
	}
	return s.String()
}

// mark is the text that replaces the status was, in the record called name.
func (s Status) mark(name, was string, inYAML bool) string {
	mark := s.State.inCaseOf(was)
	if s.By != (Link{}) {
		mark += " by " + s.By.from(name, inYAML)
	}
	if was != "Accepted" && was != "accepted" {
		mark += " (was " + was + ")"
	}
	return mark
}

// unmarked returns the status that a mark replaced, or the status itself if it is no mark.
func unmarked(status string) string {
	parts := markedValue().FindStringSubmatch(status)
	if parts == nil {
		return status
	}
	return cmp.Or(parts[1], Accepted.inCaseOf(status))
}

// from writes the link as it stands in the record called name.
func (l Link) from(name string, inYAML bool) string {
	unsafe := "[]“”|\\`"
	if inYAML {
		unsafe += `"':#@<`
	}
	s := syntaxOf(name)
	title := text.Clean(strings.Map(func(c rune) rune {
		if strings.ContainsRune(unsafe, c) {
			return -1
		}
		return c
	}, l.Title))
	if !inYAML {
		title = s.label(title)
	}
	if l.Path == "" {
		return "“" + title + "”"
	}
	return s.link(title, markdown.RelativeLink(name, l.Path))
}

// insert adds lines after the status, or after the title where the status is absent or in front matter.
func (d document) insert(added []string) string {
	if len(added) == 0 {
		return d.content
	}
	eol := text.LineEnd(d.content)
	gap := eol + eol
	status, hasStatus := d.status()
	after := status.line
	switch marker := bullet().FindString(status.label); {
	case !hasStatus || d.lines[after].place == inFrontMatter:
		after = d.titleEnd(status.line)
	case marker != "":
		gap = eol + marker
	default: // the end of its paragraph or table
		for after+1 < len(d.lines) && d.lines[after+1].isText() {
			after++
		}
	}
	at := len(d.content)
	if after >= 0 {
		at = d.lines[after].end()
	}
	return d.content[:at] + gap + strings.Join(added, gap) + d.content[at:]
}

// titleEnd returns the last line of the title or else of the front matter, but none above line earliest.
// With neither, it returns the document's last line.
func (d document) titleEnd(earliest int) int {
	end, _ := d.title()
	if end < 0 {
		end = slices.IndexFunc(d.lines, func(l line) bool { return l.place != inFrontMatter }) - 1
	}
	if end < 0 {
		return len(d.lines) - 1
	}
	for isAdoc(d.name) && end+1 < len(d.lines) && d.lines[end+1].text != "" { // its header runs to the first blank line
		end++
	}
	return max(end, earliest)
}

// isMark reports whether Mark added the line.
func (l line) isMark() bool { return l.place == inProse && markLine().MatchString(l.text) }

func (l line) isText() bool {
	return l.place == inProse && strings.TrimSpace(l.text) != "" && l.level == 0
}

// head is the lines where marks may stand: those above the first section that follows the status.
func (d document) head() []line {
	status, _ := d.status()
	title, _ := d.title()
	for i, l := range d.lines {
		if l.level > 0 && i > max(status.line, title) && title >= 0 {
			return d.lines[:i]
		}
	}
	return d.lines
}

// unmark takes out all that Mark wrote.
func unmark(name, content string) string {
	d := split(name, content)
	for i, l := range slices.Backward(d.head()) {
		if i == 0 || !l.isMark() {
			continue
		}
		before := i - 1
		if !bullet().MatchString(l.text) && before > 0 && d.lines[before].text == "" {
			before--
		}
		content = content[:d.lines[before].end()] + content[l.end():]
	}
	for _, f := range slices.Backward(split(name, content).fields(statusRole)) {
		content = content[:f.start] + unmarked(content[f.start:f.end]) + content[f.end:]
	}
	return content
}

// SameText reports whether two records are equal but for Mark's marks and their line ends.
func SameText(name, a, b string) bool {
	plain := func(s string) string {
		return strings.TrimRight(unmark(name, text.WithLineEnd(strings.TrimPrefix(s, text.BOM), "\n")), "\n")
	}
	return a == b || plain(a) == plain(b)
}

package adr

import (
	"cmp"
	"slices"
	"strings"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

// State says whether a decision still holds.
type State int

// The states. A hand-written record that is deprecated reads as Superseded, and one that is rejected as Reverted.
const (
	Accepted State = iota
	Superseded
	Reverted
)

func (s State) String() string { return [...]string{"Accepted", "Superseded", "Reverted"}[s] }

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
	markForm = `(?:[Ss]uperseded|[Rr]everted)(?: by ` + linkForm + `)?`
)

var (
	markedValue = text.Pattern(`^` + markForm + `(?: \(was (.*)\))?$`)
	markLine    = text.Pattern(`^(?:(?:[-*+] +)?Supersedes: ` + linkForm + `|> (` + markForm + `))$`)
	stateWord   = text.Pattern(`(?i)^\PL*(?:(super[sc]eded|deprecated|replaced|obsolete)|reverted|rejected|withdrawn)`)
)

func (d document) state() State {
	value := d.value(statusRole)
	for _, l := range d.lines {
		if value == "" && l.place == inProse && strings.HasPrefix(l.text, "> ") && markLine().MatchString(l.text) {
			value = l.text
		}
	}
	switch parts := stateWord().FindStringSubmatch(value); {
	case parts == nil:
		return Accepted
	case parts[1] != "":
		return Superseded
	}
	return Reverted
}

// Mark returns a record with its status and links set, in the record's own style. A status other than
// "accepted" is kept in the mark, as "(was Proposed)", and comes back when the record is marked Accepted.
func Mark(name, content string, s Status) string {
	d := split(name, unmark(name, content))
	status, hasStatus := d.status()
	var added []string
	if !hasStatus && s.State != Accepted {
		added = append(added, "> "+s.mark(name, "Accepted", false))
	}
	for _, link := range s.Supersedes {
		added = append(added, "Supersedes: "+link.from(name, false))
	}
	content = d.insert(added, status, hasStatus)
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

// word is the name of the state, in the letter case of another status.
func (s Status) word(like string) string {
	if like != "" && like[0] >= 'a' && like[0] <= 'z' {
		return strings.ToLower(s.State.String())
	}
	return s.State.String()
}

func (s Status) mark(name, was string, inYAML bool) string {
	mark := s.word(was)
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
	return cmp.Or(parts[1], Status{}.word(status))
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

// insert adds lines after the status, or after the title where the status is absent or in front matter or a table.
func (d document) insert(added []string, status field, hasStatus bool) string {
	if len(added) == 0 {
		return d.content
	}
	eol := "\n"
	if strings.Contains(d.content, "\r\n") {
		eol = "\r\n"
	}
	after, _ := d.title()
	gap := eol + eol
	switch marker := bullet().FindString(status.label); {
	case !hasStatus || d.lines[status.line].place == inFrontMatter:
		if after < 0 {
			after = slices.IndexFunc(d.lines, func(l line) bool { return l.place != inFrontMatter }) - 1
		}
		for isAdoc(d.name) && after >= 0 && after+1 < len(d.lines) && d.lines[after+1].text != "" { // its header runs to the first blank line
			after++
		}
		if after >= 0 {
			after = max(after, status.line)
		}
	case marker != "":
		after, gap = status.line, eol+marker
	default:
		for after = status.line; after+1 < len(d.lines) && d.lines[after+1].isText(); {
			after++
		}
	}
	if after < 0 {
		after = len(d.lines) - 1
	}
	at := len(d.content)
	if after >= 0 {
		at = d.lines[after].end()
	}
	return d.content[:at] + gap + strings.Join(added, gap) + d.content[at:]
}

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
		if i == 0 || l.place != inProse || !markLine().MatchString(l.text) {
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
		return strings.TrimRight(unmark(name, strings.ReplaceAll(strings.TrimPrefix(s, text.BOM), "\r\n", "\n")), "\n")
	}
	return a == b || plain(a) == plain(b)
}

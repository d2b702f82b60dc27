// Package adr reads and writes decision records in the folders, naming and template that a repository already uses.
//
//   - Open finds the folders (catalog.go): by a tool's settings (tools.go), by name, or by what their files say (search.go).
//   - Parse reads a record (record.go), from its lines (document.go) and the words of its headings (roles.go).
//   - Folder.Name and Folder.Render make a new one (naming.go, render.go), in the shape of the others (template.go).
//   - Mark sets a record's status (mark.go), and UpdateIndexes repeats changes in lists of records (index.go).
package adr

import (
	"html"
	"path"
	"strings"

	"ctxjournal/internal/dates"
	"ctxjournal/internal/text"
)

// Record is one decision.
type Record struct {
	Path, Title, Content string
	Day                  string // "" if neither its text nor its name has a date
	Number               int    // -1 if neither has a number
	State                State
}

// State says whether a decision still holds.
type State int

// The states. A hand-written record that is deprecated reads as Superseded, and one that is rejected as Reverted.
const (
	Accepted State = iota
	Superseded
	Reverted
	Retired // it ended, and nothing took its place
)

func (s State) String() string {
	return [...]string{"Accepted", "Superseded", "Reverted", "Retired"}[s]
}

var nameDate = text.Pattern(`((?:19|20)\d\d)-?(\d\d)-?(\d\d)`)

// Parse reads one record.
func Parse(name, content string) Record {
	d := split(name, content)
	r := Record{Path: name, Content: content, Number: numberIn(path.Base(name)), State: d.state()}
	_, r.Title = d.title()
	if isAdoc(name) {
		r.Title = html.UnescapeString(r.Title)
	}
	for _, l := range d.lines {
		if value, found := strings.CutPrefix(l.text, "title:"); found && l.place == inFrontMatter && r.Title == "" {
			r.Title = strings.Trim(value, ` "'`)
		}
	}
	if parts := titleNumber().FindStringSubmatch(r.Title); parts != nil && r.Number < 0 {
		r.Number = atoi(parts[2] + parts[5])
	}
	r.Title = text.Clean(titleNumber().ReplaceAllString(r.Title, ""))
	if r.Title == "" {
		r.Title = text.Clean(stem(path.Base(name)))
	}
	r.Day, _ = dates.Find(d.value(dateRole))
	if parts := nameDate().FindStringSubmatch(path.Base(name)); r.Day == "" && parts != nil {
		r.Day, _ = dates.Find(strings.Join(parts[1:], "-"))
	}
	return r
}

// Decision returns the prose of the section that says what a record decides, up to its next heading, or "".
func Decision(name, content string) string {
	var prose strings.Builder
	inSection := false
	for _, l := range split(name, content).lines {
		switch {
		case l.level > 0 && prose.Len() > 0:
			return prose.String()
		case l.level > 0:
			inSection = roleOf(l.heading) == decisionRole
		case inSection && l.place == inProse:
			prose.WriteString(l.text + "\n")
		}
	}
	return prose.String()
}

// At describes a record that is known only by its file and its title.
func At(file, title string) Record {
	return Record{Path: file, Title: title, Number: numberIn(path.Base(file))}
}

var stateWord = text.Pattern(`(?i)^\PL*(?:(super[sc]eded|deprecated|replaced|obsolete)|(retired)|reverted|rejected|withdrawn)`)

// state reads the status, or in a record that has none the line that Mark adds.
func (d document) state() State {
	value := d.value(statusRole)
	for _, l := range d.lines {
		if value == "" && strings.HasPrefix(l.text, "> ") && l.isMark() {
			value = l.text
		}
	}
	switch parts := stateWord().FindStringSubmatch(value); {
	case parts == nil:
		return Accepted
	case parts[1] != "":
		return Superseded
	case parts[2] != "":
		return Retired
	}
	return Reverted
}

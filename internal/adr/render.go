package adr

import (
	"fmt"
	"path"
	"strconv"
	"strings"

	"ctxjournal/internal/text"
)

// notRecorded stands in a section that the project's template asks for and the commit has no words for.
const notRecorded = "Not recorded in the commit."

// newRecord is what a commit gives a record.
type newRecord struct {
	title, day, status string
	number             int // -1 for none
}

// Render writes a new record. The same folder and words always give the same text.
func (f *Folder) Render(name, title, context, day string) (string, error) {
	t, err := f.loadTemplate()
	if err != nil {
		return "", err
	}
	r, s := newRecord{text.Clean(title), day, t.accepted, numberIn(path.Base(name))}, syntaxOf(name)
	blocks := t.head(r, name)
	switch labels := r.lines(t.labels); {
	case t.tableHead != "":
		blocks = append(blocks, t.tableHead+"\n"+strings.Join(labels, "\n"))
	case len(labels) > 0 && bullet().MatchString(labels[0]):
		blocks = append(blocks, strings.Join(labels, "\n"))
	default:
		blocks = append(blocks, labels...)
	}
	words := map[role]string{statusRole: r.status, dateRole: day, contextRole: s.body(context), decisionRole: s.inline(r.title)}
	for _, section := range t.sections {
		content := words[section.role]
		if content == "" && t.keepsEmpty {
			content = notRecorded
		}
		if content != "" {
			blocks = append(blocks, strings.Repeat(s.headingMark, section.level)+" "+section.heading, content)
		}
	}
	return strings.Join(blocks, "\n\n") + "\n", nil
}

// head returns the blocks of the front matter and the title.
func (t *template) head(r newRecord, name string) []string {
	s, header := syntaxOf(name), r.lines(t.header)
	title := s.inline(r.title)
	if strings.HasSuffix(title, " #") && !isAdoc(name) { // it would read as the heading's closing mark
		title = strings.TrimSuffix(title, "#") + `\#`
	}
	heading := s.headingMark + " " + t.numbering.write(r.number) + title
	if isAdoc(name) {
		return []string{strings.Join(append([]string{heading}, header...), "\n")}
	}
	var blocks []string
	if len(header) > 0 {
		blocks = append(blocks, "---\n"+strings.Join(header, "\n")+"\n---")
	}
	if t.hasHeading {
		blocks = append(blocks, heading)
	}
	return blocks
}

// lines fills in the header lines or labels. One that has no value is left out.
func (r newRecord) lines(forms []headerLine) []string {
	var lines []string
	for _, form := range forms {
		value := map[role]string{statusRole: r.status, dateRole: r.day, numberRole: form.numbering.write(r.number)}[form.role]
		if form.role == titleRole && form.lead[0] == ':' {
			value = adocInline(r.title)
		} else if form.role == titleRole {
			value = strconv.Quote(form.numbering.write(r.number) + r.title) // YAML reads Go's escapes
		}
		if value != "" || form.role == noRole {
			lines = append(lines, form.lead+value+form.tail)
		}
	}
	return lines
}

func (n numbering) write(number int) string {
	if n.width == 0 || number < 0 {
		return ""
	}
	return fmt.Sprintf("%s%0*d%s", n.prefix, n.width, number, n.gap)
}

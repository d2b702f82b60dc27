package adr

import (
	"fmt"
	"path"
	"strings"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

// template is the shape of a folder's records.
type template struct {
	numberPrefix, numberGap string // around the number in a title; no gap, no number
	numberWidth             int
	frontMatter             bool
	statusLabel, dateLabel  string // "" for a section of its own
	accepted                string
	context, decision       string // headings
}

// templateOf takes after a sample, and after Nygard's template for whatever the sample does not show.
func templateOf(sample string) template {
	t := template{dateLabel: "Date: ", accepted: "Accepted", context: "Context", decision: "Decision"}
	d := split(sample)
	_, title := d.title()
	if parts := titleNumber().FindStringSubmatch(strings.Replace(title, "NUMBER", "1", 1)); parts != nil {
		t.numberPrefix, t.numberWidth, t.numberGap = parts[1], len(parts[2]+parts[5]), parts[3]+parts[6]
	}
	if status, found := d.field("status"); found {
		t.frontMatter = d.lines[status.line].place == inFrontMatter
		if !t.frontMatter && status.label != "" && status.label[0] != '|' {
			t.statusLabel = strings.TrimRight(status.label, " \t") + " "
			t.dateLabel = strings.NewReplacer("Status", "Date", "status", "date", "STATUS", "DATE").Replace(t.statusLabel)
		}
		if value := strings.TrimLeft(sample[status.start:status.end], "[{ "); value != "" && value[0] >= 'a' && value[0] <= 'z' {
			t.accepted = "accepted"
		}
	}
	for _, l := range d.lines {
		switch strings.ToLower(l.words) {
		case "context and problem statement":
			t.context = l.words
		case "decision outcome":
			t.decision = l.words
		}
	}
	return t
}

// Render writes a new record. A section that the commit has no words for is left out.
func (f *Folder) Render(name, title, context, day string) string {
	t := f.template
	title = markdown.Inline(text.Clean(title))
	head := "# " + title
	if strings.HasSuffix(title, " #") { // it would read as the heading's closing mark
		head = strings.TrimSuffix(head, "#") + `\#`
	}
	if n, ok := parseName(path.Base(name)); ok && n.serial == number && t.numberGap != "" {
		head = fmt.Sprintf("# %s%0*d%s%s", t.numberPrefix, t.numberWidth, n.highest, t.numberGap, head[2:])
	}
	var blocks []string
	switch {
	case t.frontMatter:
		blocks = []string{"---\nstatus: " + t.accepted + "\ndate: " + day + "\n---", head}
	case t.statusLabel == "":
		blocks = []string{head, t.dateLabel + day, "## Status", t.accepted}
	case bullet().MatchString(t.statusLabel):
		blocks = []string{head, t.statusLabel + t.accepted + "\n" + t.dateLabel + day}
	default:
		blocks = []string{head, t.statusLabel + t.accepted, t.dateLabel + day}
	}
	if context = asText(context); context != "" {
		blocks = append(blocks, "## "+t.context, context)
	}
	return strings.Join(append(blocks, "## "+t.decision, title), "\n\n") + "\n"
}

var bullet = text.Pattern(`^[-*+] +`)

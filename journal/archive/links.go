package archive

import (
	"maps"
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/config"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
	"ctxjournal/journal/page"
)

// Links keeps links true in text that goes from the memory file to the archive.
type Links struct {
	toPage      string                 // the memory file, as the archive names it
	from        string                 // the folder of a package's page; "" for the top page
	staying     map[string]*page.Block // the anchors that the memory file keeps
	definitions map[string]string      // by label, in lower case
}

// NewLinks prepares to move text from the page of a memory to its archive.
func NewLinks(from *page.Page, loc config.Location) Links {
	m := Links{from: loc.Folder, toPage: markdown.RelativeLink(loc.Archive(), loc.Memory), staying: map[string]*page.Block{}, definitions: map[string]string{}}
	for s, b := range from.Blocks {
		if b == s.Heading {
			anchors, _ := markdown.Anchors(b.Text)
			for _, anchor := range anchors {
				m.staying[anchor] = b
			}
		} else if b.Kind == markdown.Paragraph && page.MustStayInFile(b) {
			label, _, _ := strings.Cut(strings.TrimLeft(b.Text, " "), ": ")
			m.definitions[strings.ToLower(label)] = strings.TrimRight(b.Text, "\r\n") + from.EOL
		}
	}
	return m
}

var absoluteTarget = text.Pattern(`^(?:[A-Za-z][A-Za-z0-9+.-]*:|[/~)>"'\s]|$)`)

// folder is what goes before a relative link.
func (m Links) folder() string {
	folder, _ := path.Split(m.toPage)
	return folder
}

func (m Links) move(content string) string {
	toFolder := m.folder()
	return markdown.Retarget(content, func(target string) (int, string) {
		switch anchor, isAnchor := strings.CutPrefix(target, "#"); {
		case isAnchor && m.staying[anchor[:strings.IndexAny(anchor+")", `)>"' `)]] != nil:
			return 0, m.toPage
		case isAnchor, toFolder == "", absoluteTarget().MatchString(target):
			return 0, ""
		case strings.HasPrefix(target, "./"):
			return len("./"), toFolder
		}
		return 0, toFolder
	})
}

var reference = text.Pattern(`\[[^\[\]]+\]`)

// definitionsFor copies the link definitions that some text uses, since they stay in the memory file.
func (m Links) definitionsFor(content string) string {
	if len(m.definitions) == 0 {
		return ""
	}
	var used []string
	for _, label := range reference().FindAllString(content, -1) {
		if line := m.definitions[strings.ToLower(label)]; line != "" && !slices.Contains(used, line) {
			used = append(used, line)
		}
	}
	return m.move(strings.Join(used, ""))
}

// HeadingsLeft says which blocks have left the page, so that links to their anchors stay inside the archive.
func (m Links) HeadingsLeft(gone map[*page.Block]bool) {
	maps.DeleteFunc(m.staying, func(_ string, heading *page.Block) bool { return gone[heading] })
}

// WordsOnPage is a unit's text on one line, with its links as they were on the page of a memory.
func (u Unit) WordsOnPage(loc config.Location) string {
	toFolder := Links{toPage: markdown.RelativeLink(loc.Archive(), loc.In(u.Folder).Memory)}.folder()
	return strings.ReplaceAll(u.Words(), "]("+toFolder, "](")
}

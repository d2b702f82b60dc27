package journal

import (
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

// linkMover keeps links true in text that goes from the memory file to the archive.
type linkMover struct {
	toPage      string            // the memory file, as the archive names it
	staying     map[string]*block // the anchors that the memory file keeps
	definitions map[string]string // by label, in lower case
}

func (p *pruner) linkMover() linkMover {
	m := linkMover{toPage: markdown.RelativeLink(p.archivePath, p.cfg.Memory), staying: map[string]*block{}, definitions: map[string]string{}}
	for s, b := range p.page.each {
		if b == s.heading {
			anchors, _ := markdown.Anchors(b.text)
			for _, anchor := range anchors {
				m.staying[anchor] = b
			}
		} else if b.kind == markdown.Paragraph && isPlumbing(b) {
			label, _, _ := strings.Cut(strings.TrimLeft(b.text, " "), ": ")
			m.definitions[strings.ToLower(label)] = strings.TrimRight(b.text, "\r\n") + p.page.eol
		}
	}
	return m
}

var absoluteTarget = text.Pattern(`^(?:[A-Za-z][A-Za-z0-9+.-]*:|[/~)>"'\s]|$)`)

// folder is what goes before a relative link.
func (m linkMover) folder() string {
	folder, _ := path.Split(m.toPage)
	return folder
}

func (m linkMover) move(content string) string {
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
func (m linkMover) definitionsFor(content string) string {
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

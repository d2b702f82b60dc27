package app

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/agenthook"
	"ctxjournal/internal/agents"
	"ctxjournal/internal/files"
	"ctxjournal/internal/markdown"
	"ctxjournal/journal/page"
)

// addPages gives the agent the pages that it lacks: those of the folder where it started, and of the files that it uses.
func (b *briefing) addPages(used []usedFile) {
	for _, p := range b.index.Pages {
		isReadNow := slices.ContainsFunc(used, func(f usedFile) bool { return f.path == p.Path })
		if b.given.Has(p.Path) && !isReadNow {
			continue
		}
		covers := func(name string) bool { return p.Folder == "" || files.AtOrBelow(name, p.Folder) }
		inFolder := slices.DeleteFunc(slices.Clone(used), func(f usedFile) bool { return !covers(f.path) })
		if len(inFolder) == 0 && !covers(b.startFolder()) {
			continue
		}
		byTool := slices.ContainsFunc(inFolder, func(f usedFile) bool { return !f.inShell })
		if isReadNow || b.loadsByItself(p, byTool) {
			b.markPage(p, wholePage)
		} else if !b.addPage(p) {
			continue
		}
		waiting := slices.DeleteFunc(b.notesOf(p), func(n agenthook.Note) bool { return n.Line > 0 })
		b.addNotes("that are not in "+p.Path+" yet", waiting, len(waiting))
	}
}

// assumeStart works out which pages the agent has when no hook ran at its start, as with `init --claude-hook`.
func (b *briefing) assumeStart() {
	b.given.Add(begunKey)
	for _, p := range b.index.Pages {
		switch {
		case !b.given.IsKept(): // otherwise each tool call would repeat the page
			b.markPage(p, wholePage)
		case p.Folder != "" || b.isBareSubagent(): // addPages gives it when it is needed
		case b.loadsByItself(p, false):
			b.markPage(p, wholePage)
		default: // it is too late for the whole top page, so its entries are given one by one
			b.given.Add(p.Path)
		}
	}
}

// isBareSubagent reports whether the event is from a kind of subagent that loads no context files.
func (b *briefing) isBareSubagent() bool {
	return b.Event.Subagent != "" && slices.Contains(b.Client.BareSubagents, b.Event.SubagentKind)
}

// loadsByItself reports whether the agent's own rules have loaded a page. Some load a folder's files when a tool first uses a file there.
func (b *briefing) loadsByItself(p agenthook.Page, toolIsInFolder bool) bool {
	agent := agents.Find(b.Client.Name)
	if agent == nil || b.isBareSubagent() {
		return false
	}
	var nested []string
	names, _ := b.onDisk().List(path.Dir(p.Path)) // a folder that cannot be listed has no context files
	for _, name := range names {
		nested = append(nested, path.Join(path.Dir(p.Path), name))
	}
	model := agents.New(b.onDisk(), nested, b.machine())
	if how, _ := model.Memory(model.Start(agent, b.startFolder()), p.Path); how == agents.Loaded {
		return true
	}
	if !toolIsInFolder || p.Folder == "" {
		return false
	}
	return slices.ContainsFunc(slices.Collect(model.Load(agent, b.startFolder()).All()), func(f *agents.File) bool { return f.Real == p.Path })
}

func (b *briefing) notesOf(p agenthook.Page) (notes []agenthook.Note) {
	for _, n := range b.index.Notes {
		if n.Page == p.Path {
			notes = append(notes, n)
		}
	}
	return notes
}

// wholePage is a line number past the end of any page.
const wholePage = math.MaxInt

// markPage records that the agent has a page, and the notes on it that stand above the line end.
func (b *briefing) markPage(p agenthook.Page, end int) {
	b.given.Add(p.Path)
	for _, n := range b.notesOf(p) {
		if n.Line > 0 && n.Line < end {
			b.given.Add(n.Key)
		}
	}
}

// addPage gives as much of a page as fits, and says where the rest starts. It is false if the page must wait for an answer with more room.
func (b *briefing) addPage(p agenthook.Page) bool {
	content, _, _ := files.ReadOrEmpty(b.tree, p.Path) // the index was made from it
	parts := pageParts(page.Parse(content), p.Ended)
	heading := "\n\nThe project's memory (ctxjournal). This is the text of " + p.Path + ", so that file needs no reading:\n\n"
	const partial = "\n\nThe project's memory (ctxjournal). This is the start of %s, which goes on at line %d:\n\n"
	shown, end := "", wholePage
	for _, part := range parts {
		if len(b.text)+len(heading)+len(shown)+len(part.text) > b.limit {
			heading, end = fmt.Sprintf(partial, p.Path, part.line), part.line
			break
		}
		shown += part.text
	}
	isLeftOut := shown == "" && len(parts) > 0
	if isLeftOut && b.text != "" {
		return false
	}
	if len(parts) > 0 {
		b.add(heading + strings.TrimSpace(shown))
	}
	b.markPage(p, end)
	return true
}

// pagePart is a piece of a page that is given whole or not at all: a block or a paragraph, with the headings just above it.
type pagePart struct {
	line int
	text string
}

// pageParts splits a page for an agent. It leaves out comments, and the bullets that no longer hold, whose lines are in ended.
func pageParts(p *page.Page, ended []int) (parts []pagePart) {
	var headings pagePart
	for _, block := range p.Blocks {
		shown := agenthook.AsText(block.Gap + block.Text)
		isComment := strings.HasPrefix(block.Text, "<!--") && strings.HasSuffix(strings.TrimSpace(block.Text), "-->")
		switch {
		case isComment || slices.Contains(ended, block.Line):
		case block.ContinuesParagraph():
			parts[len(parts)-1].text += shown
		case block.Kind == markdown.Heading:
			headings = pagePart{cmp.Or(headings.line, block.Line), headings.text + shown}
		default:
			parts, headings = append(parts, pagePart{cmp.Or(headings.line, block.Line), headings.text + shown}), pagePart{}
		}
	}
	return parts
}

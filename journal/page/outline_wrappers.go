package page

import (
	"slices"
	"strings"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

// outliner arranges sections and wrappers in a tree, in page order.
type outliner struct {
	top      *Node             // the root, or the wrapper that is open: no heading ends it
	open     *Node             // that, or the last section in it
	wrappers map[*Block]*Block // the block that closes each wrapper, by the one that opens it
	closer   *Block            // of the wrapper that is open
}

func (o *outliner) openSection(s *Section) {
	for o.open != o.top && (o.open.Section.Level >= s.Level || s.IsEarlier()) {
		o.open = o.open.Parent
	}
	o.open = o.open.adopt(&Node{OwnBlocks: []*Block{s.Heading}, Section: s, Day: s.Day, Protected: s.IsPinned()})
}

// addBlocks adds the blocks below one heading. A wrapper inside another is just more of its text.
func (o *outliner) addBlocks(blocks []*Block) {
	start := 0
	for i, b := range blocks {
		opens := o.closer == nil && o.wrappers[b] != nil
		if !opens && b != o.closer {
			continue
		}
		o.open.fill(blocks[start:i])
		start = i + 1
		tag := &Node{OwnBlocks: []*Block{b}}
		if opens {
			wrapper := o.open.adopt(&Node{IsWrapper: true})
			wrapper.adopt(tag)
			o.top, o.open, o.closer = wrapper, wrapper, o.wrappers[b]
			continue
		}
		o.top.adopt(tag)
		o.open, o.closer = o.top.Parent, nil
		for o.top.Parent != nil {
			o.top = o.top.Parent
		}
	}
	o.open.fill(blocks[start:])
}

// tag is one end of a wrapper.
type tag struct {
	name   string
	closes bool
}

var (
	elementTag = text.Pattern(`<(/?)([A-Za-z][\w:-]*)(?:\s[^<>]*)?>`)
	regionWord = text.Pattern(`(?i)(?:\b|_)(?:begin|start|(end))(?:\b|_)`)
)

// findWrappers pairs the blocks that open and close an element such as <details>, a ::: container,
// or a region between two comments. A tag with no partner wraps nothing.
func (p *Page) findWrappers() map[*Block]*Block {
	wrappers := map[*Block]*Block{}
	open := map[string][]*Block{}
	for _, b := range p.Blocks {
		for _, t := range tagsIn(b) {
			waiting := open[t.name]
			switch {
			case !t.closes:
				open[t.name] = append(waiting, b)
			case len(waiting) > 0:
				open[t.name] = waiting[:len(waiting)-1]
				if opener := waiting[len(waiting)-1]; opener != b {
					wrappers[opener] = b
				}
			}
		}
	}
	return wrappers
}

// tagsIn reads the tags of a block that starts with one.
func tagsIn(b *Block) []tag {
	line := strings.TrimSpace(b.Text)
	switch {
	case b.Kind == markdown.Item:
		return tagBelowItem(b)
	case b.Kind != markdown.HTML && b.Kind != markdown.Paragraph:
		return nil
	case strings.HasPrefix(line, ":::"):
		return []tag{{name: ":::", closes: strings.Trim(line, ":") == ""}}
	case b.IsComment():
		return []tag{regionTag(line)}
	case !strings.HasPrefix(line, "<"):
		return nil
	}
	var tags []tag
	for _, m := range elementTag().FindAllStringSubmatch(line, -1) {
		tags = append(tags, tag{name: strings.ToLower(m[2]), closes: m[1] != ""})
	}
	return tags
}

// tagBelowItem reads a closing tag directly below a list item, which Markdown may take for more of the item's text.
func tagBelowItem(item *Block) []tag {
	content := strings.TrimSpace(item.Text)
	last := content[strings.LastIndexByte(content, '\n')+1:]
	if !text.HasPrefix(last, "</", ":::") {
		return nil
	}
	return slices.DeleteFunc(tagsIn(&Block{Kind: markdown.HTML, Text: last}), func(t tag) bool { return !t.closes })
}

// regionTag reads a comment as one end of a region: "BEGIN notes" and "END notes", or "notes" and "/notes".
func regionTag(comment string) tag {
	words := strings.Trim(comment, "<!-> \t")
	if word := regionWord().FindStringSubmatch(words); word != nil {
		return tag{name: "begin", closes: word[1] != ""}
	}
	name, closes := strings.CutPrefix(words, "/")
	return tag{name: "<!--" + name, closes: closes}
}

// IsComment reports whether b opens with an HTML comment.
func (b *Block) IsComment() bool {
	return b.Kind == markdown.HTML && strings.HasPrefix(strings.TrimLeft(b.Text, " "), "<!--")
}

// EndOfPlainText is the last place among a section's blocks where new text is not inside a fence or a wrapper that they leave open.
func (p *Page) EndOfPlainText(s *Section) int {
	if len(s.Blocks) == 0 {
		return 0
	}
	wrappers := p.findWrappers()
	for i, b := range s.Blocks {
		closesLater := wrappers[b] != nil && !slices.Contains(s.Blocks[i:], wrappers[b])
		if closesLater || i == len(s.Blocks)-1 && IsLeftOpen(b) {
			return i
		}
	}
	return len(s.Blocks)
}

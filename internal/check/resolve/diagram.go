package resolve

import (
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"ctxjournal/internal/check/mention"
)

// joined is a mention's path after those of its parents in a diagram. The top line is left out
// where it is no folder here: it is then the name of the repository.
func (d *Document) joined(m *mention.Mention) string {
	parent := m.Above
	for parent != nil && d.isGroupLabel(parent) {
		parent = parent.Above
	}
	if parent == nil || parent.Above == nil && !d.isTopFolder(parent) {
		return m.Path
	}
	return strings.TrimSuffix(d.joined(parent), "/") + "/" + m.Path
}

// isGroupLabel reports whether a line of a diagram only heads the lines below it, as "[Web adapters]" does:
// it starts as a title does, and is in brackets or has a name that no folder has had.
func (d *Document) isGroupLabel(m *mention.Mention) bool {
	first, _ := utf8.DecodeRuneInString(m.Path)
	if m.Form != mention.AsLeaf || !unicode.IsLetter(first) || unicode.IsLower(first) || strings.ContainsAny(m.Path, "/.") {
		return false
	}
	return strings.HasSuffix(d.Content[:m.Start], "[") || !d.everHad(m.Path) && !d.everHad(strings.ToLower(m.Path))
}

// isTopFolder reports whether a diagram's top line is a folder that is here, or once was.
func (d *Document) isTopFolder(top *mention.Mention) bool {
	if d.isTitle(top) {
		return false
	}
	if !mayBeTitle(top) || strings.HasPrefix(top.Path, ".") {
		return true
	}
	name := path.Clean(top.Path)
	return d.placeOf(top) != "" || len(d.Now.Ending(name)) > 0 || d.wasRemoved(name)
}

func mayBeTitle(top *mention.Mention) bool {
	return !top.Indented && !strings.Contains(strings.Trim(top.Path, "/"), "/")
}

// isTitle reports whether a diagram's top line is the project's name, though a folder has or had that name too:
// most of what is drawn under it lies at the top of the project, and never lay in that folder.
func (d *Document) isTitle(top *mention.Mention) bool {
	if len(top.Below) < 2 || !mayBeTitle(top) {
		return false
	}
	title, known := d.titles[top]
	if !known {
		outside := 0
		for _, leaf := range top.Below {
			if d.Now.Has(path.Join(d.ScopeDir(), leaf.Path)) && !d.everHad(path.Join(top.Path, leaf.Path)) {
				outside++
			}
		}
		title = 2*outside > len(top.Below)
		d.titles[top] = title
	}
	return title
}

func (p *Project) everHad(tail string) bool { return len(p.Now.Ending(tail)) > 0 || p.wasRemoved(tail) }

// hangsFromFile reports whether a leaf is drawn under a file, as in a graph of imports or calls.
func (r Route) hangsFromFile() bool {
	now := r.Doc.Now
	for above := r.Above; above != nil; above = above.Above {
		namesFile := !above.IsFolder() && mention.HasExtension(above.Path)
		if namesFile && slices.ContainsFunc(now.Ending(path.Clean(above.Path)), now.IsFile) {
			return strings.Contains(r.Name, path.Base(above.Path)+"/")
		}
	}
	return false
}

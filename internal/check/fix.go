package check

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/files"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/pathhistory"
)

// splice replaces some bytes of a document.
type splice struct {
	markdown.Span
	with string
}

// rewrite returns a route's new text in the style of its old, and the splices that write it.
// It gives neither if the new path cannot stand where the old one does.
func (c *checker) rewrite(r route, v verdict) (string, []splice) {
	if r.Form == mention.AsLeaf && c.joined(r.doc, r.Mention) != r.Path {
		return c.rewriteLeaf(r, v)
	}
	written, possible := r.Encode(r.restyle(c.throughLink(v), v.reading))
	if !possible {
		return "", nil
	}
	fixes := []splice{{r.Span, written}}
	for _, label := range r.Inner {
		if r.Form != mention.AsLink || r.doc.IsRemote(label) {
			continue
		}
		if name, fits := label.EncodeLabel(relabel(label.Path, r, v)); fits && name != "" {
			fixes = append(fixes, splice{label.Span, name})
		}
	}
	return written, fixes
}

// throughLink keeps the symlink that a route went through, if the new path is behind it too.
func (c *checker) throughLink(v verdict) string {
	for dir := parent(v.reading.path); dir != "."; dir = parent(dir) {
		if actual, _ := c.now.locate(dir); actual != dir {
			if inner, inside := under(actual, v.To); inside {
				return dir + "/" + inner
			}
		}
	}
	return v.To
}

// restyle writes a path from where the old one started. If that was a folder that the new path has left, and the
// old one did not say so with a dot, it starts from the nearest folder of the document that holds it.
func (r route) restyle(to string, from reading) string {
	name, inside := under(from.base, to)
	switch {
	case strings.HasPrefix(r.Path, "/"):
		name = "/" + name
	case !inside && (!from.loose || r.IsRelative()):
		name = relative(from.base, to)
	case !inside:
		name, _ = under(r.doc.bases[slices.IndexFunc(r.doc.bases, func(base string) bool { _, holds := under(base, to); return holds })], to)
	}
	if strings.HasPrefix(r.Path, "./") && !escapes(name) {
		name = "./" + name
	}
	if r.IsFolder() {
		name += "/"
	}
	return name
}

func relative(from, to string) string {
	name, _ := filepath.Rel(from, to) // both start at the top of the repository
	return filepath.ToSlash(name)
}

// relabel returns the new text for a link's label that repeats its path or the end of it, or "".
func relabel(label string, r route, v verdict) string {
	name, slash := path.Clean(label), ""
	if strings.HasSuffix(label, "/") {
		slash = "/"
	}
	switch {
	case name == r.name && (r.isDeep() || !r.IsRelative()):
		moved := strings.TrimSuffix(strings.TrimPrefix(r.restyle(v.To, v.reading), "./"), "/")
		if strings.HasPrefix(label, "./") && !escapes(moved) {
			moved = "./" + moved
		}
		return moved + slash
	case name == v.reading.path && strings.Contains(name, "/"):
		return v.To + slash
	case pathhistory.HasTail(v.reading.path, name):
		parts := strings.Split(v.To, "/")
		return strings.Join(parts[max(len(parts)-1-strings.Count(name, "/"), 0):], "/") + slash
	}
	return ""
}

// rewriteLeaf renames a leaf in place. One that left its parent needs the diagram redrawn, which is for a person.
func (c *checker) rewriteLeaf(r route, v verdict) (string, []splice) {
	dir, moved := c.moved[r.Above]
	if !moved {
		dir = strings.TrimSuffix(v.reading.path, "/"+path.Clean(r.Path))
	} else if !c.redrawn[r.Above] {
		return "", nil
	}
	name, inside := under(dir, v.To)
	if r.IsFolder() {
		name += "/"
	}
	written, possible := r.Encode(name)
	if !inside || !possible {
		return "", nil
	}
	whole := c.joined(r.doc, r.Mention)
	if whole = strings.TrimSuffix(whole, r.Path) + name; moved {
		whole = r.restyle(v.To, v.reading)
	}
	return whole, []splice{{r.Span, written}}
}

// edit makes a document's splices.
func (d *document) edit(fixes []splice) files.Edit {
	slices.SortFunc(fixes, func(a, b splice) int { return cmp.Compare(a.Start, b.Start) })
	var after strings.Builder
	done := 0
	for _, fix := range fixes {
		if fix.Start >= done {
			after.WriteString(d.Content[done:fix.Start] + fix.with)
			done = fix.End
		}
	}
	return files.Edit{Path: d.name, Before: d.Content, After: after.String() + d.Content[done:]}
}

package check

import (
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/check/mention"
)

// reading is one way to take a mention: as a path from some folder.
type reading struct {
	base, path string
	loose      bool // the base is neither the document's folder nor where a command runs
}

// route is a mention with the ways to read it, the likeliest first.
type route struct {
	*mention.Mention
	doc      *document
	name     string // clean, and for a leaf joined to its parents
	readings []reading
	found    int // the first reading that exists, or -1
}

// nearestFolders is how many of the folders named before a mention are tried.
const nearestFolders = 5

// resolve reads a mention against the present. Only a leaf's readings depend on history, so the others are kept.
func (c *checker) resolve(d *document, m *mention.Mention) route {
	if m.Form == mention.AsLeaf {
		return c.read(d, m)
	}
	r, known := d.routes[m]
	if !known {
		r = c.read(d, m)
		d.routes[m] = r
	}
	return r
}

func (c *checker) read(d *document, m *mention.Mention) route {
	r := route{Mention: m, doc: d, name: path.Clean(c.joined(d, m))}
	add := func(base string, loose bool) {
		full := r.name
		if base != "." {
			full = path.Join(base, r.name)
		}
		if !escapes(full) && !slices.ContainsFunc(r.readings, func(seen reading) bool { return seen.path == full }) {
			r.readings = append(r.readings, reading{base, full, loose})
		}
	}
	if strings.HasPrefix(r.name, "/") {
		r.name = path.Clean("./" + r.name)
		if m.Form == mention.AsLink || d.reach() == parent(d.name) {
			add(".", true)
		}
		add(d.reach(), true)
		for _, base := range d.bases { // the top of a project inside the repository
			if base != "." {
				add(base, true)
			}
		}
	} else {
		for near, left := m.Near, nearestFolders; near != nil && left > 0 && !m.IsAddress(); near, left = near.Outer, left-1 {
			if place := c.placeOf(d, near.Folder); place != "" {
				add(place, !near.Folder.Enters)
			}
		}
		add(parent(d.name), false)
		for _, base := range d.bases {
			if m.Form != mention.AsLink || !escapes(r.name) || base == parent(d.alias) {
				add(base, true)
			}
		}
	}
	r.found = slices.IndexFunc(r.readings, func(one reading) bool { return r.isIn(c.now.listing, one.path) })
	return r
}

// isIn reports whether a reading names something. A module or a page may be named without its extension.
func (r route) isIn(files *listing, name string) bool {
	if r.Pattern {
		return files.matches(name)
	}
	if files.exists(name) {
		return true
	}
	name = strings.TrimSuffix(name, ".js")
	if r.IsFolder() || mention.HasExtension(name) || strings.HasSuffix(r.Path, ".js") && (r.IsAddress() || !r.IsRelative() || r.Form != mention.AsSample) {
		return false
	}
	return slices.ContainsFunc([]string{".ts", ".tsx", ".js", ".py", ".rs", ".go", ".md", ".mdx"}, func(extension string) bool { return files.has(name + extension) })
}

// joined is a mention's path after those of its parents in a diagram. The top line is left out
// where it is no folder here: it is then the name of the repository.
func (c *checker) joined(d *document, m *mention.Mention) string {
	if m.Above == nil || m.Above.Above == nil && !c.isTop(d, m.Above) {
		return m.Path
	}
	return strings.TrimSuffix(c.joined(d, m.Above), "/") + "/" + m.Path
}

func (c *checker) isTop(d *document, top *mention.Mention) bool {
	if c.isTitle(d, top) {
		return false
	}
	if c.placeOf(d, top) != "" || len(c.now.ending(path.Clean(top.Path))) > 0 || strings.Contains(strings.Trim(top.Path, "/"), "/") {
		return true
	}
	return top.Indented || strings.HasPrefix(top.Path, ".") || len(c.trail.RemovalsEnding(path.Clean(top.Path))) > 0
}

// isTitle reports whether a diagram's top line is the project's name, though a folder has or had that name too:
// most of what is drawn under it lies at the top of the project, and never lay in that folder.
func (c *checker) isTitle(d *document, top *mention.Mention) bool {
	if len(top.Below) < 2 || top.Indented || strings.Contains(strings.Trim(top.Path, "/"), "/") {
		return false
	}
	title, known := d.titles[top]
	if !known {
		outside := 0
		for _, leaf := range top.Below {
			if inside := path.Join(top.Path, leaf.Path); c.now.has(path.Join(d.reach(), leaf.Path)) && len(c.now.ending(inside)) == 0 &&
				!c.now.has(inside) && len(c.trail.RemovalsEnding(inside)) == 0 {
				outside++
			}
		}
		title = 2*outside > len(top.Below)
		d.titles[top] = title
	}
	return title
}

// hangsFromFile reports whether a leaf is drawn under a file, as in a graph of imports or calls.
func (c *checker) hangsFromFile(r route) bool {
	for above := r.Above; above != nil; above = above.Above {
		if above.IsFolder() || !mention.HasExtension(above.Path) {
			continue
		}
		if slices.ContainsFunc(c.now.ending(path.Clean(above.Path)), c.isFile) || c.isFile(path.Clean(above.Path)) {
			return strings.Contains(r.name, path.Base(above.Path)+"/")
		}
	}
	return false
}

func (c *checker) isFile(name string) bool { return c.now.has(name) && !c.now.isFolder(name) }

// placeOf returns the one folder that a mention names, or "".
func (c *checker) placeOf(d *document, m *mention.Mention) string {
	place, known := d.places[m]
	if known {
		return place
	}
	r := c.resolve(d, m)
	if r.found >= 0 {
		place, _ = c.now.locate(r.readings[r.found].path)
	} else if tails := c.now.ending(r.name); len(tails) == 1 {
		place = tails[0]
	}
	if !c.now.isFolder(place) {
		place = ""
	}
	d.places[m] = place
	return place
}

// isShorthand reports whether a route is the end of a path that exists.
func (r route) isShorthand(files *listing) bool {
	name := r.tail()
	switch {
	case r.IsAddress() && !r.isCursorMention():
		return false
	case r.Pattern:
		return files.matchesTail(name)
	}
	return len(files.ending(name)) > 0
}

// isCursorMention reports whether a route is @name.ext in a Cursor rule. That editor writes a file so, wherever it is.
func (r route) isCursorMention() bool {
	return r.Form == mention.AsImport && !strings.Contains(r.Path, "/") && (path.Ext(r.doc.alias) == ".mdc" || path.Base(r.doc.alias) == ".cursorrules")
}

// tail is the route without the steps up that it starts with.
func (r route) tail() string {
	name := r.name
	for strings.HasPrefix(name, "../") {
		name = name[len("../"):]
	}
	return name
}

// isDeep reports whether a route has more than one part.
func (r route) isDeep() bool { return strings.Contains(r.name, "/") }

// target is the route as findings name it.
func (c *checker) target(r route) string {
	if r.Form == mention.AsLeaf {
		return c.joined(r.doc, r.Mention)
	}
	return r.In(r.doc.Content)
}

package resolve

import (
	"iter"
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/check/snapshot"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

// Reading is one way to take a mention: as a path from some folder.
type Reading struct {
	Base, Path string
	Loose      bool // the base is neither the document's folder nor where a command runs
}

// Route is a mention with the ways to read it, the likeliest first.
type Route struct {
	*mention.Mention
	Doc      *Document
	Name     string // clean, and for a leaf joined to its parents
	Readings []Reading
	Found    int    // the first reading that exists, or -1
	Top      string // what a path with a leading slash has before its Name: the slash, or the repository's place on the writer's machine
	Exact    bool   // a variable says which folder it starts from, so it has no other reading
}

// Resolve reads a mention against the files that are there now.
func (d *Document) Resolve(m *mention.Mention) Route {
	r := Route{Mention: m, Doc: d, Name: path.Clean(d.joined(m))}
	switch root := d.rootOf(m); {
	case root != "":
		r.Exact = true
		r.readFrom(root, false)
	case strings.HasPrefix(r.Name, "/"):
		r.Top = d.topOf(r.Name)
		r.Name = path.Clean("./" + r.Name[len(r.Top):])
		r.readFromTops()
	default:
		r.readFromNearby()
	}
	r.Found = slices.IndexFunc(r.Readings, func(one Reading) bool { return r.IsIn(d.Now, one.Path) })
	return r
}

// rootOf returns the plugin or the skill that a variable before a mention stands for, or "" if the document is in none.
func (d *Document) rootOf(m *mention.Mention) string {
	var mark string
	switch m.Root {
	case mention.PluginRoot:
		mark = ".claude-plugin/plugin.json"
	case mention.SkillRoot:
		mark = "SKILL.md"
	default:
		return ""
	}
	isOwnInstructions := d.IsProjectSpecific() // which are not loaded as part of a plugin, and only tell of the variable
	i := slices.IndexFunc(d.Bases, func(base string) bool { return d.Now.Has(path.Join(base, mark)) })
	if i < 0 || isOwnInstructions {
		return ""
	}
	return d.Bases[i]
}

// topOf returns the start of an absolute path that stands for the top of the repository. In a home folder, as in
// /Users/ann/code/shop/src/cart.ts, that is what comes before the longest end that is, was or nearly is a path here.
func (d *Document) topOf(name string) string {
	if !d.IsProjectSpecific() || !text.HasPrefix(name, "/Users/", "/home/", "/Volumes/") {
		return "/"
	}
	parts := strings.SplitAfter(name, "/")
	const shortestTop = 4 // the slash, the home folder's two parts, and the repository's own
	for cut := shortestTop; cut < len(parts)-1 && !strings.HasPrefix(parts[cut-1], "."); cut++ {
		tail := strings.Join(parts[cut:], "")
		if _, removed := d.Timeline().Removal(tail); removed || d.Now.Has(tail) || d.Misspelled(tail) != "" {
			return strings.Join(parts[:cut], "")
		}
	}
	return "/"
}

// IsOnOneMachine reports whether the route starts with the repository's place on its writer's machine.
func (r Route) IsOnOneMachine() bool { return len(r.Top) > len("/") }

// readFromTops reads a path that starts with a slash from the top of the repository, and of each project inside it.
func (r *Route) readFromTops() {
	d := r.Doc
	if r.Form == mention.AsLink || d.ScopeDir() == d.Dir() {
		r.readFrom(".", true)
	}
	r.readFrom(d.ScopeDir(), true)
	for _, base := range d.Bases {
		if base != "." {
			r.readFrom(base, true)
		}
	}
}

// readFromNearby reads a path from the folders that the text names, from the document's own, and from those above that.
func (r *Route) readFromNearby() {
	d := r.Doc
	if !r.IsAddress() {
		for folder, place := range d.foldersNamed(r.Near) {
			r.readFrom(place, !folder.Enters)
		}
	}
	r.readFrom(d.Dir(), false)
	linksUpward := r.Form == mention.AsLink && snapshot.Escapes(r.Name)
	for _, base := range d.Bases {
		if !linksUpward || base == snapshot.Parent(d.Alias) {
			r.readFrom(base, true)
		}
	}
}

func (r *Route) readFrom(base string, loose bool) {
	full := r.Name
	if base != "." {
		full = path.Join(base, r.Name)
	}
	if !snapshot.Escapes(full) && !r.CanMean(full) {
		r.Readings = append(r.Readings, Reading{base, full, loose})
	}
}

// ResolveGlob reads a glob of the front matter from the folder that holds the agent's own, and from the top.
func (d *Document) ResolveGlob(m *mention.Mention) Route {
	r := Route{Mention: m, Doc: d, Name: path.Clean(strings.TrimLeft(m.Path, "/")), Found: -1}
	home := agents.Home(d.Name)
	if d.Kind == agents.Skill {
		home = d.ScopeDir()
	}
	for _, base := range slices.Compact([]string{home, "."}) {
		r.Readings = append(r.Readings, Reading{base, path.Join(base, r.Name), true})
	}
	return r
}

// foldersNamed yields the nearest few mentions of folders in a list, each with the folder that it names.
func (d *Document) foldersNamed(near *mention.FolderList) iter.Seq2[*mention.Mention, string] {
	const nearest = 5
	return func(yield func(*mention.Mention, string) bool) {
		for left := nearest; near != nil && left > 0; near, left = near.Outer, left-1 {
			if place := d.placeOf(near.Folder); place != "" && !yield(near.Folder, place) {
				return
			}
		}
	}
}

// placeOf returns the one folder that a mention names, or "".
func (d *Document) placeOf(m *mention.Mention) string {
	place, known := d.places[m]
	if known {
		return place
	}
	if r := d.Resolve(m); r.Exists() {
		place = r.Destination()
	} else if tails := d.Now.Ending(r.Name); len(tails) == 1 {
		place = tails[0]
	}
	if !d.Now.IsFolder(place) {
		place = ""
	}
	d.places[m] = place
	return place
}

// IsIn reports whether a reading's path names something in a snapshot.
func (r Route) IsIn(files *snapshot.Snapshot, name string) bool {
	if r.Pattern {
		return files.Matches(name)
	}
	if files.Exists(name) {
		return true
	}
	name = strings.TrimSuffix(name, ".js")
	extensions := []string{".ts", ".tsx", ".js", ".py", ".rs", ".go", ".md", ".mdx"}
	return r.mayOmitExtension() && !mention.HasExtension(name) &&
		slices.ContainsFunc(extensions, func(extension string) bool { return files.Has(name + extension) })
}

// mayOmitExtension reports whether the route may name a module or a page without its extension. TypeScript imports a.ts as "./a.js".
func (r Route) mayOmitExtension() bool {
	if strings.HasSuffix(r.Path, ".js") {
		return r.Form == mention.AsSample && r.IsRelative() || r.Form == mention.AsCode && r.follows("from", "import")
	}
	return !r.IsFolder()
}

// Exists reports whether any reading names something.
func (r Route) Exists() bool { return r.Found >= 0 }

// Destination is the path that a route which exists leads to, with symlinks followed.
func (r Route) Destination() string {
	actual, _ := r.Doc.Now.Locate(r.Readings[r.Found].Path)
	return actual
}

// CanMean reports whether a path is one of the readings.
func (r Route) CanMean(name string) bool {
	return slices.ContainsFunc(r.Readings, func(one Reading) bool { return one.Path == name })
}

// IsShorthand reports whether the route is the end of a path that exists.
func (r Route) IsShorthand() bool {
	switch {
	case r.Exact, r.IsAddress() && !r.isCursorMention():
		return false
	case r.Pattern:
		return r.Doc.Now.MatchesTail(r.tail())
	}
	return len(r.Doc.Now.Ending(r.tail())) > 0
}

// isCursorMention reports whether the route is @name.ext in a Cursor rule. That editor writes a file so, wherever its workspace starts.
func (r Route) isCursorMention() bool {
	inCursorRule := path.Ext(r.Doc.Alias) == ".mdc" || path.Base(r.Doc.Alias) == ".cursorrules"
	return inCursorRule && r.Form == mention.AsImport && !r.IsRelative()
}

// tail is the route without the steps up that it starts with.
func (r Route) tail() string {
	name := r.Name
	for strings.HasPrefix(name, "../") {
		name = name[len("../"):]
	}
	return name
}

// StartsRight reports whether the route's first folder is there by a reading, so that it is about this repository.
func (r Route) StartsRight(one Reading) bool {
	first, _, _ := strings.Cut(r.Name, "/")
	return r.Doc.Now.Exists(path.Join(one.Base, first))
}

// RunsElsewhere reports whether the route follows a cd to a folder that is not in the repository.
func (r Route) RunsElsewhere() bool {
	return r.Near != nil && r.Near.Folder.Enters && r.Doc.placeOf(r.Near.Folder) == ""
}

// Written is the route's own bytes.
func (r Route) Written() string { return r.In(r.Doc.Content) }

// Target is the route as findings name it.
func (r Route) Target() string {
	if r.Form == mention.AsLeaf {
		return r.Doc.joined(r.Mention)
	}
	return r.Written()
}

// Part makes a route of some bytes at a mention that name something other than a path, such as a heading. It has no readings.
func (d *Document) Part(of *mention.Mention, span markdown.Span, name string) Route {
	m := *of
	m.Span = span
	return Route{Mention: &m, Doc: d, Name: name, Found: -1}
}

// Package fix writes a route's new path in the style of its old one, and changes no other byte of the document.
package fix

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"ctxjournal/internal/check/evidence"
	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/check/resolve"
	"ctxjournal/internal/check/snapshot"
	"ctxjournal/internal/files"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/pathhistory"
	"ctxjournal/internal/text"
)

// Plan is the repairs to one document.
type Plan struct {
	doc      *resolve.Document
	splices  []splice
	moved    map[*mention.Mention]string // where the branches of diagrams went
	repaired map[*mention.Mention]bool   // the mentions that will name their new paths
}

// splice replaces some bytes of a document.
type splice struct {
	markdown.Span
	with string
}

// NewPlan returns a plan that changes nothing yet.
func NewPlan(d *resolve.Document) *Plan {
	return &Plan{doc: d, moved: map[*mention.Mention]string{}, repaired: map[*mention.Mention]bool{}}
}

// Repair plans to write a route's new path, and returns the route as it will then read.
// It returns "" if the new path cannot stand where the old one does.
func (p *Plan) Repair(r resolve.Route, v evidence.Verdict) string {
	if v.BecameFolder && !mayNameFolder(r) || r.IsRunAsOtherLanguage(v.To) {
		return ""
	}
	repair := p.repairPath
	if r.Form == mention.AsLeaf && r.Target() != r.Path {
		repair = p.repairLeaf
	}
	replacement := repair(r, v)
	p.repaired[r.Mention] = replacement != ""
	return replacement
}

// mayNameFolder reports whether a folder can stand where a route names a file: in text that a person reads, with no line or symbol after it.
func mayNameFolder(r resolve.Route) bool {
	after := r.Doc.Content[r.End:]
	namesPart := text.HasPrefix(after, "#", "::") || len(after) > 1 && after[0] == ':' && text.IsAlphanumeric(after[1])
	return (r.Form == mention.AsCode || r.Form == mention.AsWord) && !namesPart
}

// Replace plans to write some text in the place of a span.
func (p *Plan) Replace(span markdown.Span, with string) {
	p.splices = append(p.splices, splice{span, with})
}

// MovesWithParent notes where a diagram's leaf went, and reports whether it is right again once the folder above it is.
func (p *Plan) MovesWithParent(r resolve.Route, to string) bool {
	if r.Form != mention.AsLeaf {
		return false
	}
	p.moved[r.Mention], p.repaired[r.Mention] = to, p.repaired[r.Above]
	dir, moved := p.moved[r.Above]
	return moved && to == dir+"/"+strings.TrimSuffix(r.Path, "/")
}

// Edit returns the document before and after its repairs, and whether there are any.
func (p *Plan) Edit() (files.Edit, bool) {
	if len(p.splices) == 0 {
		return files.Edit{}, false
	}
	slices.SortFunc(p.splices, func(a, b splice) int { return cmp.Compare(a.Start, b.Start) })
	var after strings.Builder
	before, done := p.doc.Saved, 0
	for _, s := range p.splices {
		if s.Start >= done {
			after.WriteString(before[done:s.Start] + s.with)
			done = s.End
		}
	}
	return files.Edit{Path: p.doc.Name, Before: before, After: after.String() + before[done:]}, true
}

// repairPath replaces a whole path, and any text of its link that repeats it.
func (p *Plan) repairPath(r resolve.Route, v evidence.Verdict) string {
	name := restyle(r, throughLink(p.doc.Now, v), v.Reading)
	if v.BecameFolder {
		name += "/"
	}
	written, possible := encode(r, name)
	if !possible {
		return ""
	}
	p.splices = append(p.splices, splice{r.Span, written})
	for _, label := range r.Inner {
		if r.Form != mention.AsLink || p.doc.IsRemote(label) {
			continue
		}
		if name, fits := label.EncodeLabel(relabel(label.Path, r, v)); fits && name != "" {
			p.splices = append(p.splices, splice{label.Span, name})
		}
	}
	return written
}

// repairLeaf renames a leaf in place. One that left its parent needs the diagram redrawn, which is for a person.
func (p *Plan) repairLeaf(r resolve.Route, v evidence.Verdict) string {
	dir, parentMoved := p.moved[r.Above]
	if !parentMoved {
		dir = strings.TrimSuffix(v.Reading.Path, "/"+path.Clean(r.Path))
	} else if !p.repaired[r.Above] {
		return ""
	}
	name, inside := snapshot.Under(dir, v.To)
	if r.IsFolder() {
		name += "/"
	}
	written, possible := encode(r, name)
	if !inside || !possible {
		return ""
	}
	p.splices = append(p.splices, splice{r.Span, written})
	if parentMoved {
		return restyle(r, v.To, v.Reading)
	}
	return strings.TrimSuffix(r.Target(), r.Path) + name
}

// encode escapes a path for its place. The text of a TOML file is in a string, which a backslash or a quote would break.
func encode(r resolve.Route, name string) (written string, possible bool) {
	written, possible = r.Encode(name)
	breaksString := path.Ext(r.Doc.Name) == ".toml" && strings.ContainsAny(written, `\"`)
	return written, possible && !breaksString
}

// throughLink returns the new path by way of the symlink that the old one went through, if it is behind that too.
func throughLink(now *snapshot.Snapshot, v evidence.Verdict) string {
	for dir := snapshot.Parent(v.Reading.Path); dir != "."; dir = snapshot.Parent(dir) {
		actual, _ := now.Locate(dir)
		if inner, inside := snapshot.Under(actual, v.To); inside && actual != dir {
			return dir + "/" + inner
		}
	}
	return v.To
}

// restyle writes a path from where the old one started. If that was a folder that the new path has left, and the
// old one did not say so with a dot, it starts from the nearest folder of the document that holds it.
func restyle(r resolve.Route, to string, from resolve.Reading) string {
	name, inside := snapshot.Under(from.Base, to)
	switch {
	case r.IsRooted():
		name = cmp.Or(r.Top, "/") + name
	case !inside && (!from.Loose || r.IsRelative()):
		name, _ = filepath.Rel(from.Base, to) // both start at the top of the repository
		name = filepath.ToSlash(name)
	case !inside:
		nearest := slices.IndexFunc(r.Doc.Bases, func(base string) bool { return snapshot.IsUnder(base, to) })
		name, _ = snapshot.Under(r.Doc.Bases[nearest], to)
	}
	if strings.HasPrefix(r.Path, "./") && !snapshot.Escapes(name) {
		name = "./" + name
	}
	if r.IsFolder() {
		name += "/"
	}
	return name
}

// relabel returns the new text for a link's label that repeats its path or the end of it, or "".
func relabel(label string, r resolve.Route, v evidence.Verdict) string {
	name, slash := path.Clean(label), ""
	if strings.HasSuffix(label, "/") {
		slash = "/"
	}
	switch {
	case name == r.Name && (r.IsDeep() || !r.IsRelative()):
		moved := strings.TrimSuffix(strings.TrimPrefix(restyle(r, v.To, v.Reading), "./"), "/")
		if strings.HasPrefix(label, "./") && !snapshot.Escapes(moved) {
			moved = "./" + moved
		}
		return moved + slash
	case name == v.Reading.Path && strings.Contains(name, "/"):
		return v.To + slash
	case pathhistory.HasTail(v.Reading.Path, name):
		parts := strings.Split(v.To, "/")
		return strings.Join(parts[max(len(parts)-1-strings.Count(name, "/"), 0):], "/") + slash
	}
	return ""
}

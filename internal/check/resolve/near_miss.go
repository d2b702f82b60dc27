package resolve

import (
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/check/snapshot"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/pathhistory"
	"ctxjournal/internal/text"
)

// Likeness is how closely a missing path resembles a real one.
type Likeness int

// The degrees of likeness.
const (
	Unlike  Likeness = iota
	Similar          // to one that is nearby, or that once was there
	Typo             // the same but for letter case, or a letter or two
)

// OtherCase finds the path that a reading names on a disk that ignores letter case. It returns "" if there is none.
func (r Route) OtherCase() (Reading, string) {
	for _, one := range r.Readings {
		if spelled := r.Doc.ignoringCase(one); spelled != "" {
			return one, spelled
		}
	}
	return Reading{}, ""
}

func (p *Project) ignoringCase(one Reading) string {
	at := one.Base
	inner, inside := snapshot.Under(at, one.Path)
	if !inside {
		at = "."
	}
	for part := range strings.SplitSeq(inner, "/") {
		if p.Now.Has(path.Join(at, part)) {
			at = path.Join(at, part)
			continue
		}
		siblings := p.Now.Children(at)
		i := slices.IndexFunc(siblings, func(name string) bool { return strings.EqualFold(path.Base(name), part) })
		if i < 0 {
			return ""
		}
		at = siblings[i]
	}
	return at
}

// NearMiss returns the existing path that the route is one mistake away from.
func (r Route) NearMiss() (string, Likeness) {
	now := r.Doc.Now
	if !r.IsAddress() && !r.IsDeep() {
		return r.misspelledPage()
	}
	for _, one := range r.Readings {
		if near := r.Doc.Misspelled(one.Path); near != "" && (!r.IsFolder() || now.IsFolder(near)) {
			return near, Typo
		}
	}
	if tails := now.Ending(r.tail()); len(tails) == 1 {
		return tails[0], Similar
	}
	const rareName = 3
	namesakes := now.Named(path.Base(r.Name))
	for _, one := range r.Readings {
		near := slices.DeleteFunc(slices.Clone(namesakes), func(name string) bool { return !oneFolderApart(one.Path, name) })
		isRareFolder := len(namesakes) <= rareName && now.Exists(snapshot.Parent(one.Path))
		isDistinct := !pathhistory.IsCommonName(r.Name) && (r.HasExtension() || isRareFolder)
		if len(near) == 1 && isDistinct && r.StartsRight(one) {
			return near[0], Similar
		}
	}
	return "", Unlike
}

// misspelledPage returns what the bare name of a Markdown file was meant to be: a file that differs by one letter,
// or a skill of that name. A short name could be like one of those by chance.
func (r Route) misspelledPage() (string, Likeness) {
	const shortestName = 12
	if !markdown.IsFile(r.Name) || len(r.Name) < shortestName {
		return "", Unlike
	}
	for _, one := range r.Readings {
		if skill := strings.TrimSuffix(one.Path, path.Ext(one.Path)) + "/SKILL.md"; r.Doc.Now.Has(skill) {
			return skill, Typo
		}
		if near := r.Doc.Misspelled(one.Path); markdown.IsFile(near) && text.IsTypo(r.Name, path.Base(near), 1) {
			return near, Typo
		}
	}
	return "", Unlike
}

// Misspelled mends the first part of a path that is not there: a letter or two of a name, or a file's extension.
// It returns "" if no such change gives a path that exists.
func (p *Project) Misspelled(name string) string {
	wrong := name
	for !p.Now.Has(snapshot.Parent(wrong)) {
		wrong = snapshot.Parent(wrong)
	}
	dir, base, rest := snapshot.Parent(wrong), path.Base(wrong), name[len(wrong):]
	var names []string
	for _, sibling := range p.Now.Children(dir) {
		if p.Now.Has(sibling + rest) {
			names = append(names, path.Base(sibling))
		}
	}
	stem := func(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }
	if i := slices.IndexFunc(names, func(other string) bool { return stem(other) == stem(base) }); i >= 0 && stem(base) != "" && rest == "" {
		return path.Join(dir, names[i])
	}
	noDigits := func(name string) string { return strings.Join(strings.FieldsFunc(name, text.IsDigit[rune]), "") }
	near, found := text.Nearest(base, names)
	if !found || noDigits(near) == noDigits(base) || !text.IsTypo(base, near, 2) {
		return ""
	}
	return path.Join(dir, near) + rest
}

// oneFolderApart reports whether two paths differ by one folder added, left out or replaced.
func oneFolderApart(a, b string) bool {
	left, right := text.Differing(strings.Split(a, "/"), strings.Split(b, "/"))
	return len(left) <= 1 && len(right) <= 1
}

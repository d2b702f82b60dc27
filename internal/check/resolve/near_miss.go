package resolve

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/check/snapshot"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/pathhistory"
	"ctxjournal/internal/text"
	"ctxjournal/internal/words"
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
		return r.misspelledName()
	}
	for _, one := range r.Readings {
		if near := cmp.Or(r.Doc.Misspelled(one.Path), r.inOtherToolsFolder(one)); near != "" && (!r.IsFolder() || now.IsFolder(near)) {
			return near, Typo
		}
	}
	if r.climbsTooFar() {
		return r.tail(), Similar
	}
	if tails := now.Ending(r.tail()); len(tails) == 1 {
		return tails[0], Similar
	}
	for _, one := range r.Readings {
		if near := cmp.Or(r.Doc.inFolderOfLongerName(one.Path), r.inOtherFolder(one)); near != "" {
			return near, Similar
		}
	}
	return "", Unlike
}

// inOtherToolsFolder mends a dot folder that has a capital, as `.Codex/commands/` for `.claude/commands/`.
// No tool reads such a folder: it comes of replacing one agent's name with another's throughout a text.
func (r Route) inOtherToolsFolder(one Reading) string {
	dir, wrong, rest, others := r.Doc.splitAtMistake(one.Path)
	isDotFolder := func(name string) bool { return strings.HasPrefix(name, ".") }
	if rest == "" || !isDotFolder(wrong) || wrong == strings.ToLower(wrong) {
		return ""
	}
	if i := slices.IndexFunc(others, isDotFolder); i >= 0 && r.Doc.IsProjectSpecific() {
		return path.Join(dir, others[i]) + rest
	}
	return ""
}

// inOtherFolder returns the one path that has the route's name, if the route starts right and then goes astray.
// That path must be one folder off, unless the name alone says which file is meant.
func (r Route) inOtherFolder(one Reading) string {
	const rareName = 3
	namesakes := r.Doc.namedInAnyCase(path.Base(r.Name))
	isRareFolder := len(namesakes) <= rareName && r.Doc.Now.Exists(snapshot.Parent(one.Path))
	isDistinct := !pathhistory.IsCommonName(r.Name) && (r.HasExtension() || isRareFolder)
	if !isDistinct || !r.StartsRight(one) {
		return ""
	}
	near := slices.DeleteFunc(slices.Clone(namesakes), func(name string) bool { return !oneFolderApart(one.Path, name) })
	if len(near) == 0 && r.namesOneFile() {
		near = slices.DeleteFunc(slices.Clone(namesakes), IsVendored)
	}
	if len(near) != 1 {
		return ""
	}
	return near[0]
}

// namesOneFile reports whether the project's own text gives a name that is unlikely to be a second file's: a page's, or one of several words.
func (r Route) namesOneFile() bool {
	isRare := markdown.IsFile(path.Base(r.Name)) || r.HasExtension() && pathhistory.HasSeveralWords(r.Name)
	return isRare && r.Form != mention.AsLeaf && !r.IsAddress() && !r.Doc.Kind.IsForOneTask()
}

// namedInAnyCase lists the paths that have a name. If there are none, it tries the usual letter cases for the name of a file.
func (p *Project) namedInAnyCase(name string) []string {
	found, extension := p.Now.Named(name), path.Ext(name)
	stem := strings.TrimSuffix(name, extension)
	if len(found) > 0 || stem == "" || extension == "" {
		return found
	}
	lower, upper := strings.ToLower(stem), strings.ToUpper(stem)
	for _, spelled := range []string{lower, upper, upper[:1] + stem[1:], lower[:1] + stem[1:], upper[:1] + lower[1:]} {
		if found := p.Now.Named(spelled + extension); len(found) > 0 {
			return found
		}
	}
	return nil
}

// splitAtMistake cuts a path around its first part that is not there. It also lists the names that could stand there instead.
func (p *Project) splitAtMistake(name string) (dir, wrong, rest string, others []string) {
	head := name
	for !p.Now.Has(snapshot.Parent(head)) {
		head = snapshot.Parent(head)
	}
	dir, rest = snapshot.Parent(head), name[len(head):]
	for _, sibling := range p.Now.Children(dir) {
		if rest == "" || p.Now.Has(sibling+rest) {
			others = append(others, path.Base(sibling))
		}
	}
	return dir, path.Base(head), rest, others
}

// Misspelled mends the first part of a path that is not there: a letter or two of a name, the marks between its words,
// or a file's extension. It returns "" if no such change gives a path that exists.
func (p *Project) Misspelled(name string) string {
	dir, base, rest, names := p.splitAtMistake(name)
	stem := func(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }
	if i := slices.IndexFunc(names, func(other string) bool { return stem(other) == stem(base) }); i >= 0 && stem(base) != "" && rest == "" {
		return path.Join(dir, names[i])
	}
	noDigits := func(name string) string { return strings.Join(strings.FieldsFunc(name, text.IsDigit[rune]), "") }
	const mostEdits = 3 // that Nearest allows, so that it need not measure the others
	names = slices.DeleteFunc(names, func(other string) bool { return max(len(other)-len(base), len(base)-len(other)) > mostEdits })
	near, found := text.Nearest(base, names)
	if isNumbered := text.HasDigit(near) && noDigits(near) == noDigits(base); !found || isNumbered {
		return ""
	}
	hasSameWords := strings.EqualFold(wordsOf(base), wordsOf(near))
	if !hasSameWords && !text.IsTypo(base, near, 2) {
		return ""
	}
	return path.Join(dir, near) + rest
}

// inFolderOfLongerName mends a folder whose name lacks a word, as memory/ for memory-bank/.
func (p *Project) inFolderOfLongerName(name string) string {
	dir, wrong, rest, others := p.splitAtMistake(name)
	others = slices.DeleteFunc(others, func(other string) bool {
		left, right := text.Differing(words.InName(wrong), words.InName(other))
		return len(left) > 0 || len(right) > 1
	})
	if rest == "" || len(others) != 1 || strings.HasPrefix(wrong, ".") { // a dot folder is some tool's
		return ""
	}
	return path.Join(dir, others[0]) + rest
}

// oneFolderApart reports whether two paths differ by one folder added, left out or replaced.
func oneFolderApart(a, b string) bool {
	left, right := text.Differing(strings.Split(a, "/"), strings.Split(b, "/"))
	return len(left) <= 1 && len(right) <= 1
}

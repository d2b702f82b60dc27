package resolve

import (
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

// misspelledName returns what a name with no folder was meant to be: a skill of that name, a name beside the document
// that is one slip away, or a file in any folder whose name differs in letter case. A short name could be like one of those by chance.
func (r Route) misspelledName() (string, Likeness) {
	const shortestName, shortestPage = 8, 12
	isLongPage := markdown.IsFile(r.Name) && len(r.Name) >= shortestPage
	isOwnName := !r.Doc.Kind.IsForOneTask() && r.EndsLikePath() && len(r.Name) >= shortestName
	if !isLongPage && !isOwnName {
		return "", Unlike
	}
	now := r.Doc.Now
	for _, one := range r.Readings {
		if skill := strings.TrimSuffix(one.Path, ".md") + "/SKILL.md"; isLongPage && isOwnName && now.Has(skill) {
			return skill, Typo
		}
		if near := r.Doc.Misspelled(one.Path); near != "" && now.IsFolder(near) == r.IsFolder() && isSlip(r.Name, path.Base(near)) {
			return near, Typo
		}
	}
	if spelled := r.inOtherCaseBelow(); spelled != "" {
		return spelled, Typo
	}
	return "", Unlike
}

// inOtherCaseBelow returns the one file, anywhere in the folder that a project's own instructions describe,
// whose name differs from the route's only in letter case.
func (r Route) inOtherCaseBelow() string {
	isPlainlyFile := r.Form == mention.AsCode || markdown.IsFile(r.Name) // Leaflet.js is a library
	if !isPlainlyFile || !r.Doc.IsProjectSpecific() {
		return ""
	}
	found := r.Doc.namedInAnyCase(r.Name)
	if len(found) != 1 || path.Base(found[0]) == r.Name {
		return ""
	}
	if IsContext(found[0]) || !r.Doc.Describes(found[0]) {
		return ""
	}
	return found[0]
}

// isSlip reports whether a name with no folder differs from another by one letter, or by an extension for the same kind of file.
// Letter case and the plural of a folder do not count, since plain words differ so too. Nor does a leading dot, which many tools make optional.
func isSlip(name, other string) bool {
	ours, theirs := path.Ext(name), path.Ext(other)
	if ours != theirs {
		return areLikeExtensions(ours, theirs)
	}
	isSameWord := strings.EqualFold(strings.TrimSuffix(name, "s"), strings.TrimSuffix(other, "s")) || other == "."+name
	return !isSameWord && text.IsTypo(name, other, 1)
}

func areLikeExtensions(a, b string) bool {
	return slices.ContainsFunc(likeExtensions, func(like []string) bool { return slices.Contains(like, a) && slices.Contains(like, b) })
}

// likeExtensions are the extensions that writers take for each other.
var likeExtensions = [][]string{{".yml", ".yaml"}, {".md", ".mdx", ".mdc", ".rst"}, {".json", ".jsonc", ".json5"}, {".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".tsx"}}

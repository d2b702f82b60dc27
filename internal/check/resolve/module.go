package resolve

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"ctxjournal/internal/text"
)

// namesModule reports whether the route is a file's path without its extension, as a module or a class is named.
// A script is run by its whole name.
func (r Route) namesModule() bool {
	if !r.IsDeep() || r.EndsLikePath() || r.IsScript() || r.IsRun() {
		return false
	}
	return slices.ContainsFunc(r.Readings, func(one Reading) bool {
		isItsFile := func(name string) bool { return strings.HasPrefix(name, one.Path+".") }
		return slices.ContainsFunc(r.Doc.Now.Children(path.Dir(one.Path)), isItsFile)
	})
}

// namesSymbol reports whether the route is a folder and a name that its package exports, as pkg/cart.Total is.
func (r Route) namesSymbol() bool {
	symbol := path.Ext(r.Name)
	isExported := len(symbol) > 2 && unicode.IsUpper(rune(symbol[1])) && !text.IsInCapitals(symbol[1:])
	if !isExported || !r.IsDeep() || r.IsFolder() {
		return false
	}
	return slices.ContainsFunc(r.Readings, func(one Reading) bool { return r.Doc.Now.IsFolder(strings.TrimSuffix(one.Path, symbol)) })
}

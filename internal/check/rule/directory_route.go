package rule

import (
	"slices"
	"strings"

	"ctxjournal/internal/check/policy"
	"ctxjournal/internal/check/resolve"
	"ctxjournal/internal/report"
	"ctxjournal/internal/text"
)

var directoryRoute = Rule{
	Name:        report.DirectoryRoute,
	Summary:     "A route leads to a folder where a file is needed",
	Remedy:      "Name the file to read.",
	Details:     "It is a warning on a `task → folder/` route outside a skill or a prompt, if the folder has several files and no README or index to start from.",
	Destination: checkDirectory,
}

func checkDirectory(p *Pass, r resolve.Route, folder string) {
	if p.RoutesOnly || p.Doc.Kind.IsForOneTask() || !p.Now.IsFolder(folder) || !isTaskToFolder(r) {
		return
	}
	names := p.Now.NamesIn(folder)
	if len(names) == 1 || slices.ContainsFunc(names, introducesFolder) || p.baseHolds(r.Target()) {
		return
	}
	p.report(policy.Candidate{Route: r}, report.Finding{
		Rule: report.DirectoryRoute, Severity: report.Warning, Target: r.Target(),
		Message: r.Target() + " has no README or index to land on; name the file to read first, or add a README.md there",
	})
}

// taskArrow is a line up to a route's path: a task that ends in a word, one arrow, and any marks that open a code span or a link.
// A path before the arrow tells of a move, and a question asks where new files go.
var taskArrow = text.Pattern("^[^→⇒➜>]*[\\pL\\pN)）][\\s*_:：]*(?:→|⇒|➜|->|=>)[\\s*`\\[]*(?:[^\\]]*\\]\\()?$")

// isTaskToFolder reports whether a route is `task → folder/`, and not the start of a glob or of a path with a placeholder.
func isTaskToFolder(r resolve.Route) bool {
	before, after := r.Doc.Content[max(r.Start-300, 0):r.Start], r.Doc.Content[r.End:]
	goesOn := r.Pattern || strings.HasPrefix(after, "<") || strings.HasPrefix(after, "{")
	task := before[strings.LastIndexByte(before, '\n')+1:]
	describesFolder := strings.Contains(task, "/`") // as in "`store/`: queries → `sqlite/`"
	restOfLine, _, _ := strings.Cut(after[:min(len(after), 300)], "\n")
	isOneChoice := strings.Contains(restOfLine, "→") // of several in a sentence, which say where things belong
	return r.IsFolder() && !goesOn && !r.Passage.Code && !describesFolder && !isOneChoice && taskArrow().MatchString(task)
}

// introducesFolder reports whether a file is the one to read first in its folder, for a reader or in a language's own way.
func introducesFolder(name string) bool {
	stem, _, isFile := strings.Cut(strings.ToLower(name), ".")
	isIndex := isFile && slices.Contains([]string{"index", "_index", "overview", "__init__", "mod", "lib", "doc"}, stem)
	return isIndex || stem == "readme" || resolve.IsContext(name)
}

// baseHolds reports whether the document had some words at the base, or cannot be read there.
func (p *Pass) baseHolds(words string) bool {
	if p.Base == nil || !p.Base.Files().Has(p.Doc.Name) {
		return false
	}
	content, readable := p.Base.Files().Text(p.Doc.Name)
	return !readable || strings.Contains(content, words)
}

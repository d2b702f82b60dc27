package rule

import (
	"fmt"
	"strconv"
	"strings"

	"ctxjournal/internal/check/policy"
	"ctxjournal/internal/check/resolve"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/report"
	"ctxjournal/internal/text"
)

var lineMissing = Rule{
	Name:        report.LineMissing,
	Summary:     "A line number is past the end of its file",
	Remedy:      "Name the function or the heading, which stays right when lines move.",
	Details:     "It is a warning on `a.go:850`, `a.go:850-900` or `a.go#L850`, if the file has fewer than 850 lines.",
	Route:       checkLineOfShorthand,
	Destination: checkLine,
}

// lineSuffix is what follows a path to name a line or a range. It captures the first line.
var lineSuffix = text.Pattern(`^(?::L?|(?:\?plain=1)?#L)(\d{1,7})(?:[-:C]L?\d+)*\b`)

// suffixOf returns the match of lineSuffix after a route, or nil.
func suffixOf(r resolve.Route) []string {
	after := r.Doc.Content[r.End:]
	if r.Pattern || !text.HasPrefix(after, ":", "#L", "?") { // which spares most routes the pattern
		return nil
	}
	return lineSuffix().FindStringSubmatch(after)
}

// checkLineOfShorthand checks the line of a route that is the end of exactly one path. The path itself is not wrong.
func checkLineOfShorthand(p *Pass, s Subject) bool {
	if s.Exists() || s.IsAddress() || suffixOf(s.Route) == nil {
		return false
	}
	if files := p.Now.Ending(s.Name); len(files) == 1 {
		checkLine(p, s.Route, files[0])
	}
	return false
}

func checkLine(p *Pass, r resolve.Route, file string) {
	suffix := suffixOf(r)
	if suffix == nil {
		return
	}
	line, _ := strconv.Atoi(suffix[1]) // the pattern takes only a few digits
	holds := func(content string) bool { return countLines(content) >= line }
	content, readable := p.Now.Text(file)
	cited := p.Doc.Part(r.Mention, markdown.Span{Start: r.Start, End: r.End + len(suffix[0])}, r.Name)
	if !readable || holds(content) || !p.History.LostSince(p.Base, cited, holds, file) {
		return
	}
	f := report.Finding{Rule: report.LineMissing, Severity: report.Warning, Target: cited.Written(), Message: fmt.Sprintf("%s has no line %d", file, line)}
	lost, proven := p.History.FindLoss(cited, file, holds)
	if proven {
		f.Commit, f.Message = lost.Commit, f.Message+since(lost.Commit)
	}
	f.Message += "; it has " + text.Count(countLines(content), "line", "lines")
	p.report(policy.Candidate{Route: cited, Proven: proven}, f)
}

func countLines(content string) int {
	return strings.Count(strings.TrimSuffix(text.WithLineFeeds(content), "\n"), "\n") + 1
}

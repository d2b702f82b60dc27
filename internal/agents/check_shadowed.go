package agents

import (
	"fmt"
	"path"
	"strings"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/report"
)

// reportShadowed reports an AGENTS.md that a file beside it hides, unless the agent loses nothing by that.
func (k *checker) reportShadowed(c *Context, skip Skip) {
	hidden, by := k.read(skip.Path), k.read(skip.By)
	hidesAgentsFile := path.Base(skip.Path) == agentsFile && Classify(skip.By) == Instructions && k.checked[by.resolved]
	areBothHere := Home(skip.By) == c.Dir && Home(skip.Path) == c.Dir
	if !hidesAgentsFile || !areBothHere {
		return
	}
	hiddenText, ownText := withoutGuide(hidden.content, k.cfg), withoutGuide(by.content, k.cfg)
	isNamed, canImport := strings.Contains(ownText, agentsFile), c.Agent.imports.syntax != markdown.NoImports
	// If each file names the other, the shorter one is the pointer.
	pointsBack := strings.Contains(hiddenText, path.Base(skip.By)) && (!isNamed || len(hiddenText) < len(ownText))
	if pointsBack || isNamed && !canImport || loadsMostOf(c, hiddenText) {
		return
	}
	problem := fmt.Sprintf("%s loads %s in place of %s", c.Agent.Title, skip.By, skip.Path)
	if isNamed {
		problem += ", and naming a file does not load it"
	}
	remedy := "merge the two, or delete " + path.Base(skip.By)
	if canImport {
		line := importLine(c.Agent, &File{Path: skip.By, Real: by.resolved}, skip.Path)
		remedy = fmt.Sprintf("add the line `%s` to %s", strings.TrimSpace(line), skip.By)
	}
	k.note(skip.Path+"\n"+c.Agent.Name, report.Finding{Rule: report.Shadowed, Severity: report.Warning, File: hidden.resolved,
		Message: problem + "; " + remedy}, markdown.Span{})
}

// loadsMostOf reports whether four fifths of a text are in the files of a context, line for line.
func loadsMostOf(c *Context, content string) bool {
	loaded := map[string]bool{}
	for file := range c.All() {
		for line := range strings.Lines(file.Text) {
			loaded[strings.TrimSpace(line)] = true
		}
	}
	kept, lost := 0, 0
	for line := range strings.Lines(content) {
		line = strings.TrimSpace(line)
		if line != "" && loaded[line] {
			kept += len(line)
		} else {
			lost += len(line)
		}
	}
	return kept >= 4*lost
}

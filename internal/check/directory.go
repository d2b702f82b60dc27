package check

import (
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/report"
	"ctxjournal/internal/text"
)

// taskArrow is a line up to a route's path: a task that ends in a word, one arrow, and any marks that open a code span or a link.
// A path before the arrow tells of a move, and a question asks where new files go.
var taskArrow = text.Pattern("^[^→⇒➜>]*[\\pL\\pN)）][\\s*_:：]*(?:→|⇒|➜|->|=>)[\\s*`\\[]*(?:[^\\]]*\\]\\()?$")

// placingWords show that a route says where new work goes, so that the folder itself is the answer.
var placingWords = text.Pattern(`\b(?:new|add(?:ing)?|creat\w+|put|place[ds]?|placement|go(?:es)? (?:in|into|under|to)|where\b.*\bgo(?:es)?|belongs?|sav(?:e|ing)|stor(?:e|ing)|writ(?:e|ing)` +
	`|structure|layout|organi[sz]ation|conventions?)\b|^\W*(?:yes|no)\b|新建|新增|添加|放在|放到|存放|追加|配置先|新規|작성|추가`)

// judgeDirectory reports a `task → folder/` route that leaves an agent to guess which of the folder's files to read.
func (c *checker) judgeDirectory(r route, folder string) {
	d := r.doc
	if c.routesOnly || !c.now.isFolder(folder) || !r.IsFolder() || r.Pattern || d.template != "" || d.Kind == agents.Memory || d.Kind == agents.Skill {
		return
	}
	before := d.Content[max(r.Start-300, 0):r.Start]
	before = before[strings.LastIndexByte(before, '\n')+1:]
	if isPattern := strings.IndexAny(d.Content[r.End:min(r.End+1, len(d.Content))], "<{") == 0; isPattern || !taskArrow().MatchString(before) {
		return
	}
	if placingWords().MatchString(plainWords(before) + "\n" + plainWords(r.Passage.Lead.In(d.Content)) + "\n" + plainWords(r.Passage.Heading.In(d.Content))) {
		return
	}
	if names := c.now.namesIn(folder); len(names) == 1 || slices.ContainsFunc(names, isLanding) || folder == path.Dir(c.Config.Log) || c.isRecord(folder+"/") || c.isExcused(r) {
		return
	}
	if target := c.target(r); c.base == "" || !c.baseHolds(d.name, target) {
		c.add(d, r.Span, report.Finding{Rule: report.DirectoryRoute, Severity: report.Warning, Target: target,
			Message: target + " has no README or index to land on; name the file to read first, or add a README.md there"}, nil)
	}
}

// isLanding reports whether a file introduces its folder, to a reader or in a language's own way.
func isLanding(name string) bool {
	stem, _, isFile := strings.Cut(strings.ToLower(name), ".")
	return stem == "readme" || agents.Classify(name) != agents.NotContext ||
		isFile && slices.Contains([]string{"index", "_index", "overview", "__init__", "mod", "lib", "doc"}, stem)
}

func (c *checker) baseHolds(name, words string) bool {
	if !c.atBase().has(name) {
		return false
	}
	content, err := c.atBase().read(name)
	return err != nil || strings.Contains(content, words)
}

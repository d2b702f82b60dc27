package action

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"ctxjournal/action/github/githubtest"
	"ctxjournal/internal/files"
)

func TestSummaryShowsCapturedTextInFull(t *testing.T) {
	h := newHub(t)
	message, lessons := "Work\n\nWe weighed <img src=x> polling.\n\nDecision: Use queues\nMemory-Replaces: no such entry", []string{"polling", "no such entry"}
	for i := range 80 {
		lessons = append(lessons, fmt.Sprintf("Lesson %d%s ends here.", i, strings.Repeat(" goes on", 110)))
		message += "\nMemory: " + lessons[len(lessons)-1]
	}
	pull := h.open("Title", "", message)
	h.holds(h.onPull(pull).run("comment=true").summary, lessons...)
	if comment := pull.Comments[0].Body; len(comment) > 65536 || !strings.Contains(comment, "ends here.\n```\n\nThe rest is in the job summary.") {
		t.Errorf("want whole entries in a comment that fits; it has %d bytes", len(comment))
	}
	h.merge(pull, mergeCommit)
	h.holds(h.onPush().run().summary, lessons...)
}

func TestSummaryFitsAndLosesNoLine(t *testing.T) {
	const limit = 1000
	s := summary{parts: []summaryPart{
		{"Short", "text", "first\n"}, {"Long", "text", strings.Repeat("again ````\n", 500)}, {"Backticks", "text", strings.Repeat("`", limit)},
	}}
	markdown, overflow := s.render(limit, "the log")
	if len(markdown) > limit || !strings.Contains(markdown, "```text\nfirst\n```\n") || !strings.Contains(markdown, "`````text\nagain") {
		t.Errorf("got %d bytes:\n%s", len(markdown), markdown)
	}
	if strings.Count(markdown+overflow, "again ````\n") != 500 || !strings.Contains(overflow, strings.Repeat("`", limit)) {
		t.Errorf("lines were lost:\n%s%s", markdown, overflow)
	}
}

func TestSARIFKeepsEveryAlertOfABranchOpen(t *testing.T) {
	h := routedHub(t)
	pull := h.openRename()
	h.merge(pull, squashBlank)
	h.bury()
	h.onPush().run()
	tip := h.onRemote("rev-parse", "main")
	for name, s := range map[string]*step{
		"nothing new":    h.onPush(),
		"another branch": h.checkOut("push", "refs/heads/topic", tip, payload{}),
		"merged":         h.checkOut("pull_request", "refs/heads/main", tip, payload{"pull_request": pull.Pull}),
	} {
		s.run("sarif=routes.sarif")
		sarif, err := files.Tree(s.dir).Read("routes.sarif")
		h.check(err)
		h.holds(name+sarif, "docs/setup.md", "prompts/README.md moved to llm/README.md", "primaryLocationLineHash")
	}
}

func TestSARIFPathIsRelativeToTheCheckout(t *testing.T) {
	h := newHub(t)
	s := h.onPush().run("sarif=../routes.sarif")
	sarif, err := files.Tree(filepath.Dir(s.dir)).Read("routes.sarif")
	h.check(err)
	h.holds(sarif, `"results": []`)
}

func TestAnnotationsBeyondTheRunnersLimit(t *testing.T) {
	h := newHub(t)
	routes := "# Agents\n\n"
	for i := range 12 {
		routes += fmt.Sprintf("- Read [part %d](docs/part%d.md).\n", i, i)
		h.Write(fmt.Sprintf("docs/part%d.md", i), fmt.Sprintln("Part", i))
	}
	h.Write("AGENTS.md", routes)
	h.pushDirectly("Add context")
	pull := h.open("Title", "")
	h.Git("rm", "-q", "docs/part*")
	h.Commit("Drop the parts")
	s := h.onPull(pull).try()
	h.holds(s.log, "::notice", "2 errors")
	h.holds(s.summary, "docs/part11.md")
}

func TestCommentThatCannotBeWrittenIsAWarning(t *testing.T) {
	h := newHub(t)
	h.api.Intercept = func(string) *githubtest.Reply {
		return &githubtest.Reply{Status: 403, Body: `{"message":"Resource not accessible by integration"}`}
	}
	h.holds(h.onPull(h.open("Title", "", "A\n\nMemory: A.")).run("comment=true").log, "::warning", "not accessible", "!fork")
}

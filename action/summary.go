package action

import (
	"fmt"
	"slices"
	"strings"

	"ctxjournal/internal/files"
	"ctxjournal/internal/report"
	"ctxjournal/internal/text"
	"ctxjournal/journal"
)

// blockSize keeps the eight parts of a summary within the 65,536 characters of a comment.
const blockSize = 7500

func entries(n int) string    { return text.Count(n, "entry", "entries") }
func routeCount(n int) string { return text.Count(n, "route", "routes") }

// summary is Markdown for the job's page and the comment. All of other people's text stands in code
// blocks, where it cannot mention anyone, load an image or pass for the Action's own words.
func (j *job) summary(isReview bool) (markdown string, hasNews bool) {
	o, tense := j.outcome, 0
	if isReview {
		tense = 1
	}
	var findings, diff, out strings.Builder
	_ = report.WriteText(&findings, o.routes.Findings, false) // writes to memory cannot fail
	_ = files.WriteDiff(&diff, o.routes.Edits)
	fix := "The fix: `" + report.FixCommand + "`"
	if o.repaired > 0 {
		fix = "Repaired"
	}
	for _, part := range []struct{ title, language, content string }{
		{[...]string{"Routes that were broken", "Routes that this change breaks"}[tense], "text", findings.String()},
		{fix, "diff", diff.String()},
		{[...]string{"Remembered", "The merge will add"}[tense], "text", listEntries(o.result.Captured, o.result.Restored)},
		{[...]string{"Retired", "The merge will retire"}[tense], "text", listEntries(o.result.Retired)},
		{[...]string{"Moved to the log", "The merge will move to the log"}[tense], "text", listEntries(o.result.Pruned)},
		{"Waiting for days on [the journal branch](" + o.waitingAt + ")", "text", listEntries(o.waiting)},
		{"Notes", "text", strings.Join(slices.Concat(o.warnings, o.result.Notes, o.routes.Notes), "\n")},
	} {
		if part.content != "" {
			fmt.Fprintf(&out, "### %s\n\n%s\n", part.title, codeBlock(part.language, part.content))
		}
	}
	if hasNews = out.Len() > 0; !hasNews {
		out.WriteString("No entries, and no broken routes.\n\n")
	}
	if o.proposed && o.pull != nil {
		fmt.Fprintf(&out, "The entries wait in %s.\n\n", o.pull.URL)
	}
	return "## ctxjournal\n\n" + out.String() + j.budget(), hasNews
}

func (j *job) budget() string {
	result := j.outcome.result
	if result.Size == (journal.Size{}) {
		return ""
	}
	line := fmt.Sprintf("Memory budget: %d of %d lines, %d of %d bytes.", result.Size.Lines, j.cfg.MaxLines, result.Size.Bytes, j.cfg.MaxBytes)
	if result.Over {
		line += " That is over: run `ctxjournal prune`."
	}
	return line + "\n"
}

func listEntries(lists ...[]*journal.Entry) string {
	var out strings.Builder
	for _, list := range lists {
		for _, e := range list {
			label := ""
			switch {
			case e.Pinned:
				label = "(pinned) "
			case e.Kind == journal.Decision:
				label = "(decision) "
			}
			fmt.Fprintf(&out, "%s %s%s\n", e.ID, label, text.Clip(e.Text, 500))
		}
	}
	return out.String()
}

// codeBlock fences content with more backticks than it holds in a row.
func codeBlock(language, content string) string {
	if content = text.Visible(strings.TrimSuffix(content, "\n")); len(content) > blockSize {
		content = strings.ToValidUTF8(content[:blockSize], "") + "\n… and more"
	}
	fence := "```"
	for strings.Contains(content, fence) {
		fence += "`"
	}
	return fence + language + "\n" + content + "\n" + fence + "\n"
}

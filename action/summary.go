package action

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"ctxjournal/internal/files"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/report"
	"ctxjournal/internal/text"
	"ctxjournal/journal/eventlog"
)

// commentBytes is a little under the 65,536 characters that a comment may have.
const commentBytes = 60_000

func entryCount(n int) string { return text.Count(n, "entry", "entries") }
func routeCount(n int) string { return text.Count(n, "route", "routes") }

// summary is what the job's page and the comment say. All of other people's text stands in code
// blocks, where it cannot mention anyone, load an image or pass for the Action's own words.
type summary struct {
	parts  []summaryPart // none of them empty
	footer string
}

type summaryPart struct{ title, language, content string }

func (o *outcome) summary() summary {
	title := func(done, foreseen string) string {
		if o.isReview {
			return foreseen
		}
		return done
	}
	var diff strings.Builder
	_ = files.WriteDiff(&diff, o.routes.Edits) // writes to memory cannot fail
	var broken, repeats []report.Finding
	for _, f := range o.routes.Findings {
		if f.Rule == report.RepeatsRevert {
			repeats = append(repeats, f)
		} else {
			broken = append(broken, f)
		}
	}
	fix := "The fix: `" + report.FixCommand + "`"
	if o.repaired > 0 {
		fix = "Repaired"
	}
	parts := []summaryPart{
		{title("Routes that were broken", "Routes that this change breaks"), "text", listFindings(broken)},
		{fix, "diff", diff.String()},
		{"Reverted before", "text", listFindings(repeats)},
		{"Remembered about these files", "text", strings.Join(o.fileNotes, "\n")},
		{title("Remembered", "The merge will add"), "text", listEntries(o.journal.Captured, o.journal.Restored)},
		{"Decision records", "text", o.listRecords()},
		{title("Retired", "The merge will retire"), "text", listEntries(o.journal.Retired)},
		{title("Moved to the log", "The merge will move to the log"), "text", listEntries(o.journal.Pruned, o.journal.Unlisted)},
		{"Waiting for days on [the journal branch](" + o.waiting.link + ")", "text", listEntries(o.waiting.entries)},
		{"Notes", "text", strings.Join(slices.Concat(o.warnings, o.journal.Notes, o.journal.Unmatched, o.routes.Notes), "\n")},
	}
	s := summary{parts: slices.DeleteFunc(parts, func(part summaryPart) bool { return part.content == "" }), footer: o.budget()}
	if o.proposed && o.pull != nil {
		s.footer = "The entries wait in " + o.pull.URL + ".\n\n" + s.footer
	}
	return s
}

// render gives Markdown whose blocks fit in limit bytes, and the lines that did not fit, which a reader is told to find elsewhere.
func (s summary) render(limit int, elsewhere string) (markdown, overflow string) {
	var out, left strings.Builder
	out.WriteString("## ctxjournal\n\n")
	if len(s.parts) == 0 {
		out.WriteString("No entries, and no broken routes.\n\n")
	}
	room := s.roomForEach(limit)
	for _, part := range s.parts {
		block, rest := codeBlock(part.language, part.content, room)
		fmt.Fprintf(&out, "### %s\n\n%s\n", part.title, block)
		if rest != "" {
			fmt.Fprintf(&out, "The rest is in %s.\n\n", elsewhere)
			left.WriteString(rest)
		}
	}
	return out.String() + s.footer, left.String()
}

// roomForEach is the most that one block may take, so that the long ones share what the short ones leave.
func (s summary) roomForEach(limit int) int {
	sizes := make([]int, len(s.parts))
	for i, part := range s.parts {
		block, _ := codeBlock(part.language, part.content, math.MaxInt)
		sizes[i] = len(block)
	}
	slices.Sort(sizes)
	for i, size := range sizes {
		if share := limit / (len(sizes) - i); size > share {
			return share
		}
		limit -= size
	}
	return math.MaxInt
}

// listRecords shows the decision records that the run wrote, since they quote a commit's or a description's prose.
func (o *outcome) listRecords() string {
	written := map[string]string{}
	for _, edit := range o.journal.Edits {
		written[edit.Path] = edit.After
	}
	var out strings.Builder
	for _, e := range o.journal.Captured {
		if content := written[e.Record]; content != "" {
			fmt.Fprintf(&out, "%s:\n%s\n", e.Record, content)
		}
	}
	return out.String()
}

func (o *outcome) budget() string {
	var lines []string
	for _, p := range o.journal.ChangedPages() {
		name := "Memory budget"
		if p.Location.Folder != "" {
			name += " of " + markdown.Inline(p.Location.Folder)
		}
		line := fmt.Sprintf("%s: %d of %d lines, %d of %d bytes.", name, p.Size.Lines, p.Location.MaxLines, p.Size.Bytes, p.Location.MaxBytes)
		if p.Over {
			line += " That is over: run `ctxjournal prune`."
		}
		lines = append(lines, line+"\n")
	}
	return strings.Join(lines, "\n")
}

func listFindings(findings []report.Finding) string {
	var out strings.Builder
	_ = report.WriteText(&out, findings, false) // writes to memory cannot fail
	return out.String()
}

func listEntries(lists ...[]*eventlog.Entry) string {
	var out strings.Builder
	for _, list := range lists {
		for _, e := range list {
			label := ""
			switch {
			case e.Pinned:
				label = "(pinned) "
			case e.Kind == eventlog.Decision:
				label = "(decision) "
			}
			fmt.Fprintf(&out, "%s %s%s\n", e.ID, label, e.Text)
		}
	}
	return out.String()
}

// codeBlock fences as many whole lines as fit in room bytes, with more backticks than they hold in a row, and returns the other lines.
func codeBlock(language, content string, room int) (block, rest string) {
	content = text.Visible(strings.TrimRight(content, "\n")) + "\n"
	fence := markdown.FenceFor(content)
	room -= len(fence + language + "\n" + fence + "\n")
	if room < 0 {
		return "", content
	}
	end := strings.LastIndexByte(content[:min(room, len(content))], '\n') + 1
	return fence + language + "\n" + content[:end] + fence + "\n", content[end:]
}

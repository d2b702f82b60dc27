package app

import (
	"cmp"
	"fmt"
	"strings"

	"ctxjournal/internal/git"
	"ctxjournal/internal/text"
	"ctxjournal/journal"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
	"ctxjournal/journal/recall"
)

// weakLabel starts the text of a weak match, where a reader sees it first.
const weakLabel = "[weak match] "

// Lines is the result as people and agents read it.
func (r *RecallResult) Lines() (lines []string) {
	for _, hit := range r.Entries {
		lines = append(lines, hit.Description)
	}
	for _, c := range r.Commits {
		label := ""
		if c.Weak {
			label = weakLabel
		}
		lines = append(lines, fmt.Sprintf("commit %s %s %s%s", git.Short(c.Commit), c.Date, label, c.Text))
	}
	return lines
}

// Verdict says that a search found nothing, or nothing clear, and what to try next. It is "" if the search succeeded.
// historyOption is how the caller's user asks for commit messages.
func (r *RecallResult) Verdict(o RecallOptions, historyOption string) string {
	subject := text.Clip(text.Clean(strings.Join(o.Terms, " ")), page.Excerpt)
	verdict := "nothing is remembered about " + subject
	switch {
	case r.hasClearMatch():
		return ""
	case subject == "":
		return "nothing is remembered yet; leave a lesson with a `Memory:` trailer in a commit, or with `ctxjournal remember`"
	case r.Total > 0:
		verdict = "nothing clearly matches " + subject
	case o.History:
		verdict = "no entry and no commit message is about " + subject
	}
	if o.History {
		return verdict
	}
	return verdict + "; " + historyOption + " searches commit messages too"
}

// describeHit is one line: the id, the date, the text, and where the rest of it is or what became of it.
func describeHit(h recall.Hit, doubts ...Doubt) string {
	var details []string
	if scope := h.Scope(); scope != "" {
		details = append(details, "in "+scope)
	}
	if h.Pinned {
		details = append(details, "pinned")
	}
	if h.Waiting && h.Holds() {
		details = append(details, "not in the journal's files yet")
	}
	if h.Until != "" {
		details = append(details, "until "+h.Until)
	}
	if h.Kind == eventlog.Decision && h.Record == "" && h.Subject != "" { // it has no record to say what it is about
		details = append(details, "commit: "+h.Subject)
	}
	if h.State == eventlog.Retired {
		details = append(details, describeRetirement(h))
	}
	if len(doubts) > 0 {
		details = append(details, "in doubt: "+doubts[0].Message)
	}
	if h.Line > 0 {
		details = append(details, fmt.Sprintf("%s:%d", h.File, h.Line))
	} else if h.File != "" {
		details = append(details, h.File)
	}
	if h.Link != "" {
		details = append(details, h.Link)
	}
	if h.Trace != "" {
		details = append(details, "found in: "+h.Trace)
	}
	line := fmt.Sprintf("%s %s ", cmp.Or(h.ID, "-"), cmp.Or(h.Day, "undated"))
	if h.Weak {
		line += weakLabel
	}
	if h.Kind == eventlog.Decision {
		line += "Decided: "
	}
	line += strings.TrimPrefix(strings.TrimPrefix(h.Excerpt, h.Day+": "), h.Day+" ")
	if len(details) > 0 {
		line += " (" + strings.Join(details, "; ") + ")"
	}
	return text.Clean(line)
}

// describeOrigin is a line for the commit that stated an entry, and one for that commit's files. The commit is nil if this clone lacks it.
func describeOrigin(j *journal.Journal, e *eventlog.Entry, c *git.Commit) (lines string) {
	const maxFiles = 20
	paths := e.Paths()
	if c != nil {
		lines = "\n  commit: " + git.Short(c.ID) + " " + e.Subject
		if changed := recall.FilesOf(j, c); len(changed) > 0 {
			paths = changed
		}
	} else if e.Subject != "" {
		lines = "\n  commit: " + e.Subject + " (not in this branch's history)"
	}
	paths = text.Shortened(paths, maxFiles)
	if len(paths) > 0 {
		lines += "\n  files: " + text.Clean(strings.Join(paths, ", "))
	}
	return text.Visible(lines)
}

func describeRetirement(h recall.Hit) string {
	switch {
	case h.Kind == eventlog.CommitSubject:
		return "a commit's subject in the log"
	case h.Cause == eventlog.Unmatched:
		return "a Memory-Replaces that retired nothing"
	case h.Cause == eventlog.Deleted:
		return "deleted or reworded by hand"
	case h.Successor != nil && h.Cause == eventlog.Replaced:
		return "retired: replaced by " + h.Successor.ID + ` "` + text.Clip(h.Successor.Text, page.Excerpt) + `"`
	case h.Cause == eventlog.Relanded && h.RetiredIn != "":
		return "retired: the change came back in commit: " + h.RetiredIn
	case h.Cause == eventlog.Relanded:
		return "retired: the change came back"
	case h.Cause == eventlog.Expired:
		return "retired: its last day has passed"
	case h.RetiredIn != "":
		return "retired: " + string(h.Cause) + " in commit: " + h.RetiredIn
	}
	return "retired: " + string(h.Cause)
}

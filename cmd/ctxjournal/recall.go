package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"ctxjournal/internal/text"
	"ctxjournal/journal"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
)

const recallLimit = 10

func recallCommand() command {
	return command{
		name:    "recall",
		usage:   "[PATH | WORDS | ID]...",
		summary: "Show what the project remembers about a file or topic, pruned entries too",
		example: "ctxjournal recall src/auth clock skew",
		setup: func(a *app, flags *pflag.FlagSet) func([]string) error {
			var s journal.Search
			flags.BoolVar(&s.Retired, "retired", false, "include entries that were replaced or reverted, and all other text that the log holds")
			flags.IntVarP(&s.Limit, "limit", "n", recallLimit, "show at most `N` entries; 0 shows all")
			hook := &choice{allowed: []string{"claude"}}
			flags.Var(hook, "hook", "answer an agent's tool hook on standard input")
			format := formatFlag(flags)
			return func(args []string) error {
				collectLess()
				if s.Limit < 0 {
					return fmt.Errorf("--limit %d: use a whole number, or 0 for all", s.Limit)
				}
				if hook.value != "" {
					a.answerClaude()
					return nil
				}
				return a.recall(s, args, *format)
			}
		},
	}
}

func (a *app) recall(s journal.Search, args []string, format string) error {
	w, err := a.open()
	if err != nil {
		return err
	}
	j, err := w.journal()
	if err != nil {
		return err
	}
	j.UseHistory(w.repo)
	hits, total, err := j.RecallAny(s, a.readings(w, args))
	if err != nil {
		return err
	}
	if format == "json" {
		return printJSON(a.stdout, hitsJSON(j, hits))
	}
	for _, h := range hits {
		fmt.Fprintln(a.stdout, describeHit(h))
	}
	switch {
	case total > len(hits):
		a.say("%d more; add words, or show all with --limit 0", total-len(hits))
	case total == 0 && len(args) == 0:
		a.say("nothing is remembered yet; a commit with a `Memory:` trailer starts the journal")
	case total == 0:
		a.say("nothing is remembered about %s", strings.Join(args, " "))
	}
	return nil
}

// readings gives each argument as words, and as a path too where it is one or looks like one.
func (a *app) readings(w workspace, args []string) []journal.Term {
	terms := make([]journal.Term, len(args))
	for i, arg := range args {
		terms[i].Words = arg
		_, absent := os.Lstat(a.absolute(arg))
		name, err := a.inTree(w, arg)
		if _, fromTop := os.Lstat(filepath.Join(w.repo.Root, arg)); absent != nil && fromTop == nil && filepath.IsLocal(arg) {
			name, absent = filepath.ToSlash(filepath.Clean(arg)), nil // as the summary writes it
		}
		if err == nil && arg != "" && (absent == nil || strings.ContainsAny(arg, "/.") && !strings.Contains(arg, " ")) {
			terms[i].Path, terms[i].Certain = name, absent == nil && strings.ContainsAny(arg, `/\.`)
		}
	}
	return terms
}

// describeHit is one line: the id, the date, the text, and where the rest of it is or what became of it.
func describeHit(h journal.Hit) string {
	var details []string
	if h.Pinned {
		details = append(details, "pinned")
	}
	switch {
	case h.State != eventlog.Retired:
	case h.Kind == eventlog.CommitSubject:
		details = append(details, "a commit's subject in the log")
	case h.Cause == eventlog.Unmatched:
		details = append(details, "a Memory-Replaces that retired nothing")
	case h.Cause == eventlog.Deleted:
		details = append(details, "deleted or reworded by hand")
	case h.Successor != nil && h.Cause == eventlog.Replaced:
		details = append(details, "retired: replaced by "+h.Successor.ID+` "`+text.Clip(h.Successor.Text, page.Excerpt)+`"`)
	case h.RetiredIn != "":
		details = append(details, "retired: "+string(h.Cause)+" in commit: "+h.RetiredIn)
	default:
		details = append(details, "retired: "+string(h.Cause))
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
	if h.Kind == eventlog.Decision {
		line += "Decided: "
	}
	if line += strings.TrimPrefix(strings.TrimPrefix(h.Excerpt, h.Day+": "), h.Day+" "); len(details) > 0 {
		line += " (" + strings.Join(details, "; ") + ")"
	}
	return text.Clean(line)
}

type hitJSON struct {
	entryJSON
	Pinned     bool           `json:"pinned,omitempty"`
	File       string         `json:"file,omitempty"`
	Line       int            `json:"line,omitempty"`
	Cause      eventlog.Cause `json:"cause,omitempty"`
	ReplacedBy string         `json:"replacedBy,omitempty"`
	RetiredIn  string         `json:"retiredIn,omitempty"`
}

type recallJSON struct {
	Entries []hitJSON `json:"entries"`
}

func hitsJSON(j *journal.Journal, hits []journal.Hit) recallJSON {
	report, commits := recallJSON{Entries: make([]hitJSON, len(hits))}, j.Commits(hits)
	for i, h := range hits {
		entry := hitJSON{newEntryJSON(h.Entry), h.Pinned, h.File, h.Line, h.Cause, "", h.RetiredIn}
		if h.Cause == eventlog.Replaced {
			entry.ReplacedBy = h.By
		}
		if c := commits[h.Entry]; c != nil {
			entry.Commit, entry.Reverts = c.ID, append(entry.Reverts, j.Undone(h.Entry, c)...)
		}
		report.Entries[i] = entry
	}
	return report
}

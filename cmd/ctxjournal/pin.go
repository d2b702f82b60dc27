package main

import (
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"ctxjournal/internal/text"
	"ctxjournal/journal"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
)

// entryChange is what pin or forget does to one entry. It returns a line that says so.
type entryChange func(j *journal.Journal, id, today string) (string, error)

func pinCommand() command {
	return entryCommand("pin", "Keep an entry on the front page for good", (*journal.Journal).Finish,
		func(j *journal.Journal, id, today string) (string, error) {
			was, err := j.Pin(id, today)
			if was.Pinned {
				return was.ID + " is pinned already", err
			}
			return "pinned " + was.ID + " " + text.Clip(was.Text, page.Excerpt), err
		})
}

func forgetCommand() command {
	finish := func(j *journal.Journal, _ string) (*journal.Result, error) { return j.FinishUnpruned() }
	return entryCommand("forget", "Take an entry's text out of the journal's files", finish,
		func(j *journal.Journal, id, today string) (string, error) {
			was, err := j.Forget(id, today) // its words may be a secret, so they are not printed
			if was.State == eventlog.Forgotten {
				return was.ID + " is forgotten already", err
			}
			return "forgot " + was.ID + "; commits that are already made still hold its text", err
		})
}

func entryCommand(name, summary string, finish func(*journal.Journal, string) (*journal.Result, error), change entryChange) command {
	run := func(a *app, ids []string, dryRun bool) error {
		w, err := a.openToWrite(dryRun)
		if err != nil {
			return err
		}
		j, err := w.journal()
		if err != nil {
			return err
		}
		j.UseHistory(w.repo)
		today, lines := eventlog.Day(a.now()), make([]string, len(ids))
		for i, id := range ids {
			if lines[i], err = change(j, id, today); err != nil {
				return err
			}
		}
		result, err := finish(j, today)
		if err == nil {
			err = a.write(w.tree, result.Edits, dryRun)
		}
		if err != nil {
			return err
		}
		if lines = slices.Concat(lines, result.Pruning.Report(w.config), result.Notes); dryRun {
			lines = append(lines, "this was a dry run; nothing was written")
		}
		for _, line := range lines {
			a.tell(dryRun, line)
		}
		if result.Over {
			return errFindings
		}
		return nil
	}
	return command{
		name: name, usage: "ID...", summary: summary, example: "ctxjournal " + name + " 7f3a9c21",
		setup: func(a *app, flags *pflag.FlagSet) func([]string) error {
			dryRun := dryRunFlag(flags)
			return func(ids []string) error {
				if len(ids) == 0 {
					return fmt.Errorf("give the id of the entry to %s; `ctxjournal recall WORDS` shows the ids", name)
				}
				return run(a, ids, *dryRun)
			}
		},
	}
}

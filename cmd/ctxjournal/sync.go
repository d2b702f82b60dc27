package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"ctxjournal/hooks"
	"ctxjournal/internal/git"
	"ctxjournal/internal/trailer"
	"ctxjournal/journal"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/statement"
)

func syncCommand() command {
	return command{
		name:    "sync",
		usage:   "[--since REV_OR_DATE | --all] [--dry-run]",
		summary: "Capture what history holds and the journal lacks",
		example: "ctxjournal sync --since 2026-01-01 --dry-run",
		setup: func(a *app, flags *pflag.FlagSet) func([]string) error {
			var r statement.Range
			flags.StringVar(&r.Since, "since", "", "read the commits after `REV_OR_DATE`, not those since the journal began")
			flags.BoolVar(&r.All, "all", false, "read all of history")
			dryRun, format := dryRunFlag(flags), formatFlag(flags)
			return func(args []string) error {
				if r.All && r.Since != "" {
					return errors.New("give --since or --all, not both")
				}
				if err := atMost(0, args); err != nil {
					return err
				}
				return a.sync(r, *dryRun, *format)
			}
		},
	}
}

func (a *app) sync(r statement.Range, dryRun bool, format string) error {
	collectLess()
	w, err := a.openToWrite(dryRun)
	if err != nil {
		return err
	}
	j, err := w.journal()
	if err != nil {
		return err
	}
	if !j.Exists && r == (statement.Range{}) {
		return fmt.Errorf("there is no %s yet; run `ctxjournal init`, or `ctxjournal sync --all` to read all of history", w.config.Log)
	}
	commits, err := a.readRange(w, r)
	if err != nil {
		return err
	}
	history, err := statement.Read(w.repo, w.config, commits)
	if err != nil {
		return err
	}
	if history.User, err = w.repo.User(); err != nil {
		return err
	}
	j.Merged()
	if _, err := hooks.SettleDeferred(j, w.repo, w.config); err != nil {
		return err
	}
	if err := j.Capture(history); err != nil {
		return err
	}
	result, err := j.Finish(eventlog.Day(a.now()))
	if err != nil {
		return err
	}
	if !dryRun || format != "json" {
		if err := a.write(w.tree, result.Edits, dryRun); err != nil {
			return err
		}
	}
	if format == "json" {
		err = printJSON(a.stdout, rowsJSON(j.Rows(history)))
	}
	a.reportSync(w, result, dryRun, format == "text" && !dryRun)
	if err == nil && result.Over {
		return errFindings
	}
	return err
}

// reportSync prints what was done, on stdout unless a diff or JSON is there. Warnings and advice go to stderr.
func (a *app) reportSync(w workspace, result *journal.Result, dryRun, onStdout bool) {
	done := *result
	done.Unmatched, done.Notes = nil, nil
	lines, asides := done.Report(w.config, ""), slices.Concat(result.Unmatched, result.Notes)
	switch {
	case len(result.Edits) == 0:
		lines = append([]string{"the journal is up to date"}, lines...)
	case dryRun:
		asides = append(asides, "this was a dry run; nothing was written")
	case onStdout:
		asides = append(asides, "the changes are in the work tree; commit them when you are ready")
	}
	for _, line := range lines {
		a.tell(!onStdout, line)
	}
	for _, line := range asides {
		a.say("%s", line)
	}
}

// readRange lists the commits, and shows progress once that has taken a while.
func (a *app) readRange(w workspace, r statement.Range) ([]*git.Commit, error) {
	const (
		batch    = 16
		step     = 10_000
		interval = 500 * time.Millisecond
	)
	selection, err := statement.Select(w.repo, w.config, "HEAD", r)
	if err != nil || selection.Args == nil {
		return nil, err
	}
	if selection.Cut {
		a.say("this shallow clone hides some of the commits to read; `git fetch --unshallow` brings them")
	}
	var commits, likely []*git.Commit
	shown := a.now()
	err = w.repo.EachCommit(func(c *git.Commit) bool {
		// Entries since adoption are mostly logged already, and need no diff.
		if r != (statement.Range{}) && (strings.HasPrefix(c.Message, `Revert "`) || trailer.Mentions(c.Message, w.config.Trailers)) {
			likely = append(likely, c)
		}
		if len(likely) == batch { // git compares these while it lists the rest
			w.repo.ReadAhead(likely)
			likely = nil
		}
		if commits = append(commits, c); len(commits)%step == 0 && a.now().Sub(shown) > interval {
			a.say("read %d commits…", len(commits))
			shown = a.now()
		}
		return true
	}, selection.Args...)
	w.repo.ReadAhead(likely)
	return git.ParentsLast(commits), err
}

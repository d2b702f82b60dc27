package main

import (
	"errors"
	"io"
	"os"
	"slices"

	"github.com/spf13/pflag"

	"ctxjournal/internal/check"
	"ctxjournal/internal/report"
	"ctxjournal/internal/text"
	"ctxjournal/journal"
	"ctxjournal/journal/eventlog"
)

func checkCommand() command {
	return command{
		name:    "check",
		usage:   "[--fix] [--staged] [--base REV] [--deep] [--strict]",
		summary: "Find, and repair, stale routes in context files",
		example: "ctxjournal check --base origin/main",
		setup:   setupCheck,
	}
}

// namedFiles is how many of the files that are passed over for one reason a terminal is shown.
const namedFiles = 20

// checkRun is one call of check.
type checkRun struct {
	*app
	options     check.Options
	fix, strict bool
	dryRun      *bool
	format      *string
}

func setupCheck(a *app, flags *pflag.FlagSet) func([]string) error {
	c := &checkRun{app: a}
	flags.BoolVar(&c.fix, "fix", false, "rewrite each path whose new place git recorded")
	flags.BoolVar(&c.options.Staged, "staged", false, "check the index, for what the next commit breaks")
	flags.StringVar(&c.options.Base, "base", "", "report only what broke since `REV`")
	flags.BoolVar(&c.options.Deep, "deep", false, "also check the Markdown files that routes lead to")
	flags.BoolVar(&c.strict, "strict", false, "exit 1 for warnings too")
	c.dryRun, c.format = dryRunFlag(flags), formatFlag(flags, "sarif", "github")
	return func(args []string) error {
		if err := atMost(0, args); err != nil {
			return err
		}
		if flags.Changed("base") && c.options.Base == "" {
			return errors.New("--base is empty; name a revision, such as origin/main")
		}
		if *c.dryRun && (!c.fix || *c.format != "text") {
			return errors.New("--dry-run prints the diff of --fix; use it with --fix, and without --format")
		}
		return c.run()
	}
}

func (c *checkRun) run() error {
	collectLess()
	w, err := c.openToWrite(!c.fix || *c.dryRun)
	if err != nil {
		return err
	}
	c.options.Config = w.config
	if c.options.Staged && c.options.Base == "" {
		c.options.Base = "HEAD"
	}
	c.options.Staged = c.options.Staged && !c.fix // a fix is made in the work tree
	result, err := check.Run(w.repo, c.options)
	if err == nil && c.fix && len(result.Edits) > 0 {
		result, err = c.repair(w, result)
	}
	if err != nil {
		return err
	}
	for _, note := range result.Notes {
		c.say("%s", note)
	}
	for _, passed := range result.PassedOver {
		c.say("%s", passed.Describe(namedFiles))
	}
	if err := c.print(result); err != nil {
		return err
	}
	if totals := report.Count(result.Findings); totals.Errors > 0 || c.strict && totals.Warnings > 0 {
		return errFindings
	}
	return nil
}

// repair makes the fixes, and returns what is left.
func (c *checkRun) repair(w workspace, found check.Result) (check.Result, error) {
	edits, err := journal.WithRewordings(w.tree, w.config, found.Edits, eventlog.Day(c.now()))
	if err != nil {
		return found, err
	}
	if err := c.write(w.tree, edits, *c.dryRun); err != nil || *c.dryRun {
		return found, err
	}
	for _, f := range slices.DeleteFunc(found.Findings, func(f report.Finding) bool { return f.Replacement == "" }) {
		c.say("fixed %s:%d: %s → %s", f.File, f.Line, f.Target, f.Replacement)
	}
	return check.Run(w.repo, c.options)
}

func (c *checkRun) print(result check.Result) error {
	switch *c.format {
	case "json":
		notes := slices.Clone(result.Notes)
		for _, passed := range result.PassedOver {
			notes = append(notes, passed.Describe(len(passed.Files)))
		}
		return report.WriteJSON(c.stdout, result.Findings, notes)
	case "sarif":
		return report.WriteSARIF(c.stdout, result.Findings)
	case "github":
		return report.WriteAnnotations(c.stdout, result.Findings)
	}
	out := c.stdout
	if *c.dryRun { // stdout is the diff
		out = c.stderr
	}
	err := report.WriteText(out, result.Findings, c.inColour(out))
	checked := text.Count(len(result.Files), "context file", "context files")
	if len(result.Findings) == 0 {
		c.say("no problems in %s", checked)
	} else {
		c.say("%s in %s", report.Count(result.Findings), checked)
	}
	return err
}

// inColour reports whether a stream is a terminal that wants colour.
func (a *app) inColour(stream io.Writer) bool {
	file, isFile := stream.(*os.File)
	if !isFile || a.getenv("NO_COLOR") != "" || a.getenv("TERM") == "dumb" {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

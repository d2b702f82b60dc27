package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/pflag"

	"ctxjournal/internal/app"
	"ctxjournal/internal/check"
	"ctxjournal/internal/report"
	"ctxjournal/internal/text"
)

func checkCommand() command {
	return command{
		name:    "check",
		usage:   "[--fix] [--staged] [--base REV] [--deep] [--strict] [--explain [FILE[:LINE]]]",
		summary: "Find, and repair, stale routes in context files",
		example: "ctxjournal check --base origin/main",
		maxArgs: 1,
		setup: func(c *cli, flags *pflag.FlagSet) runner {
			var o app.CheckOptions
			flags.BoolVar(&o.Fix, "fix", false, "rewrite each path whose new place git recorded")
			flags.BoolVar(&o.Staged, "staged", false, "check the index, for what the next commit breaks")
			flags.StringVar(&o.Base, "base", "", "report only what broke since `REV`")
			flags.BoolVar(&o.Deep, "deep", false, "also check the Markdown files that routes lead to")
			strict := flags.Bool("strict", false, "exit 1 for warnings too")
			explain := flags.String("explain", "", "say why each mention that does not resolve was passed over or lowered, in every file or in one `FILE[:LINE]`")
			flags.Lookup("explain").NoOptDefVal = everyFile
			c.dryRunFlag(flags)
			c.formatFlag(flags, "sarif", "github")
			return func(args []string) error {
				if *explain == everyFile {
					*explain, args = cmp.Or(args...), nil
				}
				if len(args) > 0 {
					return fmt.Errorf("unexpected argument %q; check reads every context file, and takes one only after --explain", args[0])
				}
				if flags.Changed("explain") {
					return c.explain(flags, app.ExplainOptions{Place: *explain, Deep: o.Deep})
				}
				if flags.Changed("base") && o.Base == "" {
					return errors.New("--base is empty; name a revision, such as origin/main")
				}
				if c.dryRun && (!o.Fix || c.format.value != "text") {
					return errors.New("--dry-run prints the diff of --fix; use it with --fix, and without --format")
				}
				o.DryRun = c.dryRun
				return c.check(o, *strict)
			}
		},
	}
}

// everyFile is the value of --explain when no = sign follows it.
const everyFile = "*"

// namedFiles is how many of the files that are passed over for one reason a terminal is shown.
const namedFiles = 20

// fixesShown is how many repairs are listed before the rest are counted. `git diff` shows them all.
const fixesShown = 20

func (c *cli) check(o app.CheckOptions, strict bool) error {
	result, err := run(c, (*app.Workspace).Check, o)
	if result != nil { // files have changed, even if checking them again failed
		var fixes []string
		for _, f := range result.Fixed {
			fixes = append(fixes, fmt.Sprintf("fixed %s:%d: %s → %s", f.File, f.Line, f.Target, f.Replacement))
		}
		c.sayEach(text.Shortened(fixes, fixesShown)...)
	}
	if err != nil {
		return err
	}
	if err := c.printDiff(result.Edits); err != nil {
		return err
	}
	c.sayEach(result.Notes...)
	for _, passed := range result.PassedOver {
		c.sayEach(passed.Describe(namedFiles))
	}
	if err := c.printFindings(result); err != nil {
		return err
	}
	totals := report.Count(result.Findings)
	return findingsIf(totals.Errors > 0 || strict && totals.Warnings > 0)
}

func (c *cli) printFindings(result *app.CheckResult) error {
	switch c.format.value {
	case "json":
		return report.WriteJSON(c.stdout, result.Findings, result.AllNotes())
	case "sarif":
		return report.WriteSARIF(c.stdout, check.Rules(), result.Findings)
	case "github":
		return report.WriteAnnotations(c.stdout, result.Findings)
	}
	out := c.stdout
	if c.dryRun { // stdout is the diff
		out = c.stderr
	}
	err := report.WriteText(out, result.Findings, c.inColour(out))
	c.say("%s", result.Verdict())
	return err
}

func (c *cli) explain(flags *pflag.FlagSet, o app.ExplainOptions) error {
	for _, other := range []string{"fix", "staged", "base", "strict", "dry-run"} {
		if flags.Changed(other) {
			return fmt.Errorf("--explain only explains a check of the whole work tree; use it without --%s", other)
		}
	}
	if c.format.value != "text" && !c.isJSON() {
		return errors.New("--explain prints text or JSON; use --format json, or no --format")
	}
	result, err := run(c, (*app.Workspace).Explain, o)
	if err != nil {
		return err
	}
	c.sayEach(result.Notes...)
	if c.isJSON() {
		return report.WriteExplanationsJSON(c.stdout, result.Explanations, result.Notes)
	}
	err = report.WriteExplanations(c.stdout, result.Explanations)
	c.say("%s", result.Verdict())
	return err
}

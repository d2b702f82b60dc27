package main

import (
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"ctxjournal/hooks/install"
	"ctxjournal/internal/files"
	"ctxjournal/internal/text"
)

// initPart declares the flags of one part of init, and returns what drafts its files.
type initPart func(a *app, flags *pflag.FlagSet) drafter

// drafter adds to the files that init writes and stages, and returns lines for the user. It may run
// twice, the second time on the staged version of the files, so it must change nothing but the draft.
type drafter func(r initRun, draft *files.Draft) (notes []string, err error)

// initRun is what the parts may know.
type initRun struct {
	workspace
	adopted    bool // the repository has committed a journal
	freshClone bool // it has, and init has not run in this clone: draft only what a flag asks for
}

func initParts() []initPart {
	return []initPart{
		journalPart,
		wiringPart,
		githubPart,
		claudeHookPart,
		teamAdvicePart,
	}
}

func initCommand() command {
	return command{
		name:    "init",
		usage:   "[FLAGS]",
		summary: "Set a repository or a fresh clone up",
		example: "ctxjournal init --dry-run",
		setup: func(a *app, flags *pflag.FlagSet) func([]string) error {
			dryRun := dryRunFlag(flags)
			method := &choice{allowed: []string{string(install.Auto), string(install.Files), string(install.Config)}}
			flags.Var(method, "hooks", "install the hooks as script files, or in git's configuration (git 2.54 or later)")
			var drafters []drafter
			for _, part := range initParts() {
				drafters = append(drafters, part(a, flags))
			}
			return func(args []string) error {
				if err := atMost(0, args); err != nil {
					return err
				}
				return a.initialize(drafters, install.Method(method.value), *dryRun)
			}
		},
	}
}

func (a *app) initialize(drafters []drafter, method install.Method, dryRun bool) error {
	r, plan, err := a.planInit(method, dryRun)
	if err != nil {
		return err
	}
	draftAll := func(draft *files.Draft) (notes []string, err error) {
		for _, draftPart := range drafters {
			more, err := draftPart(r, draft)
			if err != nil {
				return nil, err
			}
			notes = append(notes, more...)
		}
		return notes, plan.Share(draft)
	}
	changes, notes, err := planChanges(r.workspace, draftAll)
	if err != nil {
		return err
	}
	if dryRun {
		if err := files.WriteDiff(a.stdout, editsOf(changes)); err != nil {
			return err
		}
	}
	steps := slices.Concat(writingSteps(r.workspace, changes), plan.Steps(), stagingSteps(r.repo, changes, plan.IsScript))
	if err := a.perform(steps, dryRun); err != nil {
		return err
	}
	for _, note := range append(notes, plan.Notes()...) {
		a.tell(dryRun, note)
	}
	if dryRun {
		return nil
	}
	return a.concludeInit(r, len(steps) > 0, len(notes) > 0)
}

func (a *app) planInit(method install.Method, dryRun bool) (r initRun, plan install.Plan, err error) {
	if r.workspace, err = a.openToWrite(dryRun); err != nil {
		return r, plan, err
	}
	clone, err := install.Survey(r.repo, r.config)
	if err != nil {
		return r, plan, err
	}
	program, err := a.program()
	if err != nil {
		return r, plan, err
	}
	if r.adopted, err = r.repo.Has("HEAD:" + r.config.Log); err != nil {
		return r, plan, err
	}
	r.freshClone = r.adopted && !clone.Installed()
	plan, err = clone.Plan(program, method)
	return r, plan, err
}

const nextSteps = `
Next:
  git commit -m "Add a project memory"    commit the staged files
  git commit --trailer "Memory: LESSON"   leave a lesson with any commit
  ctxjournal check                        find stale paths in the context files
  ctxjournal sync --all                   capture older trailers and reverts`

// concludeInit checks the result as status would, and says what comes next.
func (a *app) concludeInit(r initRun, changed, warned bool) error {
	clone, err := install.Survey(r.repo, r.config)
	if err != nil {
		return err
	}
	parts, err := clone.Inspect()
	if err != nil {
		return err
	}
	problems := install.Problems(parts)
	for _, p := range problems {
		a.say("%s will not run: %s\n  fix: %s", p.Name, p.Problem, p.Remedy)
	}
	switch {
	case len(problems) > 0:
		return errFindings
	case !changed && warned:
		a.tell(false, "Nothing changed.")
	case !changed:
		a.tell(false, "Already set up; nothing changed.")
	case !r.adopted:
		a.tell(false, nextSteps)
	}
	return nil
}

// perform makes all of the steps or none, and says so. On a dry run it only says what it would do.
func (a *app) perform(steps []install.Step, dryRun bool) error {
	if !dryRun {
		if err := install.Perform(steps); err != nil {
			return err
		}
	}
	var said []string
	for _, step := range steps {
		if step.Summary == "" || slices.Contains(said, step.Summary) {
			continue
		}
		said = append(said, step.Summary)
		if dryRun {
			a.say("would %s", step.Summary)
		} else {
			a.tell(false, "  "+step.Summary)
		}
	}
	return nil
}

// tell prints a line of a command's account of itself, on stderr when stdout holds a diff.
func (a *app) tell(dryRun bool, line string) {
	if dryRun {
		a.say("%s", line)
	} else {
		fmt.Fprintln(a.stdout, text.Visible(line))
	}
}

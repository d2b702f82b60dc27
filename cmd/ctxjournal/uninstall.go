package main

import (
	"slices"

	"github.com/spf13/pflag"

	"ctxjournal/hooks/install"
	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
)

func uninstallCommand() command {
	return command{
		name:    "uninstall",
		usage:   "[FLAGS]",
		summary: "Take the hooks and the merge driver out of this clone, keeping the journal",
		example: "ctxjournal uninstall",
		setup: func(a *app, flags *pflag.FlagSet) func([]string) error {
			dryRun := dryRunFlag(flags)
			shared := flags.Bool("shared", false, "also take init's lines out of hook files that other clones use: committed or global ones")
			return func(args []string) error {
				if err := atMost(0, args); err != nil {
					return err
				}
				return a.uninstall(*shared, *dryRun)
			}
		},
	}
}

func (a *app) uninstall(shared, dryRun bool) error {
	w, err := a.openToWrite(dryRun)
	if w.repo == nil || err != nil && !isBadSettings(w) {
		return err
	}
	clone, err := install.Survey(w.repo, w.config)
	if err != nil {
		return err
	}
	draft := files.NewDraft(w.tree)
	if err := clone.SharedRemoval(draft); err != nil {
		return err
	}
	steps, sharedSteps := clone.Removal(), clone.OutsideRemoval()
	for _, edit := range draft.Edits() {
		sharedSteps = append(sharedSteps, editStep(w, "remove the hook from "+edit.Path, edit))
	}
	if shared {
		steps = slices.Concat(steps, sharedSteps)
	}
	if shared && dryRun {
		if err := files.WriteDiff(a.stdout, draft.Edits()); err != nil {
			return err
		}
	}
	if err := a.perform(steps, dryRun); err != nil {
		return err
	}
	if len(steps) == 0 {
		a.tell(dryRun, "Nothing is installed in this clone.")
	} else {
		a.tell(dryRun, "The journal's files stay; `ctxjournal init` installs the hooks again.")
	}
	if !shared && len(sharedSteps) > 0 {
		a.tell(dryRun, "Hook files that other clones use keep their line, which now does nothing here; --shared takes it out too.")
	}
	return nil
}

// isBadSettings reports whether the settings are what failed to open. They must not keep anyone from leaving.
func isBadSettings(w workspace) bool {
	_, err := config.Load(w.tree)
	return err != nil
}

package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/spf13/pflag"

	"ctxjournal/internal/app"
)

const mergeDriverUsage = "page|package|log|archive BASE OURS THEIRS [MARKER_SIZE [PATH]]"

func mergeDriverCommand() command {
	return command{
		name:    "merge-driver",
		usage:   mergeDriverUsage,
		summary: "Merge two versions of the memory file, the log or the archive into OURS, for git",
		example: "ctxjournal merge-driver page %O %A %B %L",
		hidden:  true,
		maxArgs: anyNumber,
		setup:   func(c *cli, _ *pflag.FlagSet) runner { return c.mergeDriver },
	}
}

// mergeDriver ends with status 1 on a conflict.
func (c *cli) mergeDriver(args []string) error {
	if len(args) < 4 || len(args) > 6 || !slices.Contains([]string{"page", app.PackageKind, "log", "archive"}, args[0]) {
		return errors.New("usage: ctxjournal merge-driver " + mergeDriverUsage)
	}
	o := app.MergeOptions{Kind: args[0], Base: args[1], Ours: args[2], Theirs: args[3]}
	if len(args) == 6 {
		o.Path = args[5]
	}
	if len(args) >= 5 {
		size, err := strconv.Atoi(args[4])
		if err != nil || size < 1 {
			return fmt.Errorf("the marker size %q is not a positive number", args[4])
		}
		o.MarkerSize = size
	}
	result, err := app.Merge(c.ctx, c.env, o)
	if err != nil {
		return err
	}
	if result.Note != "" {
		c.sayEach(result.Note)
	}
	return findingsIf(result.Conflict)
}

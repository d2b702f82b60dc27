package main

import (
	"errors"
	"os"

	"github.com/spf13/pflag"

	"ctxjournal/internal/files"
	"ctxjournal/journal"
)

func mergeDriverCommand() command {
	return command{
		name:    "merge-driver",
		usage:   "page|log BASE OURS THEIRS",
		summary: "Merge two versions of the memory file or the log into OURS, for git",
		example: "ctxjournal merge-driver page %O %A %B",
		hidden:  true,
		setup:   func(*app, *pflag.FlagSet) func([]string) error { return mergeDriver },
	}
}

func mergeDriver(args []string) error {
	if len(args) != 4 || args[0] != "page" && args[0] != "log" {
		return errors.New("usage: ctxjournal merge-driver page|log BASE OURS THEIRS")
	}
	var sides [3]string
	for i, file := range args[1:] {
		content, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		sides[i] = string(content)
	}
	merge := journal.MergePage
	if args[0] == "log" {
		merge = journal.MergeLog
	}
	return files.WriteFile(args[2], merge(sides[0], sides[1], sides[2]), 0o666)
}

package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/pflag"

	"ctxjournal/internal/files"
	"ctxjournal/journal"
)

func mergeDriverCommand() command {
	return command{
		name:    "merge-driver",
		usage:   "page|log|archive BASE OURS THEIRS",
		summary: "Merge two versions of the memory file, the log or the archive into OURS, for git",
		example: "ctxjournal merge-driver page %O %A %B",
		hidden:  true,
		setup:   func(*app, *pflag.FlagSet) func([]string) error { return mergeDriver },
	}
}

func mergeDriver(args []string) error {
	merges := map[string]func(base, ours, theirs string) string{"page": journal.MergePage, "log": journal.MergeLog, "archive": journal.MergeArchive}
	if len(args) != 4 || merges[args[0]] == nil {
		return errors.New("usage: ctxjournal merge-driver page|log|archive BASE OURS THEIRS")
	}
	limit := int64(files.MaxSize)
	if args[0] == "page" {
		limit = journal.MaxPageSize
	}
	var sides [3]string
	for i, file := range args[1:] {
		if info, err := os.Stat(file); err == nil && info.Size() > limit {
			return fmt.Errorf("%w, so git merges it line by line", files.TooLarge("the journal's "+args[0], limit))
		}
		content, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		sides[i] = string(content)
	}
	return files.WriteFile(args[2], merges[args[0]](sides[0], sides[1], sides[2]), 0o666)
}

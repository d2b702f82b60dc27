package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"

	"github.com/spf13/pflag"

	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/journal/merge"
	"ctxjournal/journal/page"
)

const (
	mergeDriverUsage  = "page|log|archive BASE OURS THEIRS [MARKER_SIZE]"
	defaultMarkerSize = 7
)

func mergeDriverCommand() command {
	return command{
		name:    "merge-driver",
		usage:   mergeDriverUsage,
		summary: "Merge two versions of the memory file, the log or the archive into OURS, for git",
		example: "ctxjournal merge-driver page %O %A %B %L",
		hidden:  true,
		setup:   func(a *app, _ *pflag.FlagSet) func([]string) error { return a.mergeDriver },
	}
}

// mergeDriver ends with status 1 if it leaves conflict markers. Without a marker size it leaves none: the command line
// that gives none runs a union merge after any failure, and git would commit the markers.
func (a *app) mergeDriver(args []string) error {
	kinds := []merge.FileKind{merge.PageFile, merge.LogFile, merge.ArchiveFile}
	if len(args) < 4 || len(args) > 5 || !slices.Contains(kinds, merge.FileKind(args[0])) {
		return errors.New("usage: ctxjournal merge-driver " + mergeDriverUsage)
	}
	kind, mayConflict := merge.FileKind(args[0]), len(args) == 5
	merger := git.FileMerger{Context: a.ctx, Dir: a.dir, Env: a.env, MarkerSize: defaultMarkerSize}
	if mayConflict {
		size, err := strconv.Atoi(args[4])
		if err != nil || size < 1 {
			return fmt.Errorf("the marker size %q is not a positive number", args[4])
		}
		merger.MarkerSize = size
	}
	sides, err := readSides(kind, args[1:4])
	if err != nil {
		return err
	}
	filter, err := a.openMergeFilter(kind)
	if err != nil {
		return err
	}
	if err := filter.smudge(sides); err != nil {
		a.say("%v", err)
		return errFindings // a conflict, since a merge of stored forms would be no file at all
	}
	merged, clean, err := kind.MergeOrConflict(sides[0], sides[1], sides[2], merger.Merge)
	if err != nil {
		return err
	}
	if !clean && !mayConflict {
		merged, clean = kind.Merge(sides[0], sides[1], sides[2]), true
		a.say("both sides changed the same lines of the journal's %s, and both changes were kept: check them. "+
			"Run `ctxjournal init` so that git stops on such a conflict", kind)
	}
	if merged, err = filter.clean(merged); err != nil {
		a.say("%v", err)
		return errFindings
	}
	if err := files.WriteFile(args[2], merged, 0o666); err != nil || clean {
		return err
	}
	return errFindings
}

// readSides reads the files of a merge, and refuses one that is too large for its kind.
func readSides(kind merge.FileKind, names []string) ([]string, error) {
	limit := int64(files.MaxSize)
	if kind == merge.PageFile {
		limit = page.MaxPageSize
	}
	var sides []string
	for _, name := range names {
		if info, err := os.Stat(name); err == nil && info.Size() > limit {
			return nil, fmt.Errorf("%w, so git merges it line by line", files.TooLarge("the journal's "+string(kind), limit))
		}
		content, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		sides = append(sides, string(content))
	}
	return sides, nil
}

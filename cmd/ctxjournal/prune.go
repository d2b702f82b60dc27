package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"github.com/spf13/pflag"

	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/journal"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
)

// pruneRun is one run of prune.
type pruneRun struct {
	*app
	workspace // its repo is nil outside a repository

	file          string
	limit         page.Size
	check, dryRun bool
	format        string
}

func pruneCommand() command {
	return command{
		name:    "prune",
		usage:   "[FILE] [--max-lines N] [--max-bytes N] [--check]",
		summary: "Bring a memory file under budget",
		example: "ctxjournal prune ~/.claude/projects/shop/memory/MEMORY.md --dry-run",
		setup: func(a *app, flags *pflag.FlagSet) func([]string) error {
			r := pruneRun{app: a}
			flags.IntVar(&r.limit.Lines, "max-lines", 0, "allow `N` lines, whatever the settings say")
			flags.IntVar(&r.limit.Bytes, "max-bytes", 0, "allow `N` bytes, whatever the settings say")
			flags.BoolVar(&r.check, "check", false, "change nothing, and exit 1 if the file is over budget")
			dryRun, format := dryRunFlag(flags), formatFlag(flags)
			return func(args []string) error {
				for name, value := range map[string]int{"max-lines": r.limit.Lines, "max-bytes": r.limit.Bytes} {
					if flags.Changed(name) && value < 1 {
						return fmt.Errorf("--%s %d: use a whole number above 0", name, value)
					}
				}
				if err := atMost(1, args); err != nil {
					return err
				}
				r.dryRun, r.format = *dryRun, *format
				return r.run(append(args, "")[0])
			}
		},
	}
}

func (r *pruneRun) run(name string) error {
	collectLess()
	j, err := r.read(name)
	if err != nil {
		return err
	}
	if r.check {
		return r.reportOverflow(j.Overflow())
	}
	result, err := j.Prune(eventlog.Day(r.now()))
	if err != nil {
		return err
	}
	if !r.dryRun || r.format != "json" {
		if err := r.write(r.tree, result.Edits, r.dryRun); err != nil {
			return err
		}
	}
	return r.reportPruning(result)
}

// read opens the repository's own memory file with its log, and any other file on its own.
func (r *pruneRun) read(name string) (j *journal.Journal, err error) {
	if err := r.locate(name); err != nil {
		return nil, err
	}
	r.config.MaxLines, r.config.MaxBytes = cmp.Or(r.limit.Lines, r.config.MaxLines), cmp.Or(r.limit.Bytes, r.config.MaxBytes)
	r.limit = page.Size{Lines: r.config.MaxLines, Bytes: r.config.MaxBytes}
	if _, err := r.tree.ReadUpTo(r.file, page.MaxPageSize); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no %s; name the file to prune", cmp.Or(name, r.file))
	} else if err != nil {
		return nil, err
	}
	switch {
	case r.is(r.config.Log), r.is(r.config.Archive()):
		return nil, fmt.Errorf("%s is where pruned text goes, and has no budget; prune %s", r.file, r.config.Memory)
	case r.is(r.config.Memory):
		j, err = r.journal()
	default:
		j, err = journal.OpenFile(r.tree, r.config, r.file)
	}
	if err == nil {
		j.UseHistory(r.repo)
	}
	return j, err
}

// is reports whether the file to prune is this one of the repository's journal.
func (r *pruneRun) is(journalFile string) bool {
	one, _ := r.tree.Resolve(r.file) // it has been read
	other, err := r.tree.Resolve(journalFile)
	return r.repo != nil && err == nil && one == other
}

// locate opens the repository that holds the file, or else its folder, and takes the lock.
func (r *pruneRun) locate(name string) (err error) {
	if name != "" {
		folder, err := filepath.EvalSymlinks(filepath.Dir(r.absolute(name)))
		if errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("there is no %s; name the file to prune", name)
		} else if err != nil {
			return err
		}
		r.dir, r.file = folder, filepath.Base(name)
	}
	readOnly := r.dryRun || r.check
	r.workspace, err = r.openToWrite(readOnly)
	switch {
	case err == nil && name == "":
		r.file = r.config.Memory
	case err == nil:
		r.file, err = r.inTree(r.workspace, r.file)
	case errors.Is(err, git.ErrNoRepository):
		return r.locateAlone(readOnly)
	}
	return err
}

func (r *pruneRun) locateAlone(readOnly bool) error {
	r.config = config.Default()
	location := r.absolute(cmp.Or(r.file, r.config.Memory))
	if target, err := filepath.EvalSymlinks(location); err == nil {
		location = target
	}
	r.tree, r.file = files.Tree(filepath.Dir(location)), filepath.Base(location)
	if readOnly {
		return nil
	}
	// The lock stays out of the folder, which an agent may read whole.
	unlock, err := files.Lock(r.ctx, filepath.Join(os.TempDir(), "ctxjournal-"+strconv.Itoa(os.Getuid())))
	if err == nil {
		r.closers = append(r.closers, unlock)
	}
	return err
}

// absolute reads a path on the command line as git does: from the folder that -C names.
func (a *app) absolute(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	dir, _ := filepath.Abs(a.dir) // without a working directory, the first use of the path fails
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		dir = resolved
	}
	return filepath.Join(dir, name)
}

// inTree turns a path on the command line, which need not exist, into one from the top of the work tree.
func (a *app) inTree(w workspace, name string) (string, error) {
	location := a.absolute(name)
	if folder, err := filepath.EvalSymlinks(filepath.Dir(location)); err == nil {
		location = filepath.Join(folder, filepath.Base(location))
	}
	relative, inside := w.onDisk().PathOf(location)
	if !inside {
		return "", fmt.Errorf("%s is outside the work tree", name)
	}
	return relative, nil
}

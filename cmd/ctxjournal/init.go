package main

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/spf13/pflag"

	"ctxjournal/hooks/install"
	"ctxjournal/internal/files"
)

func initCommand() command {
	return command{
		name: "init", summary: "Set a repository or a fresh clone up", example: "ctxjournal init",
		setup: func(a *app, _ *pflag.FlagSet) func([]string) error { return a.initialize },
	}
}

func (a *app) initialize(args []string) error {
	w, err := a.openToWrite(false)
	if err = errors.Join(err, atMost(0, args)); err != nil {
		return err
	}
	program, err := os.Executable()
	if err != nil {
		return err
	}
	draft := files.NewDraft(w.tree)
	for path, content := range map[string]string{
		w.config.Memory: "# Memory\n", w.config.Log: "# Memory log\n\n",
		".gitattributes": "/" + w.config.Memory + " merge=union\n/" + w.config.Log + " merge=union\n/" + w.config.Archive() + " merge=union\n",
	} {
		if _, exists, _ := files.ReadOrEmpty(draft, path); !exists {
			err = errors.Join(err, draft.Write(path, content))
		}
	}
	if err = errors.Join(err, w.tree.Apply(draft.Edits())); err != nil {
		return err
	}
	for _, edit := range draft.Edits() {
		err = errors.Join(err, w.repo.StageWhole(edit.Path))
	}
	for _, name := range install.Names() {
		err = errors.Join(err, files.WriteFile(filepath.Join(w.repo.CommonDir, "hooks", name), install.Shim(program, name), 0o777))
	}
	return errors.Join(err,
		w.repo.Configure("merge.ctxjournal-page.driver", install.Driver(program, "page")),
		w.repo.Configure("merge.ctxjournal-log.driver", install.Driver(program, "log")),
		files.WriteFile(filepath.Join(w.repo.CommonDir, "info", "attributes"), "/"+w.config.Memory+" merge=ctxjournal-page\n/"+w.config.Log+" merge=ctxjournal-log\n", 0o666))
}

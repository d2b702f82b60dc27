package install

import (
	"os"
	"path/filepath"
	"slices"

	"ctxjournal/internal/files"
)

// sharedScripts lists, by their real paths, the scripts in the work tree that the hooks run.
// In a clone where husky is yet to be installed, those are the ones that it will run.
func (c *Clone) sharedScripts() []string {
	var paths []string
	for _, name := range hookNames() {
		script := c.displayPath(c.scriptFile(name))
		if c.place != inWorkTree {
			if info, err := os.Stat(filepath.Join(c.repo.Root, huskyDir)); err != nil || !info.IsDir() {
				return nil
			}
			script = huskyDir + "/" + name
		}
		if path, err := c.tree.Resolve(script); err == nil {
			paths = append(paths, path)
		}
	}
	return paths
}

// draftScripts adds the line to scripts in the work tree. It never moves one, since teammates run
// them too: a script that cannot take the line is left for Inspect to report.
func (c *Clone) draftScripts(draft *files.Draft) error {
	for _, path := range c.sharedScripts() {
		script, found, err := files.ReadOrEmpty(draft, path)
		switch {
		case err != nil:
			return err
		case !found:
			script = shebang
		case loadsRunner(script) || !c.canTakeLine(filepath.Join(c.repo.Root, path), script):
			continue
		}
		if err := draft.Write(path, withLine(script, loadLine(runnerAnywhere))); err != nil {
			return err
		}
	}
	return nil
}

// canTakeLine reports whether a line added to a shared script would run. Husky gives each to sh, executable or not.
func (c *Clone) canTakeLine(location, script string) bool {
	gitRunsIt := c.place != inWorkTree || isExecutable(location)
	return c.underHusky() || isShell(script) && gitRunsIt
}

// makeSharedExecutable makes the scripts that init creates in the work tree executable.
func (c *Clone) makeSharedExecutable() []Step {
	var steps []Step
	for _, path := range c.sharedScripts() {
		if location := filepath.Join(c.repo.Root, path); !files.OnDisk(location) {
			steps = append(steps, Step{"", []string{location}, func() error {
				if !files.OnDisk(location) { // it is tracked, and the user deleted it
					return nil
				}
				return makeExecutable(location)
			}})
		}
	}
	return steps
}

// IsScript reports whether a path in the work tree is a hook that git must be able to execute.
func (p Plan) IsScript(path string) bool { return slices.Contains(p.clone.sharedScripts(), path) }

// draftLineRemoval takes init's lines out of a file, and removes a file that held nothing else.
func draftLineRemoval(draft *files.Draft, path string) error {
	content, _ := draft.Read(path) // init adds nothing to a file that it cannot read
	switch rest := withoutOwnLines(content); rest {
	case content:
		return nil
	case "", shebang:
		return draft.Remove(path)
	default:
		return draft.Write(path, rest)
	}
}

package install

import (
	"path/filepath"
	"slices"

	"ctxjournal/internal/files"
)

// sharedScripts lists the scripts that the hooks run from a folder in the work tree, by their real paths.
func (c *Clone) sharedScripts() []string {
	var paths []string
	for _, name := range names() {
		if path, err := c.tree.Resolve(c.shown(c.script(name))); err == nil && c.place == inWorkTree {
			paths = append(paths, path)
		}
	}
	return paths
}

// shareScripts adds the line to scripts in the work tree. It never moves one, since teammates run
// them too: a script that cannot take the line is left for Inspect to report.
func (c *Clone) shareScripts(draft *files.Draft) error {
	for _, path := range c.sharedScripts() {
		script, found, err := files.ReadOrEmpty(draft, path)
		switch {
		case err != nil:
			return err
		case !found && !c.underHusky():
			script = shebang
		case loadsRunner(script), found && !c.canJoin(filepath.Join(c.repo.Root, path), script):
			continue
		}
		if err := draft.Write(path, withLine(script, c.line())); err != nil {
			return err
		}
	}
	return nil
}

// canJoin reports whether a line added to a shared script would run. Husky gives every script to sh.
func (c *Clone) canJoin(location, script string) bool {
	return c.underHusky() || isShell(script) && isExecutable(location)
}

// enableShared makes a script that init creates in the work tree executable.
func (c *Clone) enableShared(location string) []Step {
	if c.underHusky() || exists(location) && (isExecutable(location) || !isOwn(peek(location))) {
		return nil
	}
	return []Step{{"", func() error {
		if !exists(location) { // it is tracked, and the user deleted it
			return nil
		}
		return makeExecutable(location)
	}}}
}

// IsScript reports whether a path in the work tree is a hook that git must be able to execute.
func (p Plan) IsScript(path string) bool {
	return !p.clone.underHusky() && slices.Contains(p.clone.sharedScripts(), path)
}

// unshare takes init's lines out of a file, and removes a file that held nothing else.
func unshare(draft *files.Draft, path string) error {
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

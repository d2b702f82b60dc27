package install

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"ctxjournal/internal/files"
)

func (c *Clone) addHookFiles(program string) []Step {
	if c.place == turnedOff || c.place == missingFolder {
		return nil
	}
	summary := "install the hooks in " + c.displayPath(c.scriptsDir)
	steps := writeStep(summary, c.runnerFile(), runnerScript(program), 0o666)
	steps = append(steps, c.makeSharedExecutable()...)
	if c.place == inWorkTree {
		return steps
	}
	for _, name := range hookNames() {
		location := c.scriptFile(name)
		if files.OnDisk(location) {
			steps = append(steps, c.addToScript(location)...)
		} else {
			steps = append(steps, writeStep(summary, location, c.ownScript(location), 0o777)...)
		}
		// Lefthook sets a script aside as .old, and refuses to install while one is there.
		if old := location + ".old"; kindOf(readOrEmpty(old)) == callsOnlyUs {
			steps = append(steps, writeStep("", old, "", 0)...)
		}
	}
	if c.place == outsideClone { // scripts there often go on to call those in .git/hooks
		steps = append(steps, c.removeScripts(c.defaultDir())...)
	}
	return steps
}

// ownScript is a hook script that only loads the runner.
func (c *Clone) ownScript(location string) string {
	return c.shebangFor(location) + c.loadLine() + "\n"
}

// shebangFor returns a script's first line. It is the portable one wherever pre-commit may come to run the script on Windows.
func (c *Clone) shebangFor(location string) string {
	if runtime.GOOS == "windows" || filepath.Ext(location) == legacySuffix || files.OnDisk(filepath.Join(c.repo.Root, preCommitSettings)) {
		return portableShebang
	}
	return shebang
}

// loadLine is the line of shell that loads the runner from the folder of scripts.
func (c *Clone) loadLine() string {
	if c.scriptsDir == c.defaultDir() {
		return loadLine(runnerNearby)
	}
	return loadLine(runnerAnywhere)
}

// scriptFile is the file that has to load the runner for one hook.
func (c *Clone) scriptFile(name string) string {
	location := filepath.Join(c.scriptsDir, name)
	if runsLegacy(name, readOrEmpty(location)) {
		return location + legacySuffix
	}
	return location
}

// addToScript makes an existing hook run ours first, and then do all that it did.
func (c *Clone) addToScript(location string) []Step {
	script, shown := readOrEmpty(location), c.displayPath(location)
	switch {
	case c.loadsTeamRC(script): // which has the line
		return writeStep("", location, withoutOwnLines(script), 0o777)
	case loadsRunner(script) && isExecutable(location) && !isSymlink(location):
		return writeStep("update the hooks in "+c.displayPath(c.scriptsDir), location, c.upgraded(location, script), 0o777)
	case loadsRunner(script) && isExecutable(location), c.isAlias(location):
		return nil
	case kindOf(script) != foreign:
		return step("make "+shown+" executable", func() error { return makeExecutable(location) }, location)
	case isSymlink(location) || !isExecutable(location) || !isShell(script):
		summary := "move " + shown + " to " + c.displayPath(displacedPath(location)) + ", where it works as before"
		return step(summary, func() error { return displace(location, c.ownScript(location)) }, location, displacedPath(location))
	}
	return writeStep("add a line to "+shown, location, withLine(script, c.loadLine()), 0o777)
}

// isAlias reports whether a hook is a symlink to another of our hooks, whose line then serves both.
func (c *Clone) isAlias(location string) bool {
	target, err := filepath.EvalSymlinks(location)
	isOurHook := filepath.Dir(target) == c.scriptsDir && slices.Contains(hookNames(), filepath.Base(target))
	return err == nil && target != location && isOurHook
}

func (c *Clone) removeHookFiles() []Step {
	steps := c.removeScripts(c.defaultDir())
	if c.place == inGitDir && c.scriptsDir != c.defaultDir() {
		steps = append(steps, c.removeScripts(c.scriptsDir)...)
	}
	summary := ""
	if len(steps) == 0 {
		summary = "disconnect the hook scripts from this clone"
	}
	return append(steps, writeStep(summary, c.runnerFile(), "", 0)...)
}

// removeScripts leaves each script in dir as it was before init, wherever a hook manager has put it since.
func (c *Clone) removeScripts(dir string) []Step {
	if isSymlink(dir) { // its scripts belong to the folder that it leads to
		return nil
	}
	summary := "remove the hooks from " + c.displayPath(dir)
	var steps []Step
	for _, name := range hookNames() {
		for _, suffix := range []string{"", legacySuffix, ".old"} {
			location := filepath.Join(dir, name+suffix)
			script := readOrEmpty(location)
			switch rest := withoutOwnLines(script); {
			case rest == script || isSymlink(location):
			case kindOf(script) == callsDisplaced:
				steps = append(steps, step(summary, func() error { return restore(location) }, location, displacedPath(location))...)
			case kindOf(script) == callsOnlyUs:
				steps = append(steps, writeStep(summary, location, "", 0)...)
			default:
				steps = append(steps, writeStep(summary, location, rest, 0o777)...)
			}
		}
	}
	return steps
}

func isSymlink(location string) bool {
	_, err := os.Readlink(location)
	return err == nil
}

// isExecutable reports whether git would run a file. On Windows it runs any script.
func isExecutable(location string) bool {
	info, err := os.Stat(location)
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	return runtime.GOOS == "windows" || info.Mode()&0o111 != 0
}

// makeExecutable lets whoever may read a file run it.
func makeExecutable(location string) error {
	info, err := os.Stat(location)
	if err != nil {
		return err
	}
	return os.Chmod(location, info.Mode()|info.Mode()&0o444>>2)
}

package install

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
)

const hooksPathKey = "core.hookspath"

// place says who else uses the folder of hook scripts.
type place int

const (
	turnedOff     place = iota // core.hooksPath is not a folder, such as /dev/null
	missingFolder              // it names an absent folder outside the clone, as it does once the clone has moved
	inGitDir                   // this clone alone
	inWorkTree                 // every clone, once it is committed
	outsideClone               // other repositories on this machine
)

// locateScripts finds the folder of hook scripts. It looks past an environment that turns them off, as an agent's shell may.
func (c *Clone) locateScripts() (err error) {
	values := slices.DeleteFunc(slices.Clone(c.settings), func(s git.Setting) bool { return s.Key != hooksPathKey })
	for len(values) > 0 && isOffForCommand(values[len(values)-1]) {
		values, c.offInShell = values[:len(values)-1], true
	}
	hooksPath := c.defaultDir()
	if len(values) > 0 {
		hooksPath = values[len(values)-1].Value
	}
	if hooksPath == "" {
		c.place = turnedOff
		return nil
	}
	if c.hooksDir, err = c.repo.HooksDir(hooksPath); err != nil {
		return err
	}
	c.scriptsDir = huskyScripts(c.hooksDir)
	info, err := os.Stat(c.scriptsDir)
	isAbsent := errors.Is(err, fs.ErrNotExist)
	switch {
	case errors.Is(err, syscall.ENOTDIR), err == nil && !info.IsDir():
		c.place = turnedOff
	case err != nil && !isAbsent:
		return fmt.Errorf("cannot look at the hooks: %w", err)
	case within(c.repo.CommonDir, c.scriptsDir):
		c.place = inGitDir
	case within(c.repo.Root, c.scriptsDir):
		c.place = inWorkTree
	case isAbsent:
		c.place = missingFolder
	default:
		c.place = outsideClone
	}
	return nil
}

func isOffForCommand(s git.Setting) bool {
	return s.Scope == "command" && slices.Contains([]string{"", "/dev/null", os.DevNull}, s.Value)
}

func within(dir, location string) bool {
	_, inside := files.Tree(dir).PathOf(location)
	return inside
}

// hooksPathProblem says why git runs no hook script here, if core.hooksPath is the cause.
func (c *Clone) hooksPathProblem() (problem, remedy string) {
	switch {
	case c.place == missingFolder:
		return "core.hooksPath names " + filepath.ToSlash(c.scriptsDir) + ", which does not exist", "correct or unset core.hooksPath, or make that folder, and run " + runInit
	case c.place != turnedOff:
		return "", ""
	case c.hooksDir == "":
		problem = "core.hooksPath is empty"
	default:
		problem = "core.hooksPath is " + c.hooksDir
	}
	return problem + ", which turns hook scripts off", c.orConfigHooks("unset core.hooksPath and run " + runInit)
}

// OffInShell reports whether this process's environment keeps git from running hooks that it runs elsewhere.
func (c *Clone) OffInShell() bool {
	return c.offInShell && c.setting(configHook("post-commit")+".event") == ""
}

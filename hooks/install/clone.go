// Package install connects a clone to the program: its hooks, beside whatever else runs there, and its merge driver.
package install

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
)

// hookNames lists the hooks, in the order that a commit meets them.
func hookNames() []string {
	return []string{"pre-commit", "prepare-commit-msg", "commit-msg", "post-commit", "post-merge", "post-rewrite"}
}

// Keys in git's configuration.
const (
	programKey = "ctxjournal.program"
	methodKey  = "ctxjournal.hooks"
)

// Clone is what a clone's hooks and settings were like when it was surveyed.
type Clone struct {
	repo     *git.Repo
	tree     git.WorkTree
	config   config.Config
	settings []git.Setting

	hooksDir        string // where git looks
	scriptsDir      string // where people put scripts: the same, except under husky
	place           place
	teamRC          string       // lefthook's rc file, if the work tree has one
	simpleHooks     *simpleHooks // nil unless the repository uses simple-git-hooks
	offInShell      bool         // this process's environment turns hook scripts off
	logIsFiltered   bool         // its stored lines are not its text, so a union of them would be corrupt
	runsConfigHooks bool         // this git runs hooks from its configuration
}

// Survey looks at a clone, and changes nothing.
func Survey(repo *git.Repo, cfg config.Config) (*Clone, error) {
	c := &Clone{repo: repo, tree: repo.WorkTree(), config: cfg}
	var err error
	if c.runsConfigHooks, err = repo.RunsConfigHooks(); err != nil {
		return nil, err
	}
	if c.settings, err = repo.Settings(`^(ctxjournal\.|hook\.|merge\.ctxjournal-|core\.hookspath$|alias\.ctxjournal$)`); err != nil {
		return nil, err
	}
	if c.logIsFiltered, err = repo.IsFiltered(c.mergedPath(cfg.Log)); err != nil {
		return nil, err
	}
	c.teamRC, c.simpleHooks = findTeamRC(c.tree), findSimpleHooks(c.tree)
	return c, c.locateScripts()
}

// Installed reports whether init has run in this clone.
func (c *Clone) Installed() bool { return c.setting(programKey) != "" }

// displayPath is a location as people know it: relative to the work tree, where it is inside.
func (c *Clone) displayPath(location string) string {
	if name, inside := files.Tree(c.repo.Root).PathOf(location); inside {
		return name
	}
	return location
}

func (c *Clone) defaultDir() string { return filepath.Join(c.repo.CommonDir, "hooks") }
func (c *Clone) runnerFile() string { return filepath.Join(c.repo.CommonDir, runnerPath) }

func (c *Clone) setting(key string) string {
	for _, s := range slices.Backward(c.settings) {
		if s.Key == key {
			return s.Value
		}
	}
	return ""
}

// settingsFile holds the clone's own git configuration.
func (c *Clone) settingsFile() string { return filepath.Join(c.repo.CommonDir, "config") }

func (c *Clone) configureStep(summary, key, value string) []Step {
	if c.setting(key) == value {
		return nil
	}
	return step(summary, func() error { return c.repo.Configure(key, value) }, c.settingsFile())
}

func (c *Clone) unconfigureStep(summary, section string) []Step {
	if !slices.ContainsFunc(c.settings, func(s git.Setting) bool { return s.Scope == "local" && strings.HasPrefix(s.Key, section+".") }) {
		return nil
	}
	return step(summary, func() error { return c.repo.Unconfigure(section) }, c.settingsFile())
}

// writeStep returns the step, if one is needed, that gives a file its content. With no content, it removes the file.
func writeStep(summary, location, content string, perm os.FileMode) []Step {
	if readOrEmpty(location) == content {
		return nil
	}
	return []Step{{summary, []string{location}, func() error {
		if content == "" {
			return os.Remove(location)
		}
		return files.WriteFile(location, content, perm)
	}}}
}

// readOrEmpty reads a file, and takes one that cannot be read for empty.
func readOrEmpty(location string) string {
	content, _ := os.ReadFile(location)
	return string(content)
}

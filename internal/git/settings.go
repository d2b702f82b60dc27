package git

import (
	"path/filepath"
	"strings"
)

// Setting is one value in git's configuration.
type Setting struct {
	Scope      string // "system", "global", "local", "worktree" or "command"
	Key, Value string // the key's section and name are in lower case
}

// Settings lists the values whose keys match a regular expression, weakest first.
func (r *Repo) Settings(keys string) ([]Setting, error) {
	out, err := r.run("config", "-z", "--show-scope", "--get-regexp", keys)
	if exited(err, 1) {
		return nil, nil
	}
	var settings []Setting
	for fields := records(out); len(fields) >= 2; fields = fields[2:] {
		key, value, _ := strings.Cut(fields[1], "\n")
		settings = append(settings, Setting{Scope: fields[0], Key: key, Value: value})
	}
	return settings, err
}

// Configure gives a key one value in this clone's own configuration.
func (r *Repo) Configure(key, value string) error {
	_, err := r.run("config", "--local", "--replace-all", key, value)
	return err
}

// Unconfigure removes a section, such as "merge.name", from this clone's own configuration.
func (r *Repo) Unconfigure(section string) error {
	_, err := r.run("config", "--local", "--remove-section", section)
	return err
}

// Unset removes one key from this clone's own configuration.
func (r *Repo) Unset(key string) error {
	_, err := r.run("config", "--local", "--unset-all", key)
	return err
}

// HooksDir is the absolute path of the folder where git looks for this work tree's hook files, given a value of core.hooksPath.
func (r *Repo) HooksDir(hooksPath string) (string, error) {
	out, err := r.run("-c", "core.hooksPath="+hooksPath, "rev-parse", "--path-format=absolute", "--git-path", "hooks")
	return filepath.Clean(strings.TrimSuffix(out, "\n")), err
}

// RunsConfigHooks reports whether this git runs hook.NAME.command, which came with `git hook list`.
func (r *Repo) RunsConfigHooks() (bool, error) {
	const noHooks, unknownSubcommand = 1, 129
	_, err := r.run("hook", "list", "post-commit")
	switch {
	case exited(err, unknownSubcommand):
		return false, nil
	case exited(err, noHooks):
		return true, nil
	}
	return err == nil, err
}

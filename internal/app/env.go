package app

import (
	"cmp"
	"path/filepath"
	"runtime"
	"time"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
)

// Env is all that a use case may know of the process that calls it.
type Env struct {
	WorkDir string   // the user's own folder, absolute; a remedy is a command to run there
	Dir     string   // the folder to work in, absolute or from WorkDir; paths in options start there
	TempDir string   // the system's folder for temporary files
	Vars    []string // the environment, as NAME=value
	Now     func() time.Time
}

// Getenv returns the value of an environment variable, or "".
func (e Env) Getenv(name string) string { return git.Variable(e.Vars, name) }

// IsTurnedOff reports whether CTXJOURNAL=0 tells git's hooks and the agents' hooks to do nothing.
func (e Env) IsTurnedOff() bool { return e.Getenv("CTXJOURNAL") == "0" }

// fromWorkDir makes a location absolute. It does not clean it, since only the system knows where "link/.." leads.
func (e Env) fromWorkDir(location string) string {
	if filepath.IsAbs(location) {
		return location
	}
	return e.WorkDir + string(filepath.Separator) + location
}

// realPath returns a location's absolute path with no symlink in it, or "" if there is nothing there.
func (e Env) realPath(location string) string {
	if location == "" {
		return ""
	}
	resolved, _ := filepath.EvalSymlinks(e.fromWorkDir(location))
	return resolved
}

// folder is Dir as an absolute path.
func (e Env) folder() string { return cmp.Or(e.realPath(e.Dir), e.fromWorkDir(e.Dir)) }

// absolute reads a path that the user gave as git does: from the folder to work in.
func (e Env) absolute(name string) string { return files.From(e.folder(), name) }

// machine says where the agents keep this user's own files.
func (w *Workspace) machine() agents.Machine {
	env := w.env
	m := agents.Machine{
		Root:         w.Repo.Root,
		Project:      w.Repo.Root,
		Managed:      agents.ManagedFolder(runtime.GOOS),
		Home:         env.realPath(cmp.Or(env.Getenv("HOME"), env.Getenv("USERPROFILE"))),
		ClaudeHome:   env.realPath(env.Getenv("CLAUDE_CONFIG_DIR")),
		CodexHome:    env.realPath(env.Getenv("CODEX_HOME")),
		NoAutoMemory: env.Getenv("CLAUDE_CODE_DISABLE_AUTO_MEMORY") == "1",
	}
	if filepath.Base(w.Repo.CommonDir) == ".git" {
		m.Project = filepath.Dir(w.Repo.CommonDir)
	}
	if m.Home != "" {
		m.ClaudeHome = cmp.Or(m.ClaudeHome, filepath.Join(m.Home, ".claude"))
		m.CodexHome = cmp.Or(m.CodexHome, filepath.Join(m.Home, ".codex"))
	}
	return m
}

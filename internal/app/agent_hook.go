package app

import (
	"context"
	"path/filepath"

	"ctxjournal/internal/files"
)

// WorkTreeTop finds the top of the work tree that holds env.Dir without starting git, or returns "".
func WorkTreeTop(env Env) string {
	dir := env.folder()
	for !files.OnDisk(filepath.Join(dir, ".git")) {
		if dir == filepath.Dir(dir) {
			return ""
		}
		dir = filepath.Dir(dir)
	}
	return dir
}

// AnswerAgent is AgentNotes on a workspace of its own, which it opens as quickly as a git hook does.
func AnswerAgent(ctx context.Context, env Env, top string, o AgentNotesOptions) (AgentNotesResult, error) {
	atTop := env
	atTop.Dir = top
	w, err := OpenForHook(ctx, atTop)
	if err != nil {
		return AgentNotesResult{}, err
	}
	defer w.Close()
	w.env = env
	return w.AgentNotes(o)
}

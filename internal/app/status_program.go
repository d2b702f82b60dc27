package app

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ctxjournal/hooks/install"
	"ctxjournal/internal/agentconfig"
	"ctxjournal/internal/agenthook"
	"ctxjournal/internal/text"
)

// surveyProgram finds the hooks and MCP servers that would run another version of the program, or none. program is the path of the running one.
func (w *Workspace) surveyProgram(program string) (problems []Problem) {
	if program == "" {
		return nil
	}
	if install.HasOtherCopy(w.Repo, program) {
		problems = append(problems, Problem{"the hooks run this clone's copy of the program, which is another version", runInit})
	}
	if w.env.hasProgramOnPath() {
		return problems
	}
	for _, kind := range []struct {
		settings      []agentconfig.Settings
		flag, problem string
	}{
		{agenthook.AllSettings(), "--agent-hooks", "the agent hooks of %s do nothing"},
		{agentconfig.MCP(), "--mcp", "%s cannot start the MCP server"},
	} {
		names := agentconfig.Names(slices.DeleteFunc(kind.settings, func(s agentconfig.Settings) bool { return !s.NeedsPath(w.tree) }))
		if names == nil {
			continue
		}
		remedy := "add " + filepath.Dir(program) + " to PATH"
		if install.IsFromNpm(program) {
			remedy = runInit + " " + kind.flag + "=" + strings.Join(names, ",")
		}
		problems = append(problems, Problem{fmt.Sprintf(kind.problem, text.List(names)) + ", since ctxjournal is not on PATH", remedy})
	}
	return problems
}

// pathNotes tells a new user how to run the program, if its bare name does not work.
func (w *Workspace) pathNotes(program string) []string {
	switch {
	case w.env.hasProgramOnPath():
		return nil
	case install.IsFromNpm(program):
		return []string{"Where a message says `ctxjournal`, type `npx ctxjournal` or `" + agentconfig.GitAlias + "`."}
	}
	return []string{"ctxjournal is not on PATH. Git's hooks find it anyway, but agents do not: add " + filepath.Dir(program) + " to PATH."}
}

// hasProgramOnPath reports whether an agent's shell would find ctxjournal. It would not have the folders that npx adds to PATH.
func (e Env) hasProgramOnPath() bool {
	for _, dir := range filepath.SplitList(e.Getenv("PATH")) {
		hasFile := func(extension string) bool {
			info, err := os.Stat(filepath.Join(dir, agentconfig.Program+extension))
			return err == nil && !info.IsDir()
		}
		if !install.IsFromNpm(dir) && slices.ContainsFunc([]string{"", ".exe"}, hasFile) {
			return true
		}
	}
	return false
}

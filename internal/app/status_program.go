package app

import (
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
func (w *Workspace) surveyProgram(program string) (problems []Problem, err error) {
	if program == "" {
		return nil, nil
	}
	if install.HasOtherCopy(w.Repo, program) {
		problems = append(problems, Problem{"the hooks run this clone's copy of the program, which is another version", runInit})
	}
	if !w.env.hasProgramOnPath() {
		const why = ", since ctxjournal is not on PATH"
		if names := w.agentsThatRun(agentconfig.Program, agenthook.AllSettings()); names != nil {
			problems = append(problems, Problem{"the agent hooks of " + text.List(names) + " do nothing" + why, pathRemedy(program, "--agent-hooks", names)})
		}
		if names := w.agentsThatRun(agentconfig.Program, agentconfig.MCP()); names != nil {
			problems = append(problems, Problem{text.List(names) + " cannot start the MCP server" + why, pathRemedy(program, "--mcp", names)})
		}
	}
	if w.agentsThatRun(agentconfig.GitAlias, append(agenthook.AllSettings(), agentconfig.MCP()...)) == nil {
		return problems, nil
	}
	hasAlias, err := install.HasAlias(w.Repo)
	if !hasAlias && err == nil {
		problems = append(problems, Problem{"the agents' settings run `" + agentconfig.GitAlias + "`, and this clone lacks that alias", runInit})
	}
	return problems, err
}

// agentsThatRun names the agents whose settings, among those given, start ctxjournal by a command.
func (w *Workspace) agentsThatRun(command string, all []agentconfig.Settings) []string {
	return agentconfig.Names(slices.DeleteFunc(all, func(s agentconfig.Settings) bool { return s.Command(w.tree) != command }))
}

// pathRemedy says how some agents can be made to find the program. flag is the one by which init writes their settings.
func pathRemedy(program, flag string, names []string) string {
	if install.IsFromNpm(program) {
		return runInit + " " + flag + "=" + strings.Join(names, ",")
	}
	return "add " + filepath.Dir(program) + " to PATH"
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

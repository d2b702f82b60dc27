package install

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"ctxjournal/internal/agentconfig"
	"ctxjournal/internal/git"
)

// A program that npm installed is no good for hooks. Its name on PATH is a Node launcher, which takes ten times as long to start,
// and its own file goes with node_modules or with npx's cache. So the clone keeps a copy, and hooks try that before PATH.

// copyDir is where in the git directory that copy is.
const copyDir = "ctxjournal/bin"

// aliasKey makes `git ctxjournal` run the program. So a committed file can call a program that is not on PATH, in any shell.
const aliasKey = "alias." + agentconfig.Program

// Command is how the files that init commits call the program.
func (p Plan) Command() string {
	if isCopy(p.program) {
		return agentconfig.GitAlias
	}
	return agentconfig.Program
}

// addAlias sets an alias that runs in the caller's folder. Git starts it at the top, and may name the git directory, which holds only there.
func (c *Clone) addAlias(program string) []Step {
	return c.configureStep("", aliasKey, `!unset GIT_DIR GIT_WORK_TREE; cd "./$GIT_PREFIX" && `+findProgramCode(program)+`; exec "$ctxjournal"`)
}

// HasAlias reports whether git's alias for the program is set. A clone that an older version set up lacks it.
func HasAlias(repo *git.Repo) (bool, error) {
	settings, err := repo.Settings("^" + regexp.QuoteMeta(aliasKey) + "$")
	return len(settings) > 0, err
}

func (c *Clone) removeAlias() []Step {
	if !strings.Contains(c.setting(aliasKey), `"$ctxjournal"`) {
		return nil
	}
	return step("", func() error { return c.repo.Unset(aliasKey) }, c.settingsFile())
}

// IsFromNpm reports whether the program at a path was installed by npm or its like, or is a clone's copy of one that was.
func IsFromNpm(program string) bool {
	program = filepath.ToSlash(program)
	return slices.Contains(strings.Split(program, "/"), "node_modules") || isCopy(program)
}

func isCopy(program string) bool { return strings.HasSuffix(path.Dir(program), "/"+copyDir) }

func copyOf(repo *git.Repo, program string) string {
	return filepath.Join(repo.CommonDir, filepath.FromSlash(copyDir), filepath.Base(program))
}

// keepCopy brings the clone's copy in line with the program.
func (c *Clone) keepCopy(program string) ([]Step, error) {
	content, err := os.ReadFile(program)
	if err != nil {
		return nil, err
	}
	return writeStep("copy the program into the git directory, for the hooks", copyOf(c.repo, program), string(content), 0o777), nil
}

// HasOtherCopy reports whether npm has installed another version of the program since a clone made its copy.
func HasOtherCopy(repo *git.Repo, program string) bool {
	if !IsFromNpm(program) {
		return false
	}
	copied := readOrEmpty(copyOf(repo, program))
	return copied != "" && copied != readOrEmpty(program)
}

// removeCopy removes the clone's copy, if it has one.
func (c *Clone) removeCopy() []Step {
	program := c.setting(programKey)
	if !isCopy(program) {
		return nil
	}
	return writeStep("", copyOf(c.repo, program), "", 0o777)
}

// findProgramCode is shell code that succeeds once $ctxjournal names the program. PATH comes first, so that hooks follow an upgrade,
// and the remembered path serves clients with a short PATH. A clone's own copy comes before PATH.
func findProgramCode(program string) string {
	onPath, remembered := `ctxjournal=ctxjournal; command -v ctxjournal >/dev/null`, `ctxjournal=`+quote(program)+`; [ -x "$ctxjournal" ]`
	if isCopy(program) {
		return `{ ` + remembered + ` || { ` + onPath + `; }; }`
	}
	return `{ ` + onPath + ` || { ` + remembered + `; }; }`
}

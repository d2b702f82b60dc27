package install

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// A program that npm installed is no good for hooks. Its name on PATH is a Node launcher, which takes ten times as long to start,
// and its own file goes with node_modules or with npx's cache. So the clone keeps a copy, and hooks try that before PATH.

// copyDir is where in the git directory that copy is.
const copyDir = "ctxjournal/bin"

// CopyDirCode is shell code that gives the folder of the clone's copy, from anywhere in the work tree.
const CopyDirCode = "$(git rev-parse --git-common-dir)/" + copyDir

// IsFromNpm reports whether the program at a path was installed by npm or its like, or is a clone's copy of one that was.
func IsFromNpm(program string) bool {
	program = filepath.ToSlash(program)
	return slices.Contains(strings.Split(program, "/"), "node_modules") || isCopy(program)
}

func isCopy(program string) bool { return strings.HasSuffix(path.Dir(program), "/"+copyDir) }

func (c *Clone) copyOf(program string) string {
	return filepath.Join(c.repo.CommonDir, filepath.FromSlash(copyDir), filepath.Base(program))
}

// keepCopy brings the clone's copy in line with the program.
func (c *Clone) keepCopy(program string) ([]Step, error) {
	content, err := os.ReadFile(program)
	if err != nil {
		return nil, err
	}
	return writeStep("copy the program into the git directory, for the hooks", c.copyOf(program), string(content), 0o777), nil
}

// removeCopy removes the clone's copy, if it has one.
func (c *Clone) removeCopy() []Step {
	program := c.setting(programKey)
	if !isCopy(program) {
		return nil
	}
	return writeStep("", c.copyOf(program), "", 0o777)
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

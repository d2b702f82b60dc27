package install

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ctxjournal/internal/files"
)

// Part is a hook or the merge driver. It works if it has no problem.
type Part struct {
	Name    string `json:"name"` // a hook's name, or Driver
	Problem string `json:"problem,omitempty"`
	Remedy  string `json:"remedy,omitempty"` // a command, or a sentence where no command does it
}

// Driver is the name of the Part that is not a hook.
const Driver = "merge driver"

const runInit = "ctxjournal init"

// Inspect says, for each hook and then the merge driver, whether this git will really run it in this work tree.
func (c *Clone) Inspect() ([]Part, error) {
	var parts []Part
	for _, name := range hookNames() {
		problem, remedy := c.inspectHook(name)
		parts = append(parts, Part{name, problem, remedy})
	}
	driver, err := c.inspectDriver()
	parts = append(parts, driver)
	program := c.setting(programKey)
	for i, part := range parts {
		if part.Problem == "" && !isExecutable(program) {
			parts[i] = Part{part.Name, "the program is no longer at " + program + ", where clients with a short PATH look", runInit}
		}
	}
	return parts, err
}

// Problems keeps the parts that do not work, and joins the names of those that share a problem.
func Problems(parts []Part) []Part {
	var problems []Part
	for _, part := range parts {
		if i := slices.IndexFunc(problems, func(p Part) bool { return p.Problem == part.Problem }); i >= 0 {
			problems[i].Name += ", " + part.Name
		} else if part.Problem != "" {
			problems = append(problems, part)
		}
	}
	if len(problems) == 1 && strings.Count(problems[0].Name, ", ") == len(parts)-1 {
		problems[0].Name = "the hooks and the " + Driver
	}
	return problems
}

func (c *Clone) inspectHook(name string) (problem, remedy string) {
	switch {
	case !c.Installed():
		return "not installed", runInit
	case c.setting(configHook(name)+".event") != name:
		return c.inspectScript(name)
	case !c.runsConfigHooks:
		return "installed in git's configuration, which git before 2.54 does not read", runInit + " --hooks files"
	}
	for _, key := range []string{configHook(name) + ".enabled", "hook." + name + ".enabled"} {
		if slices.Contains([]string{"false", "no", "off", "0"}, strings.ToLower(c.setting(key))) {
			return "turned off by " + key, "git config " + key + " true"
		}
	}
	return "", ""
}

func (c *Clone) inspectScript(name string) (problem, remedy string) {
	if problem, remedy := c.hooksPathProblem(); problem != "" {
		return problem, remedy
	}
	location := c.scriptFile(name)
	content, unreadable := os.ReadFile(location)
	script, shown := string(content), c.displayPath(location)
	switch {
	case !files.OnDisk(c.runnerFile()):
		return "not installed", runInit
	case !files.OnDisk(location):
		return "missing from " + c.displayPath(c.scriptsDir), runInit
	case unreadable != nil:
		return unreadable.Error(), "make it a readable file, or delete it, and run " + runInit
	case strings.Contains(script, unquotedRC) && strings.ContainsAny(c.repo.CommonDir, " \t"):
		return "lefthook's rc setting has no quotes, so linked work trees cannot load it from a path with a space", runInit
	case c.underHusky() && !isExecutable(filepath.Join(c.hooksDir, name)):
		return c.displayPath(c.hooksDir) + ", which husky generates, is missing from this work tree", "npm install"
	case !c.underHusky() && !isExecutable(location):
		return shown + " is not executable", c.orConfigHooks("delete it or make it executable, and run " + runInit)
	case loadsRunner(script), c.loadsTeamRC(script) && loadsRunner(readOrEmpty(filepath.Join(c.repo.Root, c.teamRC))):
		return c.simpleHooksProblem(name)
	case c.place == inWorkTree && !c.canTakeLine(location, script):
		return shown + " is not a shell script, and teammates share it",
			c.orConfigHooks("rename it, call it from a new shell script " + shown + ", and run " + runInit)
	}
	return shown + " does not call ctxjournal", runInit
}

// orConfigHooks gives the remedy for hooks that no script can run.
func (c *Clone) orConfigHooks(otherwise string) string {
	if c.runsConfigHooks {
		return runInit + " --hooks config"
	}
	return otherwise + "; or run it with git 2.54 or later"
}

func (c *Clone) inspectDriver() (Part, error) {
	for _, d := range c.drivers() {
		if c.setting(d.section()+".driver") == "" {
			return Part{Driver, "not installed", runInit}, nil
		}
		if name, err := c.repo.Attribute("merge", d.path); err != nil || name != d.name() {
			return Part{Driver, "not set for " + d.path, runInit}, err
		}
	}
	return Part{Name: Driver}, nil
}

// IsWorkingHook reports whether the part is a hook that git will run.
func (p Part) IsWorkingHook() bool { return p.Name != Driver && p.Problem == "" }

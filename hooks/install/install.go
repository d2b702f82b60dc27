package install

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"ctxjournal/internal/files"
)

// Method is how git comes to run the hooks.
type Method string

// The methods.
const (
	Auto   Method = "auto"
	Files  Method = "files"  // scripts in the hooks folder, which every git and most clients run
	Config Method = "config" // hook.NAME.command, which needs git 2.54 and touches nobody's scripts
)

// Plan is an installation that has not been made yet.
type Plan struct {
	clone   *Clone
	program string
	asked   Method
	method  Method // Files or Config
	copying []Step // that give the clone its own copy of the program, or take away one that it no longer needs
}

// Plan prepares to connect the clone to program, an absolute path. An empty method stands for the one last asked for.
func (c *Clone) Plan(program string, asked Method) (Plan, error) {
	p := Plan{clone: c, program: filepath.ToSlash(program), asked: asked, method: asked}
	if asked == "" {
		p.method = Method(c.setting(methodKey))
	}
	switch p.method {
	case Files:
	case Config:
		if !c.runsConfigHooks && asked == Config {
			return p, errors.New("--hooks config needs git 2.54 or later; use --hooks files")
		}
	case Auto, "":
		p.method = c.bestMethod()
	default:
		return p, fmt.Errorf("git's setting %s is %q; use auto, files or config", methodKey, p.method)
	}
	if !c.runsConfigHooks {
		p.method = Files
	}
	if !IsFromNpm(program) {
		p.copying = c.removeCopy()
		return p, nil
	}
	var err error
	p.program = filepath.ToSlash(copyOf(c.repo, program))
	p.copying, err = c.keepCopy(program)
	return p, err
}

// bestMethod chooses the method for Auto. It prefers files while they disturb nobody, since a machine's other git, such as
// a GUI client's own, may be too old for config hooks and would skip them without a word.
func (c *Clone) bestMethod() Method {
	occupied := func(name string) bool {
		location := filepath.Join(c.hooksDir, name)
		return files.OnDisk(location) && !loadsRunner(readOrEmpty(location))
	}
	if c.hooksDir != c.defaultDir() || c.expectsManager() || slices.ContainsFunc(hookNames(), occupied) {
		return Config
	}
	return Files
}

// DraftCommitted drafts the part that is committed: the same in every clone, and free of this machine's paths.
func (p Plan) DraftCommitted(draft *files.Draft) error {
	if err := p.clone.draftAttributes(draft); err != nil || p.method != Files {
		return err
	}
	return errors.Join(p.clone.draftScripts(draft), p.clone.draftLefthook(draft), draftSimpleHooks(draft))
}

// Notes lists what the user should know of this clone, though it keeps none of our hooks from running.
func (p Plan) Notes() []string {
	if problem, _ := p.clone.hooksPathProblem(); p.clone.place == missingFolder && p.method == Config {
		return []string{problem + ", so git runs no hook script here. Ours are in git's configuration, and do run."}
	}
	return nil
}

// Steps lists the rest of the work. They run once the draft is written.
func (p Plan) Steps() []Step {
	c := p.clone
	var steps []Step
	if p.method == Config {
		steps = slices.Concat(c.addConfigHooks(p.program), c.removeHookFiles())
	} else {
		steps = slices.Concat(c.addHookFiles(p.program), c.removeConfigHooks())
	}
	if p.asked != "" {
		steps = append(steps, c.configureStep("", methodKey, string(p.asked))...)
	}
	return slices.Concat(p.copying, steps, c.addDriver(p.program), c.addAlias(p.program), c.configureStep("", programKey, p.program))
}

// Removal lists the steps that disconnect this clone. Lines in scripts that other clones use stay, and do nothing here.
func (c *Clone) Removal() []Step {
	return slices.Concat(c.removeHookFiles(), c.removeConfigHooks(), c.removeDriver(), c.removeAlias(), c.removeCopy(), c.unconfigureStep("", "ctxjournal"))
}

// DraftSharedRemoval drafts the removal of the lines that Removal leaves in the work tree.
func (c *Clone) DraftSharedRemoval(draft *files.Draft) error {
	for _, path := range slices.Concat(c.sharedScripts(), lefthookFiles(), []string{c.teamRC}) {
		if err := draftLineRemoval(draft, path); err != nil {
			return err
		}
	}
	return editSimpleHooks(draft, (*simpleHooks).removeLine)
}

// OutsideRemoval lists the steps that remove the lines from a hooks folder that other repositories use.
func (c *Clone) OutsideRemoval() []Step {
	if c.place != outsideClone {
		return nil
	}
	return c.removeScripts(c.scriptsDir)
}

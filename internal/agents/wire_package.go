package agents

import (
	"path"
	"slices"

	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

// Neither text names a folder, so both stay true when a package moves, and two branches that each add a page write the same.
const (
	packageGuide = "Read [" + config.PackagePage + "](" + config.PackagePage + ") before you work in this folder: it holds this package's lessons.\n"
	packagesHint = "A package may keep its own lessons in a memory file in its folder, which the AGENTS.md beside it names. Read those before you work there.\n"
)

// WirePackage adds to the draft the lines that give a package's page to each agent in use, when it works in that folder.
// cfg has that page's location, and the draft has the page. With pointer it writes no import.
func WirePackage(draft *files.Draft, cfg config.Config, pointer bool) (Wiring, error) {
	w := &wirer{work: files.NewDraft(draft), cfg: cfg}
	var result Wiring
	for _, agent := range w.model().InUse(cfg.Folder) {
		result.Agents = append(result.Agents, Wired{Agent: agent, Before: w.deliveryInPackage(agent)})
	}
	for _, wired := range result.Agents {
		if wired.Before == NotGiven { // else a person may have taken its import out
			w.wirePackage(wired.Agent, pointer)
		}
		if !slices.ContainsFunc(wired.Agent.layers, func(l layer) bool { return l.in == belowStart }) {
			w.hintAtPackages(wired.Agent)
		}
	}
	for i, wired := range result.Agents {
		result.Agents[i].How = w.deliveryInPackage(wired.Agent)
	}
	for _, edit := range w.work.Edits() {
		result.Files = append(result.Files, edit.Path)
	}
	result.Warnings = w.warnings
	return result, draft.Apply(w.work.Edits())
}

// deliveryInPackage is how an agent that starts in the package's folder gets its page.
func (w *wirer) deliveryInPackage(agent *Agent) Delivery {
	how, _ := w.model().Memory(w.model().Start(agent, w.cfg.Folder), w.cfg.Memory)
	return how
}

func (w *wirer) wirePackage(agent *Agent, pointer bool) {
	isGiven := func() bool { return w.deliveryInPackage(agent) != NotGiven }
	isLoaded := func() bool { return w.deliveryInPackage(agent) == Loaded }
	if !isGiven() { // a file that it shares with another agent may have the line by now
		w.addInPackage(agent, func(*File) string { return packageGuide }, isGiven)
	}
	if !pointer && agent.imports.syntax != markdown.NoImports && !isLoaded() {
		w.addInPackage(agent, func(host *File) string { return importLine(agent, host, w.cfg.Memory) }, isLoaded)
	}
}

// addInPackage puts lines in the first of the agent's files in the package's folder where they work.
// If it has none, it tries each name that agents look for in any folder.
func (w *wirer) addInPackage(agent *Agent, lines func(host *File) string, works func() bool) {
	hosts := slices.DeleteFunc(w.model().Start(agent, w.cfg.Folder).Files, func(file *File) bool {
		isShared := Home(file.Real) != w.cfg.Folder // through a symlink
		return file.When != AtStart || Classify(file.Path) != Instructions || isShared
	})
	if len(hosts) == 0 {
		for _, name := range []string{agentsFile, claudeFile, geminiFile} {
			name = path.Join(w.cfg.Folder, name)
			hosts = append(hosts, &File{Path: name, Real: w.model().read(name).resolved})
		}
	}
	for _, host := range hosts {
		switch {
		case Home(host.Real) != w.cfg.Folder, files.OtherCase(w.work, host.Path) != "":
		case w.model().exists(host.Path) && w.add(host.Path, lines(host), works):
			return
		case !w.model().exists(host.Path) && w.try(host.Path, lines(host), works):
			return
		}
	}
}

// hintAtPackages tells an agent that loads nothing below the folder where it starts to look for a package's page itself.
func (w *wirer) hintAtPackages(agent *Agent) {
	hasHint := func() bool {
		for file := range w.model().Start(agent, ".").All() {
			if packagesAdvice().MatchString(file.Text) {
				return true
			}
		}
		return false
	}
	isLoadedAtTop := func(file *File) bool { return file.Path == agentsFile }
	if !hasHint() && slices.ContainsFunc(w.model().Start(agent, ".").Files, isLoadedAtTop) {
		w.add(agentsFile, packagesHint, hasHint)
	}
}

// packagesAdvice finds that hint, however it was wrapped.
var packagesAdvice = text.Pattern(`package\s+may\s+keep\s+its\s+own\s+lessons`)

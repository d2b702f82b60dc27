package agents

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"ctxjournal/internal/adr"
	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/markdown"
)

// Wiring is what Wire did.
type Wiring struct {
	Files    []string // changed or created, by their real names; empty if there was nothing to do
	Agents   []Wired  // each agent in use
	Warnings []string // why a file could not be wired, and what to do

	Tokens       int  // estimated: the most that the new lines add to one agent's session
	Memory       Size // of the memory file as it is
	MemoryTokens int  // estimated: the memory file when it is full, for an agent that loads it
}

// Wired is how one agent gets the memory.
type Wired struct {
	Agent       *Agent
	Before, How Delivery
}

// Wire adds to the draft the lines that give each agent in use the memory file and tell it how to leave a memory.
// With pointer it writes no import, and takes out those that it wrote. Lines that an agent has already only follow the journal's files.
// Aider's settings may be among the files: they are often ignored and may hold keys, so do not stage them.
// repo lists the tracked files, to find the folder of decisions; it may be nil. program is the command that starts ctxjournal.
func Wire(draft *files.Draft, repo *git.Repo, cfg config.Config, program string, pointer bool) (Wiring, error) {
	catalog, err := adr.Open(draft, cfg.Decisions, repo)
	if err != nil {
		return Wiring{}, err
	}
	w := &wirer{work: files.NewDraft(draft), cfg: cfg, guide: guide(cfg, catalog.Main(), program)}
	had := map[*Agent]Delivery{}
	for _, agent := range All() {
		had[agent] = w.delivery(agent)
	}
	memory := w.model().read(cfg.Memory)
	if errors.Is(memory.err, errTooLarge) {
		w.warn("%s is far over budget: %v. Run `ctxjournal prune` before an agent loads it", cfg.Memory, memory.err)
	}
	exists, err := files.Exists(draft, cfg.Memory)
	if err == nil && !exists {
		w.current, err = nil, w.work.Write(cfg.Memory, "") // so that an import of it can be seen to load
	}
	if err != nil {
		return Wiring{}, err
	}
	w.followMoves()
	if pointer {
		w.dropImports()
	}
	before := map[*Agent]int{}
	var unwired []*Agent
	for _, agent := range All() {
		before[agent] = w.ownTokens(agent)
		if !w.hasGuide(agent) {
			unwired = append(unwired, agent)
		}
	}
	w.startAgentsFile()
	for _, agent := range w.model().InUse(".") {
		if slices.Contains(unwired, agent) {
			w.wire(agent, pointer)
		}
	}
	result := Wiring{Warnings: w.warnings, Memory: Measure(memory.content)}
	result.MemoryTokens = result.Memory.Tokens + max(0, cfg.MaxBytes-result.Memory.Bytes)/4
	for _, agent := range w.model().InUse(".") {
		result.Agents = append(result.Agents, Wired{agent, had[agent], w.delivery(agent)})
		result.Tokens = max(result.Tokens, w.ownTokens(agent)-before[agent])
	}
	for _, edit := range w.work.Edits() {
		if edit.Path == cfg.Memory && !exists {
			continue
		}
		if err := draft.Write(edit.Path, edit.After); err != nil {
			return Wiring{}, err
		}
		result.Files = append(result.Files, edit.Path)
	}
	return result, nil
}

// wirer tries each change against the loading model, and keeps only those that work.
type wirer struct {
	work     *files.Draft
	cfg      config.Config
	guide    string
	current  *Model
	warnings []string
}

// model leaves out CLAUDE.local.md: it is one person's, and the wiring is for the whole team.
func (w *wirer) model() *Model {
	if w.current == nil {
		w.current = New(w.work, nil, Machine{})
		w.current.ignoredName = localFile
	}
	return w.current
}

func (w *wirer) delivery(agent *Agent) Delivery {
	how, _ := w.model().Memory(w.model().Start(agent, "."), w.cfg.Memory)
	return how
}

func (w *wirer) loads(agent *Agent) bool { return w.delivery(agent) == Loaded }

// hasGuide reports whether an agent is told of the memory file and of the trailer.
func (w *wirer) hasGuide(agent *Agent) bool {
	if agent.wiring.needsReadList {
		return w.loads(agent)
	}
	c := w.model().Start(agent, ".")
	memory := w.model().read(w.cfg.Memory).resolved
	isMemory := func(file *File) bool { return file.Real == memory }
	c.Files = slices.DeleteFunc(c.Files, isMemory)
	for file := range c.All() {
		file.Imports = slices.DeleteFunc(file.Imports, isMemory)
	}
	if agent.wiring.ownFile {
		c.Files = slices.DeleteFunc(c.Files, func(file *File) bool { return file.Path != agent.wiring.create[0] })
	}
	return c.firstThatNames(w.cfg.Memory, trailerAdvice().MatchString) != nil
}

// ownTokens is what an agent always loads, less the memory file.
func (w *wirer) ownTokens(agent *Agent) (tokens int) {
	for file := range w.model().Start(agent, ".").All() {
		if file.Real != w.model().read(w.cfg.Memory).resolved {
			tokens += file.Tokens
		}
	}
	return tokens
}

// startAgentsFile gives AGENTS.md the guide first, so that the many agents that read it need no copy of their own.
// It makes that file if no agent has anything to load, or if one has no other place for the guide.
func (w *wirer) startAgentsFile() {
	if doc := w.model().read(agentsFile); doc.err == nil {
		if !w.hasGuide(Find("codex")) && !strings.Contains(doc.content, guideHeading) {
			w.add(agentsFile, w.guide, func() bool { return w.hasGuide(Find("codex")) || w.model().exists(overrideFile) })
		}
		return
	}
	hasFiles := func(agent *Agent) bool {
		isFoundByName := func(file *File) bool { return file.Via == ViaProject || file.Via == ViaRule }
		return slices.ContainsFunc(w.model().Start(agent, ".").Files, isFoundByName)
	}
	needsIt := func(agent *Agent) bool {
		hasHost := slices.ContainsFunc(w.model().Start(agent, ".").Files, func(file *File) bool { return file.Via == ViaProject })
		return slices.Contains(agent.wiring.create, agentsFile) && !hasHost && !w.hasGuide(agent)
	}
	if inUse := w.model().InUse("."); !slices.ContainsFunc(inUse, hasFiles) || slices.ContainsFunc(inUse, needsIt) {
		w.try(agentsFile, outline(w.guide), func() bool { return true })
	}
}

func (w *wirer) wire(agent *Agent, pointer bool) {
	if agent.wiring.needsReadList {
		settings := w.model().read(aiderSettings).content
		if !w.try(aiderSettings, withRead(settings, w.cfg.Memory), func() bool { return w.loads(agent) }) {
			w.warn("add %s to `read:` in %s, so that %s gets it", w.cfg.Memory, aiderSettings, agent.Title)
		}
		return
	}
	if !w.hasGuide(agent) && !w.addFor(agent, false, func(*File) string { return w.guide }, func() bool { return w.hasGuide(agent) }) {
		w.warn("%s does not get %s, since none of its files can be written to", agent.Title, w.cfg.Memory)
		return
	}
	switch {
	case pointer || w.loads(agent):
	case agent.wiring.listsFiles:
		w.addInstruction(agent)
	case agent.imports.syntax != markdown.NoImports:
		line := func(host *File) string { return importLine(agent, host, w.cfg.Memory) }
		w.addFor(agent, true, line, func() bool { return w.loads(agent) })
	}
}

// addFor puts lines in the first of the agent's files where they work, or else in a new one.
func (w *wirer) addFor(agent *Agent, isImport bool, lines func(host *File) string, works func() bool) bool {
	for _, host := range w.model().Start(agent, ".").Files {
		if host.Via == ViaProject && !host.Unopened && w.add(host.Path, lines(host), works) {
			return true
		}
	}
	choices := agent.wiring.create
	name := choices[len(choices)-1]
	if i := slices.IndexFunc(choices, func(choice string) bool { return w.model().list(path.Dir(choice)) != nil }); i >= 0 {
		name = choices[i]
	}
	block := lines(&File{Path: name, Real: name})
	switch {
	case w.model().exists(name):
		return w.add(name, block, works)
	case isImport && Classify(name) != Rule:
		return false
	case agent.wiring.header != "":
		block = "---\n" + agent.wiring.header + "\n---\n\n" + block
	}
	return w.try(name, block, works)
}

// add puts a block at the end of a file or, where the agent would not see it there, at the top.
func (w *wirer) add(name, block string, works func() bool) bool {
	doc := w.model().read(name)
	problem := doc.err
	if problem == nil && (!utf8.ValidString(doc.content) || strings.Contains(doc.content, "\x00")) {
		problem = errors.New("it is not UTF-8 text")
	}
	if problem != nil {
		w.warn("%s is left as it is: %v", name, problem)
		return false
	}
	return endsInProse(doc.content) && w.try(name, withBlock(doc.content, block), works) || w.try(name, withBlockFirst(doc.content, block), works)
}

// try sets a file's content under its real name, and keeps that if it works.
func (w *wirer) try(name, content string, works func() bool) bool {
	if other := w.model().misnamed(name); other != "" { // the two could not both be checked out on macOS or Windows
		w.warn("agents look for %s, not %s; run `git mv %[2]s %[1]s`, then `ctxjournal init`", name, other)
		return false
	}
	if doc := w.model().read(name); errors.Is(doc.err, errTooLarge) { // content was not built on what it holds
		w.warn("%s is left as it is: %v", name, doc.err)
		return false
	}
	kept := w.work
	resolved, err := kept.Resolve(name)
	w.work, w.current = files.NewDraft(kept), nil
	worked := err == nil && w.work.Write(resolved, content) == nil && works()
	w.work, w.current = kept, nil
	return worked && kept.Write(resolved, content) == nil
}

func (w *wirer) warn(format string, args ...any) {
	if warning := fmt.Sprintf(format, args...); !slices.Contains(w.warnings, warning) {
		w.warnings = append(w.warnings, warning)
	}
}

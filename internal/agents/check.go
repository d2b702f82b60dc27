package agents

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"ctxjournal/internal/config"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/report"
	"ctxjournal/internal/text"
)

// Check reports what is wrong with how the given context files load: budget, import-cycle, import-depth, shadowed and not-loaded.
// The model should have no Machine, so that the result is the same everywhere.
func (m *Model) Check(cfg config.Config, contextFiles []string) []report.Finding {
	k := &checker{Model: m, cfg: cfg, checked: map[string]bool{}, found: map[subject]report.Finding{}, long: map[string]*File{}}
	m.assumesApproval = true // a nested file's imports do load when the agent starts at the top
	homes := map[string]bool{".": true}
	for _, name := range contextFiles {
		k.checked[name] = true
		if Classify(name) == Instructions {
			homes[Home(name)] = true
		}
	}
	maps.DeleteFunc(homes, func(dir string, _ bool) bool { return k.checked[dir+"/SKILL.md"] }) // no one starts an agent in a skill
	k.reportMemoryBudget(cfg.Memory, "ctxjournal prune")
	for _, name := range contextFiles {
		if config.IsPackagePage(name) && config.PageMarkerLine().MatchString(k.read(name).content) {
			k.reportMemoryBudget(name, "ctxjournal prune "+text.ShellWord(name))
		}
	}
	var heaviest *Context
	for _, dir := range slices.Sorted(maps.Keys(homes)) {
		for _, agent := range m.InUse(dir) {
			c := m.Start(agent, dir)
			k.reportCuts(c)
			k.reportLongFiles(c)
			k.reportSkips(c)
			k.reportPunctuatedImports(c)
			k.reportMisplacedSkills(agent, dir)
			if dir == "." && (heaviest == nil || startTokens(c) > startTokens(heaviest)) {
				heaviest = c
			}
		}
	}
	for _, agent := range All() { // a folder of skills may be the only sign of its agent
		k.reportMisplacedSkills(agent, ".")
	}
	k.reportLongNestedFiles()
	k.reportTokenBudget(heaviest)
	findings := slices.SortedFunc(maps.Values(k.found), func(a, b report.Finding) int { return cmp.Compare(a.Message, b.Message) })
	report.Sort(findings)
	return findings
}

type checker struct {
	*Model
	cfg     config.Config
	checked map[string]bool
	found   map[subject]report.Finding
	long    map[string]*File // nested files over the line budget, by real path
}

// subject is what a finding is about. Each gets one finding, however many agents and folders show it.
type subject struct {
	rule report.Rule
	name string
}

// note keeps the first finding on a subject, unless a later one is an error.
func (k *checker) note(about string, f report.Finding, at markdown.Span) {
	key := subject{f.Rule, about}
	earlier, exists := k.found[key]
	isWorse := f.Severity == report.Error && earlier.Severity != report.Error
	if !k.checked[f.File] || exists && !isWorse {
		return
	}
	k.found[key] = f.At(k.read(f.File).content, at.Start, at.End)
}

// wholeLine returns the span to report for the line that holds a byte. It runs to the end of the file; a finding shows its first line.
func (k *checker) wholeLine(name string, offset int) markdown.Span {
	content := k.read(name).content
	return markdown.Span{Start: strings.LastIndexByte(content[:offset], '\n') + 1, End: len(content)}
}

func (k *checker) reportSkips(c *Context) {
	for _, skip := range c.Skips {
		f := report.Finding{Severity: report.Warning, File: skip.By}
		if skip.Line > 0 {
			f.Target = k.read(skip.By).content[skip.at.Start+1 : skip.at.End]
		}
		switch skip.Fault {
		case Cycle:
			f.Rule, f.Message = report.ImportCycle, skip.Reason+"; remove this import, or put the path in backticks"
			k.note(strings.Join(slices.Compact(slices.Sorted(slices.Values(skip.cycle))), "\n"), f, skip.at)
		case TooDeep:
			f.Rule, f.Message = report.ImportDepth, fmt.Sprintf("%s never loads: it is %s; import it from higher up", skip.Path, skip.Reason)
			k.note(skip.Path, f, skip.at)
		case Shadowed:
			k.reportShadowed(c, skip)
		}
	}
}

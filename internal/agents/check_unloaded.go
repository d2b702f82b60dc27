package agents

import (
	"fmt"
	"iter"
	"path"
	"strings"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/report"
)

// reportPunctuatedImports reports each file that is imported only with punctuation straight after its path.
func (k *checker) reportPunctuatedImports(c *Context) {
	if !c.Agent.imports.punctuationBreaks {
		return
	}
	loadsAnyway := map[string]bool{}
	for _, file := range c.Files {
		loadsAnyway[file.Real] = true
	}
	for file, found := range k.importsIn(c) {
		loadsAnyway[k.read(k.join(c.Agent.imports.base(file), found.Word)).resolved] = true
	}
	for file, found := range k.importsIn(c) {
		name, marks := markdown.CutPunctuation(found.Word)
		target := k.join(c.Agent.imports.base(file), name)
		if marks == "" || Outside(target) || k.read(target).err != nil || loadsAnyway[k.read(target).resolved] {
			continue
		}
		reader := c.Agent.Title
		if found.Path == name && found.Trailing == "" {
			reader = "an older " + reader // the one that is modelled drops these marks
		}
		k.note(file.Real+"\n"+target, report.Finding{
			Rule: report.NotLoaded, Severity: report.Warning, File: file.Real, Target: name,
			Message: fmt.Sprintf("%s does not load %s: it takes %q for part of the name; put a space before that", reader, target, marks),
		}, markdown.Span{Start: found.Start - 1, End: found.End})
	}
}

// importsIn yields the imports of a context's files, each with the file that has it.
func (k *checker) importsIn(c *Context) iter.Seq2[*File, markdown.Import] {
	return func(yield func(*File, markdown.Import) bool) {
		for file := range c.All() {
			for _, found := range k.read(file.Path).imports[c.Agent] {
				if !yield(file, found) {
					return
				}
			}
		}
	}
}

// reportMisplacedSkills reports the skills in a folder's agent folders that the agent does not find.
// One that a context file names is left alone, since an agent can read it from there.
func (k *checker) reportMisplacedSkills(agent *Agent, dir string) {
	for _, in := range agent.layers {
		for _, src := range in.sources {
			if src.via != ViaSkill || !in.in.isInRepository() {
				continue
			}
			for _, skip := range k.misplacedSkills(dir, src) {
				file := k.read(skip.Path).resolved
				key := subject{report.NotLoaded, file}
				if _, known := k.found[key]; !known && !k.isNamed(skip.Path) {
					k.found[key] = report.Finding{Rule: report.NotLoaded, Severity: report.Warning, File: file, Line: 1, Column: 1,
						Message: agent.Title + " does not load this skill: " + skip.Reason}
				}
			}
		}
	}
}

// isNamed reports whether a file that speaks for the project gives the path of a skill, from its `skills` folder on.
// A page with no description may be only a document that skills share, so its name in any context file is enough.
func (k *checker) isNamed(skill string) bool {
	tail := skill[strings.LastIndex(skill, "/skill")+1:]
	mayBeDocument := path.Base(skill) != skillFile && k.read(skill).frontMatter().Value("description") == ""
	if mayBeDocument {
		tail = path.Base(skill)
	}
	for name := range k.checked {
		if (mayBeDocument || Classify(name) != Skill) && strings.Contains(k.read(name).content, tail) {
			return true
		}
	}
	return false
}

package agents

import (
	"regexp"
	"slices"
	"strings"

	"ctxjournal/internal/config"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

// The guide's own words for its two files. They show where those were when it was written.
var (
	guidedMemory = text.Pattern("Read `([^`\n]+)` before you start: it holds")
	guidedLog    = text.Pattern("ctxjournal recall PATH_OR_WORDS` or search `([^`\n]+)`")
)

// followMoves points earlier wiring at the journal's files, where the settings have moved them, and updates the guide's words.
func (w *wirer) followMoves() {
	var former []string // names of the memory file
	for _, agent := range All() {
		w.rewrite(agent, func(_ *File, content string) string {
			if !trailerAdvice().MatchString(content) {
				return content
			}
			if old := w.formerName(content, guidedMemory(), config.Default().Memory, w.cfg.Memory); old != "" {
				former, content = append(former, old), renamed(content, old, w.cfg.Memory)
			}
			if old := w.formerName(content, guidedLog(), config.Default().Log, w.cfg.Log); old != "" {
				content = renamed(content, old, w.cfg.Log)
			}
			return withCurrentGuide(content, w.guide)
		})
	}
	if !w.model().exists(config.Default().Memory) { // `check --fix` mends a guide, but not Aider's list
		former = append(former, config.Default().Memory)
	}
	for _, agent := range All() {
		w.rewrite(agent, func(host *File, content string) string {
			for _, found := range w.importsOf(agent, host, content, former) {
				content = content[:found.Start-1] + strings.TrimSuffix(importLine(agent, host, w.cfg.Memory), "\n") + content[found.End:]
			}
			return content
		})
	}
	w.moveInstruction(former)
	settings := w.model().read(aiderSettings).content
	for _, item := range parseYAML(settings).list("read") {
		if slices.Contains(former, item.Pattern) {
			w.try(aiderSettings, withReadAt(settings, item, w.cfg.Memory), func() bool { return w.loads(Find("aider")) })
			break
		}
	}
}

// formerName is the path that a guide gives in place of the present one, or "". A reworded guide can only give the usual path.
func (w *wirer) formerName(content string, words *regexp.Regexp, usual, present string) string {
	named := words.FindStringSubmatch(content)
	switch {
	case named != nil && named[1] != present:
		return named[1]
	case named != nil || w.model().exists(usual) || strings.Contains(content, present):
		return ""
	}
	return usual
}

// renamed replaces a path wherever it stands alone, other than as an import.
func renamed(content, from, to string) string {
	for _, around := range []string{"``", "  ", " .", " ,"} {
		content = strings.ReplaceAll(content, around[:1]+from+around[1:], around[:1]+to+around[1:])
	}
	return content
}

// dropImports takes out each import of the memory file that has a line to itself, as Wire writes them.
func (w *wirer) dropImports() {
	w.dropInstruction()
	for _, agent := range All() {
		w.rewrite(agent, func(host *File, content string) string {
			for _, found := range w.importsOf(agent, host, content, []string{w.cfg.Memory}) {
				content = withoutLine(content, found.Start-1, found.End)
				if strings.TrimSpace(content[markdown.BodyStart(content):]) == "" {
					content = withBlock(content, "Read `"+w.cfg.Memory+"` before you start.\n")
				}
			}
			return content
		})
	}
}

// withoutLine removes the line that holds only the given bytes, and the blank line that set it apart.
func withoutLine(content string, start, end int) string {
	before := content[:start]
	rest, after, _ := strings.Cut(content[end:], "\n")
	if strings.TrimSpace(rest) != "" || start > markdown.BodyStart(content) && !strings.HasSuffix(before, "\n") {
		return content
	}
	newline := text.LineEnd(content)
	if strings.HasSuffix(before, newline+newline) && (after == "" || strings.HasPrefix(after, newline)) {
		before = strings.TrimSuffix(before, newline)
	}
	return before + after
}

// importsOf returns a file's imports of any of the paths, the last first.
func (w *wirer) importsOf(agent *Agent, host *File, content string, paths []string) []markdown.Import {
	if paths == nil {
		return nil
	}
	found := slices.DeleteFunc(agent.imports.syntax.Find(content), func(one markdown.Import) bool {
		return !slices.Contains(paths, w.model().join(agent.imports.base(host), one.Path))
	})
	slices.Reverse(found)
	return found
}

// rewrite changes each file that an agent starts with, other than the memory file.
func (w *wirer) rewrite(agent *Agent, change func(host *File, content string) string) {
	for _, host := range slices.Collect(w.model().Start(agent, ".").All()) {
		doc := w.model().read(host.Path)
		if doc.err != nil || host.Real == w.model().read(w.cfg.Memory).resolved || Classify(host.Real) == Memory {
			continue
		}
		if changed := change(host, doc.content); changed != doc.content {
			w.try(host.Path, changed, func() bool { return true })
		}
	}
}

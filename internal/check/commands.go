package check

import (
	"encoding/json"
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/report"
	"ctxjournal/internal/text"
)

// manifest is the scripts or targets that a file defines.
type manifest struct {
	names []string
	open  bool // it has more than can be read from it: includes, pattern rules, or a syntax error
}

// tool is a family of runners that share a kind of manifest.
type tool struct {
	noun  string
	files []string
	parse func(content string) manifest
}

func toolOf(runner string) tool {
	switch runner {
	case "make":
		return tool{"target", []string{"Makefile", "makefile", "GNUmakefile"}, parseMakefile}
	case "just":
		return tool{"recipe", []string{"justfile", "Justfile", ".justfile"}, parseJustfile}
	}
	return tool{"script", []string{"package.json"}, parsePackage}
}

func isManifest(name string) bool {
	switch path.Base(name) {
	case "package.json", "Makefile", "makefile", "GNUmakefile", "justfile", "Justfile", ".justfile":
		return true
	}
	return false
}

func parsePackage(content string) manifest {
	var file struct{ Scripts map[string]json.RawMessage }
	m := manifest{open: json.Unmarshal([]byte(strings.TrimPrefix(content, text.BOM)), &file) != nil}
	for name := range file.Scripts {
		m.names = append(m.names, name)
	}
	slices.Sort(m.names)
	return m
}

func parseMakefile(content string) manifest {
	var m manifest
	for line := range strings.Lines(strings.NewReplacer("\\\r\n", " ", "\\\n", " ").Replace(strings.TrimPrefix(content, text.BOM))) {
		if line[0] == '\t' || line[0] == '#' {
			continue
		}
		line = strings.TrimSpace(line)
		targets, rest, isRule := strings.Cut(line, ":")
		switch {
		case strings.HasPrefix(strings.TrimLeft(line, "-s"), "include ") || strings.HasPrefix(line, "$("):
			m.open = true
		case isRule && !strings.Contains(targets, "=") && !strings.HasPrefix(strings.TrimLeft(rest, ":"), "="):
			m.names = append(m.names, strings.Fields(targets)...)
			m.open = m.open || strings.Contains(targets, "$") || targets == ".DEFAULT"
		}
	}
	return m
}

func parseJustfile(content string) manifest {
	var m manifest
	for line := range strings.Lines(strings.TrimPrefix(content, text.BOM)) {
		words := strings.FieldsFunc(line, func(c rune) bool { return c <= ' ' || c == ':' || c == '@' || c == '?' })
		switch {
		case line[0] <= ' ' || line[0] == '#' || len(words) == 0:
		case words[0] == "import" && !strings.Contains(line, ":"), words[0] == "set" && strings.Contains(line, "fallback"):
			m.open = true
		case len(words) > 1 && (words[0] == "alias" || words[0] == "mod"):
			m.names = append(m.names, words[1])
		case strings.Contains(strings.ReplaceAll(line, ":=", ""), ":"):
			m.names = append(m.names, words[0])
		}
	}
	return m
}

func (m manifest) defines(name string) bool {
	return slices.ContainsFunc(m.names, func(defined string) bool {
		before, after, isPattern := strings.Cut(defined, "%")
		return defined == name || isPattern && strings.HasPrefix(name, before) && strings.HasSuffix(name, after)
	})
}

func (c *checker) manifest(t tool, file string) manifest {
	m, known := c.manifests[file]
	if !known {
		content, readable := c.current(file)
		m = t.parse(content)
		m.open = m.open || !readable
		c.manifests[file] = m
	}
	return m
}

// judgeCommand checks that a script or target is defined where the command would look, or in any folder that the text may mean.
func (c *checker) judgeCommand(d *document, call mention.Command) {
	t, name := toolOf(call.Runner), call.In(d.Content)
	nearby := c.manifestsFor(d, call, t)
	defines := func(file string) bool { return c.now.has(file) && c.manifest(t, file).defines(name) }
	if len(nearby) == 0 || slices.ContainsFunc(nearby, defines) || c.runsElsewhere(d, call.Near) || call.Passage.Dated || matchesAny(c.Config.Ignore, name) {
		return
	}
	written := name
	if t.noun == "script" {
		written = `"` + name + `"`
	}
	holds := func(content string) bool { return strings.Contains(content, written) && t.parse(content).defines(name) }
	if c.mayComeFromElsewhere(t, call, nearby, name) || !c.isNewLoss(d, call.Span, nearby, holds) {
		return
	}
	f := report.Finding{Rule: report.CommandMissing, Severity: report.Warning, Target: name}
	for _, file := range nearby {
		if lost, proven := c.findLoss(d, call.Span, file, holds); proven {
			if f.Commit = lost.commit; c.now.has(file) || !slices.ContainsFunc(c.everyManifest(t), defines) {
				f.Severity = report.Error // else the whole project moved, and the command may be run there
			}
			f.Message = file + " has no " + t.noun + " " + name + " since " + describeChange(lost.commit)
			edited := c.standing(d, call.Span, call.Passage, lost.step) != unchanged
			if !d.saysAbsent(wholeCommand(d, call), call.Passage) && (!edited || !d.speaksOfChange(call.Span, call.Passage)) {
				c.add(d, call.Span, f, nil)
			}
			return
		}
	}
	// With no history, only a project's own instructions are evidence of what it should define: rules and skills are often shared.
	nearby = slices.DeleteFunc(nearby, func(file string) bool { return !c.now.has(file) })
	if !call.Sure || len(nearby) == 0 || !d.speaksForProject() || slices.ContainsFunc(c.everyManifest(t), defines) ||
		slices.ContainsFunc(nearby, func(file string) bool { return c.manifest(t, file).open }) || placeholderName().MatchString(name) || d.leavesOpen(call.Span, call.Passage) {
		return
	}
	f.Message = nearby[0] + " has no " + t.noun + " " + name
	if near, found := text.Nearest(name, c.manifest(t, nearby[0]).names); found {
		f.Message, f.Candidates = f.Message+"; did you mean "+near+"?", []string{near}
	}
	c.add(d, call.Span, f, nil)
}

// wholeCommand is a command's bytes from the name of its runner on.
func wholeCommand(d *document, call mention.Command) markdown.Span {
	return markdown.Span{Start: max(strings.LastIndex(d.Content[:call.Start], call.Runner+" "), call.Passage.Start), End: call.End}
}

// manifestsFor lists the manifests, present or past, that a command may be meant for, the likeliest first.
func (c *checker) manifestsFor(d *document, call mention.Command, t tool) []string {
	if call.Anywhere {
		return c.everyManifest(t)
	}
	var dirs, found []string
	for near, left := call.Near, nearestFolders; near != nil && left > 0; near, left = near.Outer, left-1 {
		if place := c.placeOf(d, near.Folder); place != "" {
			dirs = append(dirs, place)
		}
	}
	for _, dir := range append(dirs, d.bases...) {
		for _, base := range t.files {
			if file := path.Join(dir, base); c.now.has(file) || len(c.trail.Events(file)) > 0 {
				found = append(found, file)
			}
		}
	}
	return found
}

func (c *checker) everyManifest(t tool) []string {
	var found []string
	for _, base := range t.files {
		found = append(found, slices.DeleteFunc(slices.Clone(c.now.named()[base]), foreign)...)
	}
	return found
}

// mayComeFromElsewhere reports whether a name that no manifest defines can still run:
// as a target of an included file, or as a program that a dependency or the runner itself brings.
func (c *checker) mayComeFromElsewhere(t tool, call mention.Command, nearby []string, name string) bool {
	if t.noun == "script" {
		builtIn := slices.Contains([]string{"install", "add", "publish", "pack", "version", "audit", "update", "upgrade", "link", "setup", "deploy", "init"}, name) ||
			call.Runner == "bun" && (name == "test" || name == "build")
		return builtIn && !call.Sure || call.Runner != "npm" && slices.ContainsFunc(nearby, func(file string) bool {
			content, _ := c.current(file)
			return strings.Contains(content, `"`+name+`":`) || strings.Contains(content, `/`+name+`":`) || name == "tsc"
		})
	}
	if !slices.ContainsFunc(nearby, func(file string) bool { return c.now.has(file) && c.manifest(t, file).open }) {
		return false
	}
	for _, file := range c.now.files {
		if extension := path.Ext(file.Path); extension == ".mk" || extension == ".just" || extension == ".make" || strings.Contains(file.Path, "Makefile") {
			if c.manifest(t, file.Path).defines(name) {
				return true
			}
		}
	}
	return false
}

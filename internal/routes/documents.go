package routes

import (
	"errors"
	"io/fs"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/history"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/report"
)

// document is one context file.
type document struct {
	name     string // with symlinks followed
	kind     agents.Kind
	bases    []string // the folders that its paths may start from, the likeliest first
	alias    string   // the symlink that leads to it, else its own name
	template string   // if it is part of a template, the folder beyond which nothing concerns it

	copied  bool // most of its paths were never here, so it may be a copy of another project's
	reached bool // it is checked only because another leads to it

	content   string
	failure   error // why there is no content
	malformed string
	crowded   bool // it has more mentions than are checked
	recounts  bool // it is a skill written up from one piece of work, so its steps may be only what was done then
	mentions  []*mention
	globs     []*mention // of its front matter
	commands  []command
	ignored   []markdown.Span

	lineage history.Lineage
	places  map[*mention]string // where the folders that it names are; "" if nowhere
	titles  map[*mention]bool   // which of its diagrams' top lines only name the project
	made    map[string]bool     // which paths it says get made
	remote  map[string]bool     // see remoteLabels
}

var (
	errNotText = errors.New("it is not UTF-8 text; save it as UTF-8")
	errTooDeep = errors.New("a line of it nests hundreds of quotations or lists")
)

// foreign reports whether a file belongs to another project that this one only keeps a copy of.
func foreign(name string) bool {
	for dir := range strings.SplitSeq(parent(name), "/") {
		switch strings.ToLower(strings.Trim(dir, "_.")) {
		case "node_modules", "vendor", "vendored", "third_party", "third-party", "thirdparty", "3rdparty", "site-packages",
			"testdata", "test-data", "test_data", "fixtures", "fixture", "test-fixtures", "test_fixtures", "snapshots", "golden":
			return true
		}
	}
	return false
}

// templateOf returns the template folder that holds a file, or "".
func templateOf(name string) string {
	for dir := agents.Home(name); dir != "."; dir = parent(dir) {
		switch base := strings.ToLower(strings.Trim(path.Base(dir), "_.")); {
		case base == "templates", base == "template", base == "scaffold", base == "scaffolds", base == "skeleton", base == "boilerplate",
			strings.HasPrefix(base, "{{"):
			return dir
		}
	}
	return ""
}

// isShipped reports whether a document lies among the files that a program carries to its users. It may be
// about its own folder, but any other path in it is likely one of the project that it is installed in.
func (d *document) isShipped() bool {
	return slices.Contains([]string{"assets", "resources"}, path.Base(d.reach()))
}

// isRecord reports whether a file tells of the past: the journal's log and archive, a decision record, a changelog, or what was put away.
func (c *checker) isRecord(name string) bool {
	if name == c.Config.Log || name == c.Config.Archive() || strings.HasPrefix(strings.ToUpper(path.Base(name)), "CHANGELOG") {
		return true
	}
	if agents.Classify(name) != agents.NotContext {
		return isPutAway(name)
	}
	if _, inside := under(c.Config.Decisions, name); inside {
		return true
	}
	return slices.ContainsFunc(strings.Split(strings.ToLower(parent(name)), "/"), func(dir string) bool {
		dir = strings.TrimPrefix(dir, ".")
		return dir == "adr" || dir == "adrs" || strings.HasSuffix(dir, "decisions") || dir == "decision-records"
	})
}

// isPutAway reports whether a context file is in an archive of an agent's or of the docs. Elsewhere, archive/ may be a package.
func isPutAway(name string) bool {
	dirs := strings.Split(strings.ToLower(parent(name)), "/")
	if agents.Classify(name) == agents.Skill {
		dirs = dirs[:len(dirs)-1] // the skill's own name
	}
	at := slices.IndexFunc(dirs, func(dir string) bool {
		return slices.Contains([]string{"archive", "archived"}, strings.Trim(dir, "_."))
	})
	return at >= 0 && (dirs[at] != "archive" || dirs[0] == "docs" || strings.HasPrefix(dirs[0], "."))
}

// gather reads the context files, then what they import and, for a deep check, what they lead to.
// It shows the first of these to found before it reads any.
func (c *checker) gather(found func([]*document)) []*document {
	var all, next []*document
	seen := map[string]bool{}
	take := func(name string, kind agents.Kind) {
		actual, _ := c.now.locate(name)
		entry, isFile := c.now.file(actual)
		chosen := matchesAny(c.Config.Include, name)
		if seen[actual] || !isFile || matchesAny(c.Config.Exclude, name) || matchesAny(c.Config.Exclude, actual) {
			return
		}
		if entry.Mode[:3] != "100" {
			if _, broken := c.now.deadEnd(name); all == nil && !broken && entry.Mode == git.ModeSymlink {
				c.passOver(name, leadsOutside)
			}
			return
		}
		if reason := c.reasonToSkip(actual); reason != "" && !chosen {
			if all == nil { // else it is only named by a context file
				c.passOver(name, reason)
			}
			return
		}
		d := &document{name: actual, kind: kind, bases: basesOf(actual, name), alias: name, reached: all != nil || !chosen && name != actual && !isContext(actual)}
		d.places, d.titles, d.made = map[*mention]string{}, map[*mention]bool{}, map[string]bool{}
		if !chosen {
			d.template = templateOf(actual)
		}
		seen[actual], next = true, append(next, d)
	}
	for _, file := range c.now.files {
		c.offer(file.Path, take)
	}
	found(next)
	for len(next) > 0 {
		round := next
		all, next = append(all, round...), nil
		c.load(round)
		for _, d := range round {
			for _, name := range c.leadsTo(d) {
				take(name, agents.Classify(name))
			}
		}
	}
	return all
}

// offer passes on a path if it is a context file, or the context files behind it if it is a link to a rules folder.
func (c *checker) offer(name string, take func(string, agents.Kind)) {
	kind := agents.Classify(name)
	if name == c.Config.Memory {
		kind = agents.Memory
	}
	if kind != agents.NotContext || len(c.Config.Include) > 0 && matchesAny(c.Config.Include, name) {
		take(name, kind)
	}
	if !strings.HasSuffix(name, "rules") && !strings.Contains(name, "rules/") {
		return
	}
	if actual, _ := c.now.locate(name); actual != name && actual != "." && c.now.isFolder(actual) {
		for _, file := range c.now.below(actual) {
			if alias := name + file.Path[len(actual):]; agents.Classify(alias) == agents.Rule {
				take(alias, agents.Rule)
			}
		}
	}
}

// basesOf lists a file's folder and those above it. A linked file has those of the link too.
func basesOf(names ...string) []string {
	var bases []string
	for _, name := range names {
		for dir := parent(name); dir != "."; dir = parent(dir) {
			if !slices.Contains(bases, dir) {
				bases = append(bases, dir)
			}
		}
	}
	return append(bases, ".")
}

func (c *checker) load(documents []*document) {
	queue := make(chan *document)
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(documents), 4) {
		workers.Go(func() {
			for d := range queue {
				if d.content, d.failure = c.now.read(d.name); strings.Contains(d.content, "\x00") {
					d.content, d.failure = "", errNotText
				} else if nestsTooDeep(d.content) {
					d.content, d.failure = "", errTooDeep
				}
				d.scan()
			}
		})
	}
	for _, d := range documents {
		queue <- d
	}
	close(queue)
	workers.Wait()
}

// leadsTo lists the prose that a document imports and, for a deep check, the Markdown files that it names.
func (c *checker) leadsTo(d *document) []string {
	var names []string
	for _, m := range d.mentions {
		imported := m.form == asImport && (isMarkdown(m.path) || slices.Contains([]string{"", ".txt", ".rst"}, path.Ext(m.path)))
		if !imported && (!c.Deep || !isMarkdown(m.path)) || m.pattern || d.isIgnored(m.Span) {
			continue
		}
		if r := c.resolve(d, m); r.found >= 0 {
			names = append(names, r.readings[r.found].path)
		}
	}
	return names
}

func (d *document) isIgnored(span markdown.Span) bool {
	i, _ := slices.BinarySearchFunc(d.ignored, span.Start, func(line markdown.Span, at int) int { return line.End - at })
	return i < len(d.ignored) && d.ignored[i].Start <= span.Start
}

// unreadable says what keeps a document from being read as its author meant.
func (c *checker) unreadable(d *document) {
	f := report.Finding{Rule: report.Unreadable, Severity: report.Error, File: d.name, Line: 1, Column: 1}
	switch {
	case errors.Is(d.failure, files.ErrTooLarge):
		f.Message = "not checked: it is over the limit of 4 MiB; split it, or list it under check.exclude"
	case errors.Is(d.failure, errNotText), errors.Is(d.failure, errTooDeep), errors.Is(d.failure, fs.ErrPermission):
		f.Message = "not checked: " + d.failure.Error()
	case d.failure != nil: // gaps names it
		return
	case d.crowded:
		f.Severity, f.Message = report.Warning, "only its first 10,000 paths were checked; split it"
	case d.malformed != "" && d.kind != agents.NotContext && d.template == "":
		f.Severity, f.Message = report.Warning, "the front matter is broken: "+d.malformed
	default:
		return
	}
	if c.base == "" || len(d.lineage.Edits) > 0 || !c.atBase().has(d.name) {
		c.findings = append(c.findings, f)
	}
}

// speaksForProject reports whether a document was written for this repository alone.
func (d *document) speaksForProject() bool {
	return d.kind == agents.Instructions || d.kind == agents.Memory
}

// isAboutThisProject reports whether what a document names can be expected here with no proof from history.
func (d *document) isAboutThisProject() bool { return d.template == "" && !d.copied }

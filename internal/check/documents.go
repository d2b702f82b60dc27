package check

import (
	"errors"
	"io/fs"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/pathhistory"
	"ctxjournal/internal/report"
)

// document is one context file.
type document struct {
	name string // with symlinks followed
	*mention.File
	bases    []string // the folders that its paths may start from, the likeliest first
	alias    string   // the symlink that leads to it, else its own name
	template string   // if it is part of a template, the folder beyond which nothing concerns it

	copied  bool // most of its paths were never here, so it may be a copy of another project's
	reached bool // it is checked only because another leads to it

	failure error // why there is no content

	lineage pathhistory.Lineage
	places  map[*mention.Mention]string // where the folders that it names are; "" if nowhere
	titles  map[*mention.Mention]bool   // which of its diagrams' top lines only name the project
	made    map[string]bool             // which paths it says get made
	routes  map[*mention.Mention]route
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
		d := &document{name: actual, File: &mention.File{Kind: kind}, routes: map[*mention.Mention]route{}, bases: basesOf(actual, name), alias: name, reached: all != nil || !chosen && name != actual && !isContext(actual)}
		d.places, d.titles, d.made = map[*mention.Mention]string{}, map[*mention.Mention]bool{}, map[string]bool{}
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
				if d.Content, d.failure = c.now.read(d.name); strings.Contains(d.Content, "\x00") {
					d.Content, d.failure = "", errNotText
				} else if mention.NestsTooDeep(d.Content) {
					d.Content, d.failure = "", errTooDeep
				}
				d.File = mention.Scan(d.Content, d.Kind)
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
	for _, m := range d.Mentions {
		imported := m.Form == mention.AsImport && (mention.IsMarkdown(m.Path) || slices.Contains([]string{"", ".txt", ".rst"}, path.Ext(m.Path)))
		if !imported && (!c.Deep || !mention.IsMarkdown(m.Path)) || m.Pattern || d.IsIgnored(m.Span) {
			continue
		}
		if r := c.resolve(d, m); r.found >= 0 {
			names = append(names, r.readings[r.found].path)
		}
	}
	return names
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
	case d.Crowded:
		f.Severity, f.Message = report.Warning, "only its first 10,000 paths were checked; split it"
	case d.Malformed != "" && d.Kind != agents.NotContext && d.template == "":
		f.Severity, f.Message = report.Warning, "the front matter is broken: "+d.Malformed
	default:
		return
	}
	if c.base == "" || len(d.lineage.Edits) > 0 || !c.atBase().has(d.name) {
		c.findings = append(c.findings, f)
	}
}

// speaksForProject reports whether a document was written for this repository alone.
func (d *document) speaksForProject() bool {
	return d.Kind == agents.Instructions || d.Kind == agents.Memory
}

// isAboutThisProject reports whether what a document names can be expected here with no proof from history.
func (d *document) isAboutThisProject() bool { return d.template == "" && !d.copied }

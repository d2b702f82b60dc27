package check

import (
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/check/policy"
	"ctxjournal/internal/check/resolve"
	"ctxjournal/internal/check/snapshot"
	"ctxjournal/internal/config"
	"ctxjournal/internal/git"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/report"
)

// finder chooses the files to check, each once.
type finder struct {
	now     *snapshot.Snapshot
	options *Options
	result  *Result         // which it tells of the context files that it passes over
	seen    map[string]bool // by real name
}

// contextFiles lists the files that agents load by name, and those that the settings add.
func (f *finder) contextFiles() []resolve.Source {
	var sources []resolve.Source
	take := func(name string, kind agents.Kind) {
		if source, passedOver := f.choose(name, kind); passedOver != "" {
			f.result.passOver(name, passedOver)
		} else if source.Name != "" {
			sources = append(sources, source)
		}
		if f.options.Explain && !f.isTaken(name) {
			f.result.Explained = append(f.result.Explained, ExplainUnread(name, &f.options.Config))
		}
	}
	for _, file := range f.now.Files {
		kind := agents.Classify(file.Path)
		if file.Path == f.options.Config.Memory {
			kind = agents.Memory
		} else if kind == agents.NotContext && f.isPluginPrompt(file.Path) {
			kind = agents.Prompt
		}
		if kind != agents.NotContext || snapshot.MatchesAny(f.options.Config.Include, file.Path) {
			take(file.Path, kind)
		}
		if file.Mode == git.ModeSymlink {
			for _, alias := range f.filesBehind(file.Path) {
				take(alias, agents.Classify(alias))
			}
		}
	}
	return sources
}

// isPluginPrompt reports whether a file is a command or a subagent of a plugin for Claude Code. Its name alone does not show that.
func (f *finder) isPluginPrompt(name string) bool {
	if !strings.HasSuffix(name, ".md") || path.Base(name) == "README.md" {
		return false
	}
	for dir := snapshot.Parent(name); dir != "."; dir = snapshot.Parent(dir) {
		if base := path.Base(dir); base == "commands" || base == "agents" {
			return f.now.Has(path.Join(snapshot.Parent(dir), ".claude-plugin/plugin.json"))
		}
	}
	return false
}

// isTaken reports whether the file behind a name has been chosen.
func (f *finder) isTaken(name string) bool {
	actual, _ := f.now.Locate(name)
	return f.seen[actual]
}

// ExplainUnread says why a check does not read a file.
func ExplainUnread(name string, settings *config.Config) report.Explanation {
	reason := policy.ReasonNotToRead(name, settings)
	return report.Finding{File: name}.Explained(report.Silent, reason.ID, reason.Why)
}

// filesBehind lists the rules and prompts that an agent finds through a symlink to a folder, by their names through it.
func (f *finder) filesBehind(link string) (aliases []string) {
	actual, _ := f.now.Locate(link)
	isHidden := strings.Contains("/"+link, "/.") // as every agent's folder is
	if !isHidden || actual == "." {
		return nil
	}
	for _, file := range f.now.Below(actual) {
		alias := link + file.Path[len(actual):]
		if kind := agents.Classify(alias); kind == agents.Rule || kind == agents.Prompt {
			aliases = append(aliases, alias)
		}
	}
	return aliases
}

// choose returns the file behind a name if it is to be checked. Else it returns the zero source, and any reason that the user should hear.
func (f *finder) choose(name string, kind agents.Kind) (source resolve.Source, passedOver string) {
	settings := &f.options.Config
	actual, _ := f.now.Locate(name)
	if f.seen[actual] || snapshot.MatchesAny(settings.Exclude, name) || snapshot.MatchesAny(settings.Exclude, actual) {
		return source, ""
	}
	if mode := f.now.File(actual).Mode; !git.IsRegular(mode) {
		if _, broken := f.now.DeadEnd(name); mode == git.ModeSymlink && !broken {
			return source, "not checked, as a symlink that leaves the repository"
		}
		return source, ""
	}
	included := snapshot.MatchesAny(settings.Include, name)
	if exception, skipped := policy.DecideFile(actual, settings); skipped && !included {
		return source, exception.Note
	}
	f.seen[actual] = true
	linksToOtherFile := f.now.File(name).Mode == git.ModeSymlink && !resolve.IsContext(actual)
	return resolve.Source{Name: actual, Alias: name, Kind: kind, Included: included, Indirect: linksToOtherFile && !included}, ""
}

// load reads some files, then what they import and, for a deep check, what they lead to.
func (f *finder) load(project *resolve.Project, sources []resolve.Source) []*resolve.Document {
	if len(sources) == 0 {
		return nil
	}
	documents := make([]*resolve.Document, len(sources))
	snapshot.InParallel(len(sources), func(i int) { documents[i] = project.Load(sources[i]) })
	var next []resolve.Source
	for _, d := range documents {
		for _, name := range f.leadsTo(d) {
			if source, _ := f.choose(name, agents.Classify(name)); source.Name != "" {
				next = append(next, source)
			}
		}
	}
	return append(documents, f.load(project, next)...)
}

// leadsTo lists the prose that a document imports and, for a deep check, the Markdown files that it names.
func (f *finder) leadsTo(d *resolve.Document) (names []string) {
	for _, m := range d.Mentions {
		if !f.follows(m) || m.Pattern || d.IsIgnored(m.Span) {
			continue
		}
		if r := d.Resolve(m); r.Exists() {
			names = append(names, r.Readings[r.Found].Path)
		}
	}
	return names
}

func (f *finder) follows(m *mention.Mention) bool {
	if m.Form == mention.AsImport {
		return markdown.IsFile(m.Path) || slices.Contains([]string{"", ".txt", ".rst"}, path.Ext(m.Path))
	}
	return f.options.Deep && markdown.IsFile(m.Path) && !m.Passage.Changelog
}

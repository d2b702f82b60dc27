package agents

import (
	"cmp"
	"encoding/json"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/pelletier/go-toml/v2"
	"github.com/tailscale/hujson"

	"ctxjournal/internal/text"
)

// readSettings decodes one of an agent's settings files over what earlier ones set. A broken one is reported.
func readSettings[Settings any](l *loader, dir, name string, into *Settings) {
	name = l.join(dir, name)
	if dir == "" || !l.exists(name) {
		return
	}
	doc := l.read(name)
	content, err := []byte(strings.TrimPrefix(doc.content, text.BOM)), doc.err
	switch {
	case err != nil || strings.TrimSpace(doc.content) == "":
	case path.Ext(name) == ".toml":
		err = toml.Unmarshal(content, into)
	default:
		if content, err = hujson.Standardize(content); err == nil {
			err = json.Unmarshal(content, into)
		}
	}
	if err != nil {
		l.skip(Skip{Path: name}, Unreadable, "its settings are left out: "+err.Error())
	}
}

// rewrite replaces each source of the agent's layers with what change makes of it.
func (l *loader) rewrite(change func(folderSet, source) []source) {
	l.layers = slices.Clone(l.layers)
	for i, in := range l.layers {
		l.layers[i].sources = nil
		for _, src := range in.sources {
			l.layers[i].sources = append(l.layers[i].sources, change(in.in, src)...)
		}
	}
}

type claudeSettings struct {
	ClaudeMdExcludes    []string
	AutoMemoryEnabled   *bool
	AutoMemoryDirectory string
	PluginConfigs       struct {
		AgentsMd struct {
			Options struct{ InstructionFiles string }
		} `json:"agents-md@builtin"`
	}
}

func configureClaude(l *loader) {
	var own claudeSettings // the user's and the administrator's
	readSettings(l, l.machine.ClaudeHome, "settings.json", &own)
	l.excludes = slices.Clone(own.ClaudeMdExcludes)
	readSettings(l, l.machine.Managed, "managed-settings.json", &own)
	l.excludes = append(l.excludes, own.ClaudeMdExcludes...)
	enabled := own.AutoMemoryEnabled
	for _, dir := range slices.Compact([]string{".", l.Dir}) {
		for _, name := range []string{".claude/settings.json", ".claude/settings.local.json"} {
			// These files can be long, and seldom bear on loading.
			if !text.ContainsAny(l.read(l.join(dir, name)).content, "claudeMdExcludes", "autoMemory") {
				continue
			}
			var project claudeSettings
			readSettings(l, dir, name, &project)
			l.excludes, enabled = append(l.excludes, project.ClaudeMdExcludes...), cmp.Or(project.AutoMemoryEnabled, enabled)
		}
	}
	isTurnedOff := l.machine.NoAutoMemory || enabled != nil && !*enabled
	switch {
	case l.machine.ClaudeHome == "" || isTurnedOff:
	case own.AutoMemoryDirectory != "":
		l.notes = l.absolute(l.join(".", own.AutoMemoryDirectory))
	default:
		l.notes = filepath.Join(l.machine.ClaudeHome, "projects", notAlphanumeric().ReplaceAllString(l.machine.Project, "-"), "memory")
	}
	l.importsApproved = sync.OnceValue(func() bool { return l.assumesApproval || hasClaudeApproval(l) })
	mode := own.PluginConfigs.AgentsMd.Options.InstructionFiles
	l.rewrite(func(in folderSet, src source) []source {
		isAgentsFile := path.Base(src.glob) == agentsFile
		isUnmanaged := src.via != ViaSkill && (in == claudeFolder || in == ancestors)
		switch {
		case mode == "claude-md-and-agents-md":
			src.hiddenBy = nil
		case mode == "claude-md" && isAgentsFile, mode == "managed-only" && (isAgentsFile || isUnmanaged):
			return nil
		}
		return []source{src}
	})
}

// hasClaudeApproval reports whether the user said yes when Claude Code asked about this project's external imports.
func hasClaudeApproval(l *loader) bool {
	var state struct {
		Projects map[string]struct{ HasClaudeMdExternalIncludesApproved bool }
	}
	readSettings(l, l.machine.Home, ".claude.json", &state)
	readSettings(l, l.machine.ClaudeHome, ".claude.json", &state)
	return state.Projects[filepath.ToSlash(l.machine.Project)].HasClaudeMdExternalIncludesApproved
}

var notAlphanumeric = text.Pattern(`[^A-Za-z0-9]`)

func (l *loader) excluded(name string) bool {
	return slices.ContainsFunc(l.excludes, func(glob string) bool {
		return doublestar.MatchUnvalidated(glob, filepath.ToSlash(cmp.Or(l.machine.Root, "/")+"/"+name)) ||
			doublestar.MatchUnvalidated(glob, filepath.ToSlash(l.absolute(name)))
	})
}

type codexSettings struct {
	MaxBytes  *int     `toml:"project_doc_max_bytes"`
	Fallbacks []string `toml:"project_doc_fallback_filenames"`
	Markers   []string `toml:"project_root_markers"`
}

func configureCodex(l *loader) {
	var own, project codexSettings
	readSettings(l, l.machine.CodexHome, "config.toml", &own)
	if own.Markers != nil { // a project cannot set them
		l.findTop(own.Markers, false)
	}
	for _, dir := range descent(".", l.Dir) {
		readSettings(l, dir, ".codex/config.toml", &project)
	}
	if limit := cmp.Or(project.MaxBytes, own.MaxBytes); limit != nil {
		l.ChainBytes = max(*limit, 0)
	}
	fallbacks, fromRepo := own.Fallbacks, project.Fallbacks != nil
	if fromRepo {
		fallbacks = project.Fallbacks
	}
	l.rewrite(func(in folderSet, src source) []source {
		sources := []source{src}
		if in != topToStart || src.glob != agentsFile {
			return sources
		}
		earlier := []string{overrideFile, agentsFile}
		for _, name := range fallbacks {
			if name != "" && !slices.Contains(earlier, name) {
				sources = append(sources, source{glob: name, hiddenBy: slices.Clone(earlier), fromRepo: fromRepo})
				earlier = append(earlier, name)
			}
		}
		return sources
	})
}

type geminiSettings struct {
	Context struct {
		FileName              oneOrMore
		MemoryBoundaryMarkers []string
	}
}

// oneOrMore is a JSON string or list of strings.
type oneOrMore []string

func (o *oneOrMore) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		data = slices.Concat([]byte("["), data, []byte("]"))
	}
	return json.Unmarshal(data, (*[]string)(o))
}

func configureGemini(l *loader) {
	var own, project geminiSettings
	readSettings(l, l.machine.Home, ".gemini/settings.json", &own)
	readSettings(l, l.Dir, ".gemini/settings.json", &project)
	if markers := project.Context.MemoryBoundaryMarkers; markers != nil {
		l.findTop(markers, true)
	} else if own.Context.MemoryBoundaryMarkers != nil {
		l.findTop(own.Context.MemoryBoundaryMarkers, false)
	}
	var registry struct{ Projects map[string]string }
	readSettings(l, l.machine.Home, ".gemini/projects.json", &registry)
	if id := registry.Projects[l.absolute(l.Dir)]; id != "" {
		l.notes = filepath.Join(l.machine.Home, ".gemini", "tmp", id, "memory")
	}
	names, fromRepo := own.Context.FileName, project.Context.FileName != nil
	if fromRepo {
		names = project.Context.FileName
	}
	l.rewrite(func(_ folderSet, src source) (sources []source) {
		folder, isInstructions := strings.CutSuffix(src.glob, geminiFile)
		for _, name := range names {
			name = strings.TrimSpace(name)
			if isInstructions && name != "" && name != geminiFile {
				sources = append(sources, source{glob: folder + name, fromRepo: fromRepo})
			}
		}
		return append(sources, src) // the names add to GEMINI.md; they do not replace it
	})
}

// configureAider takes the `read` list of the nearest settings file that has one. Its paths start at the start folder.
func configureAider(l *loader) {
	for _, dir := range append([]string{l.Dir, "."}, l.ifSet(l.machine.Home)...) {
		settings := l.join(dir, aiderSettings)
		listed := parseYAML(l.read(settings).content).list("read")
		for _, item := range listed {
			names, fromRepo := []string{l.join(l.Dir, item.Pattern)}, !Outside(l.read(settings).resolved)
			if (!fromRepo || !Outside(names[0])) && l.list(names[0]) != nil {
				names = l.walk(names[0], "", map[string]bool{})
			}
			for _, name := range names {
				l.listed = append(l.listed, candidate{source: source{via: Via(settings), fromRepo: fromRepo}, path: name, timing: timing{when: AtStart}})
			}
		}
		if listed != nil {
			return
		}
	}
}

type opencodeSettings struct{ Instructions []string }

// configureOpencode takes the `instructions` of all its settings files together.
func configureOpencode(l *loader) {
	var dirs []string
	for _, home := range l.ifSet(l.machine.Home) {
		dirs = append(dirs, path.Join(home, ".config/opencode"))
	}
	dirs = append(dirs, l.fromTop()...)
	for _, dir := range reversed(l.fromTop()) {
		dirs = append(dirs, path.Join(dir, ".opencode"))
	}
	for _, dir := range dirs {
		for _, name := range []string{opencodeJSON, opencodeJSONC} {
			var settings opencodeSettings
			readSettings(l, dir, name, &settings)
			for _, pattern := range settings.Instructions {
				l.listInstructions(l.join(dir, name), pattern)
			}
		}
	}
}

// listInstructions adds the files that one of opencode's patterns matches, from the start folder and from each one above it.
func (l *loader) listInstructions(settings, pattern string) {
	if strings.Contains(pattern, "://") {
		return
	}
	listed := source{via: Via(settings), fromRepo: !Outside(l.read(settings).resolved)}
	base, rest := doublestar.SplitPattern(pattern)
	for _, dir := range reversed(l.fromTop()) {
		names := []string{l.join(dir, pattern)}
		if folder := l.join(dir, base+"/"); !listed.fromRepo || !Outside(folder) {
			names = l.glob(folder, rest)
		}
		for _, name := range names {
			l.listed = append(l.listed, candidate{source: listed, path: name, timing: timing{when: AtStart}})
		}
	}
}

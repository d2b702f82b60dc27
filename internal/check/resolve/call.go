package resolve

import (
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/git"
	"ctxjournal/internal/markdown"
)

// Call is a command with the manifests that it may be meant for.
type Call struct {
	mention.Command
	Route     Route  // the name as a route with no readings, whose label runs from the runner on
	Name      string // of the script or target
	Tool      *Tool
	Manifests []string // present or past, the likeliest first

	project *Project
}

// ResolveCommand finds the manifests where a command would look, and those in any folder that the text may mean.
func (d *Document) ResolveCommand(command mention.Command) Call {
	c := Call{Command: command, Name: command.In(d.Content), Tool: toolOf(command.Runner), project: d.Project}
	if c.Tool == justTool {
		c.Name, _, _ = strings.Cut(c.Name, "::") // the justfile names only the module of a module's recipe
	}
	runner := max(strings.LastIndex(d.Content[:command.Start], command.Runner+" "), command.Passage.Start)
	m := &mention.Mention{Form: mention.AsWord, Label: markdown.Span{Start: runner, End: command.Start}, Near: command.Near, Passage: command.Passage}
	c.Route = d.Part(m, command.Span, c.Name)
	if command.Anywhere {
		c.Manifests = c.everyManifest()
		return c
	}
	var dirs []string
	for _, place := range d.foldersNamed(command.Near) {
		dirs = append(dirs, place)
	}
	for _, dir := range append(dirs, d.Bases...) {
		for _, base := range c.Tool.files {
			if file := path.Join(dir, base); d.Now.Has(file) || len(d.Timeline().Events(file)) > 0 {
				c.Manifests = append(c.Manifests, file)
			}
		}
	}
	return c
}

func (c Call) everyManifest() []string {
	var found []string
	for _, base := range c.Tool.files {
		found = append(found, c.project.Now.Named(base)...)
	}
	return slices.DeleteFunc(found, IsVendored)
}

// Manifest reads a file as it is now, once.
func (c Call) Manifest(file string) Manifest {
	m, known := c.project.manifests[file]
	if !known {
		content, readable := c.project.Now.Text(file)
		m = c.Tool.parse(content)
		m.Partial = m.Partial || !readable
		c.project.manifests[file] = m
	}
	return m
}

// IsDefinedBy reports whether some version of a manifest has the name.
func (c Call) IsDefinedBy(content string) bool {
	written := c.Name // looking for it spares parsing most versions
	if c.Tool == npmTool {
		written = `"` + c.Name + `"`
	}
	return strings.Contains(content, written) && c.Tool.parse(content).Defines(c.Name)
}

// IsDefinedAnywhere reports whether any manifest of the repository has the name.
func (c Call) IsDefinedAnywhere() bool { return slices.ContainsFunc(c.everyManifest(), c.isDefinedIn) }

func (c Call) isDefinedIn(file string) bool { return c.Manifest(file).Defines(c.Name) }

// HasPartialManifest reports whether one of the call's manifests may define more than it shows.
func (c Call) HasPartialManifest() bool {
	return slices.ContainsFunc(c.Manifests, func(file string) bool { return c.project.Now.Has(file) && c.Manifest(file).Partial })
}

// CanRun reports whether the name is defined by one of the call's manifests or a file that it may include,
// or is a program that a dependency or the runner itself brings.
func (c Call) CanRun() bool {
	switch {
	case slices.ContainsFunc(c.Manifests, c.isDefinedIn):
		return true
	case c.Tool == npmTool:
		return c.isBuiltIn() || c.isDependency()
	}
	return c.HasPartialManifest() && slices.ContainsFunc(c.project.Now.Files, func(file git.File) bool {
		mayBeIncluded := slices.Contains([]string{".mk", ".mak", ".just", ".make"}, path.Ext(file.Path)) || strings.Contains(file.Path, "Makefile")
		return mayBeIncluded && c.isDefinedIn(file.Path)
	})
}

func (c Call) isBuiltIn() bool {
	builtIns := []string{"install", "add", "publish", "pack", "version", "audit", "update", "upgrade", "link", "setup", "deploy", "init"}
	if c.Runner == "bun" {
		builtIns = append(builtIns, "test", "build")
	}
	return !c.Sure && slices.Contains(builtIns, c.Name)
}

// isDependency reports whether the name is that of a package, whose program every runner but npm starts as it does a script.
func (c Call) isDependency() bool {
	return c.Runner != "npm" && slices.ContainsFunc(c.Manifests, func(file string) bool {
		content, _ := c.project.Now.Text(file)
		return strings.Contains(content, `"`+c.Name+`":`) || strings.Contains(content, `/`+c.Name+`":`) || c.Name == "tsc"
	})
}

// Package resolve reads what a context file mentions against the files that are there now:
// which path a mention may mean, which manifest a command is for, and what a missing path resembles.
package resolve

import (
	"errors"
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/check/snapshot"
	"ctxjournal/internal/pathhistory"
	"ctxjournal/internal/text"
)

// Project is what all the documents of one check are resolved against.
type Project struct {
	Now *snapshot.Snapshot

	// Timeline returns the history of paths, and waits if that is still being read.
	// Only diagrams and commands ask for it, so imports can be followed in the meantime.
	Timeline func() *pathhistory.Timeline

	manifests map[string]Manifest // by file
	outlines  map[string]Outline  // by content
}

// NewProject returns a project that has read nothing yet.
func NewProject(now *snapshot.Snapshot, timeline func() *pathhistory.Timeline) *Project {
	return &Project{Now: now, Timeline: timeline, manifests: map[string]Manifest{}, outlines: map[string]Outline{}}
}

// Source says which file a document is, and why it is checked.
type Source struct {
	Name     string // with symlinks followed
	Alias    string // the symlink that leads to it, else its own name
	Kind     agents.Kind
	Indirect bool // it is checked only because a context file leads to it
	Included bool // check.include names it
}

// Document is a context file that has been read and scanned.
type Document struct {
	*Project
	*mention.File
	Name, Alias string
	Included    bool
	Saved       string   // Content with the line ends that the file has
	Failure     error    // why there is no content
	Bases       []string // the folders that its paths may start from, the likeliest first
	Template    string   // if it is part of a template, the folder beyond which nothing concerns it
	Copied      bool     // it may be a copy of another project's; see MarkCopies

	places map[*mention.Mention]string // see placeOf
	titles map[*mention.Mention]bool   // see isTitle
}

// The failures of a file that can be read, but not scanned.
var (
	ErrNotText = errors.New("it is not UTF-8 text; save it as UTF-8")
	ErrTooDeep = errors.New("a line of it nests hundreds of quotations or lists")
)

// Load reads and scans a context file. It is safe for concurrent use.
func (p *Project) Load(from Source) *Document {
	content, err := p.Now.Read(from.Name)
	if strings.Contains(content, "\x00") {
		content, err = "", ErrNotText
	} else if mention.NestsTooDeep(content) {
		content, err = "", ErrTooDeep
	}
	d := &Document{
		Project: p, File: mention.Scan(text.WithLineFeeds(content), from.Kind), Saved: content, Failure: err,
		Name: from.Name, Alias: from.Alias, Included: from.Included, Bases: basesOf(from.Name, from.Alias),
		places: map[*mention.Mention]string{}, titles: map[*mention.Mention]bool{},
	}
	if !from.Included {
		d.Template = TemplateOf(from.Name)
	}
	return d
}

// basesOf lists a file's folder and those above it. A linked file has those of the link too.
func basesOf(names ...string) []string {
	var bases []string
	for _, name := range names {
		for dir := snapshot.Parent(name); dir != "."; dir = snapshot.Parent(dir) {
			if !slices.Contains(bases, dir) {
				bases = append(bases, dir)
			}
		}
	}
	return append(bases, ".")
}

// Dir is the folder that holds the document.
func (d *Document) Dir() string { return snapshot.Parent(d.Name) }

// ScopeDir is the folder that the document describes: the one above an agent's own folder, for a file kept there.
func (d *Document) ScopeDir() string {
	if before, _, found := strings.Cut("/"+d.Dir(), "/."); found {
		return path.Clean("." + before)
	}
	return d.Dir()
}

// Describes reports whether a path lies in the folder that the document describes.
func (d *Document) Describes(name string) bool { return snapshot.IsUnder(d.ScopeDir(), name) }

// IsProjectSpecific reports whether the document was written for this repository alone. Rules and skills are often shared.
func (d *Document) IsProjectSpecific() bool {
	return d.Kind == agents.Instructions || d.Kind == agents.Memory
}

// IsContext reports whether some agent loads a file by its name.
func IsContext(name string) bool { return agents.Classify(name) != agents.NotContext }

// IsVendored reports whether a file is another project's, or test data.
func IsVendored(name string) bool {
	for dir := range strings.SplitSeq(snapshot.Parent(name), "/") {
		switch strings.ToLower(strings.Trim(dir, "_.")) {
		case "node_modules", "vendor", "vendored", "third_party", "third-party", "thirdparty", "3rdparty", "site-packages",
			"testdata", "test-data", "test_data", "fixtures", "fixture", "test-fixtures", "test_fixtures", "snapshots", "golden":
			return true
		}
	}
	return false
}

// TemplateOf returns the template folder that holds a file, or "".
func TemplateOf(name string) string {
	names := []string{"templates", "template", "scaffold", "scaffolds", "skeleton", "boilerplate"}
	for dir := agents.Home(name); dir != "."; dir = snapshot.Parent(dir) {
		base := strings.ToLower(strings.Trim(path.Base(dir), "_."))
		isPackageOfTemplates := text.HasSuffix(base, ".template", ".templates") // as .NET names one
		if slices.Contains(names, base) || isPackageOfTemplates || strings.HasPrefix(base, "{{") {
			return dir
		}
	}
	return ""
}

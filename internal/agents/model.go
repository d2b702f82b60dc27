package agents

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"ctxjournal/internal/files"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

// Machine is where a work tree and its user's own files are, as absolute paths. An empty one is not looked at.
type Machine struct {
	Root    string // the top of the work tree, with no symlinks in it
	Project string // the main work tree, whose private notes the others share
	Home    string
	Managed string // Claude Code's folder of policy

	ClaudeHome, CodexHome string
	NoAutoMemory          bool
}

// Model answers what agents load. It reads each file once, and is not safe for concurrent use.
type Model struct {
	repo    files.Snapshot
	paths   []string
	machine Machine

	listings    map[string][]string
	documents   map[string]*document
	ignoredName string // a file name that passes for absent

	assumesApproval bool // every import counts as approved by the user
}

// New models a repository. Nested files are looked for where paths, the repository's file list, has them.
// With the zero Machine, nothing outside the repository is read.
func New(repo files.Snapshot, paths []string, machine Machine) *Model {
	m := &Model{repo: repo, machine: machine, listings: map[string][]string{}, documents: map[string]*document{}}
	for _, name := range paths {
		if text.HasSuffix(name, ".md", ".mdc") {
			m.paths = append(m.paths, name)
		}
	}
	return m
}

// InUse returns the agents that the repository is set up for, at its top or on the way down to dir.
func (m *Model) InUse(dir string) []*Agent {
	return slices.DeleteFunc(slices.Clone(All()), func(agent *Agent) bool {
		return !slices.ContainsFunc(descent(".", dir), func(folder string) bool { return m.first(folder, agent.signs) != "" }) &&
			!slices.ContainsFunc(agent.signs, func(sign string) bool { return m.misnamed(sign) != "" })
	})
}

// document is a file as it is stored.
type document struct {
	resolved string
	content  string
	err      error

	// What agents make of it, kept because each folder's context holds the files above it.
	matter  *FrontMatter
	texts   map[textForm]sizedText
	imports map[*Agent][]markdown.Import
}

// textForm is a way to read a file: from which byte, and whether without comments.
type textForm struct {
	body     int
	stripped bool
}

type sizedText struct {
	text string
	size Size
}

func newDocument(name string, err error) *document {
	return &document{resolved: name, err: err, texts: map[textForm]sizedText{}, imports: map[*Agent][]markdown.Import{}}
}

var (
	errOutside    = errors.New("outside the repository, so not opened")
	errBrokenLink = errors.New("it is a symlink that loops, or leads to nothing")
	errFolder     = errors.New("it is a folder")
	errTooLarge   = fmt.Errorf("it is over %d MiB", MaxFileSize>>20)
)

func (d *document) frontMatter() FrontMatter {
	if d.matter == nil {
		matter := ParseFrontMatter(d.content)
		d.matter = &matter
	}
	return *d.matter
}

func (d *document) absent() bool {
	return errors.Is(d.err, fs.ErrNotExist) || errors.Is(d.err, syscall.ENOTDIR)
}

// read opens any path. Callers see to it that the repository does not choose one that is Outside.
func (m *Model) read(name string) *document {
	doc, known := m.documents[name]
	if known {
		return doc
	}
	doc = newDocument(name, nil)
	m.documents[name] = doc
	doc.resolved, doc.err = m.resolve(name)
	if doc.err != nil {
		doc.resolved = name
		return doc
	}
	from, relative := m.holder(doc.resolved)
	doc.content, doc.err = files.Limited(from, MaxFileSize).Read(relative)
	switch {
	case errors.Is(doc.err, files.ErrTooLarge):
		doc.content, doc.err = "", errTooLarge
	case doc.err != nil && !doc.absent() && m.list(name) != nil:
		doc.err = errFolder
	}
	return doc
}

// resolve follows symlinks. One of the repository's that leads out of it gives errOutside.
func (m *Model) resolve(name string) (string, error) {
	if !Outside(name) {
		resolved, err := files.Resolve(m.repo, name)
		if errors.Is(err, files.ErrOutside) {
			return "", errOutside
		}
		hasOtherCause := errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.ENOTDIR)
		if err != nil && !hasOtherCause && m.exists(name) {
			return "", errBrokenLink
		}
		return resolved, err
	}
	if m.machine.Root == "" {
		return "", errOutside
	}
	target, err := filepath.EvalSymlinks(m.absolute(name))
	return m.relative(target), err
}

// holder returns the snapshot that holds a resolved path, and the path in it.
func (m *Model) holder(resolved string) (files.Snapshot, string) {
	if !Outside(resolved) {
		return m.repo, resolved
	}
	location := m.absolute(resolved)
	return files.Tree(filepath.Dir(location)), filepath.Base(location)
}

// list returns the sorted names in a folder, or nil for anything else.
func (m *Model) list(dir string) []string {
	names, known := m.listings[dir]
	if known {
		return names
	}
	if resolved, err := m.resolve(dir); err == nil {
		from, relative := m.holder(resolved)
		if listed, err := from.List(relative); err == nil {
			names = append([]string{}, listed...)
			slices.Sort(names)
		}
	}
	m.listings[dir] = names
	return names
}

// exists reports whether a folder has the name, even as a broken symlink.
func (m *Model) exists(name string) bool {
	switch {
	case name == ".":
		return true
	case path.Base(name) == m.ignoredName:
		return false
	case Outside(name):
		_, err := os.Lstat(m.absolute(name))
		return err == nil && m.machine.Root != ""
	case !m.exists(path.Dir(name)):
		return false
	}
	_, found := slices.BinarySearch(m.list(path.Dir(name)), path.Base(name))
	return found
}

// misnamed returns the file at the top that has an absent name but for letter case, or "".
// Deeper down, an agents.md is more often a page about agents.
func (m *Model) misnamed(name string) string { return files.OtherCaseAmong(m.list("."), name) }

// first returns the path of the first of the names that a folder has, or "".
func (m *Model) first(dir string, names []string) string {
	for _, name := range names {
		if file := m.join(dir, name); m.exists(file) {
			return file
		}
	}
	return ""
}

// join gives the one spelling of a path that starts at dir, at "~/" or at the top of the file system.
func (m *Model) join(dir, name string) string {
	if rest, inHome := strings.CutPrefix(name, "~/"); inHome {
		if m.machine.Home == "" {
			return name
		}
		name = filepath.Join(m.machine.Home, rest)
	}
	if !isAbsolute(name) {
		name = path.Join(dir, filepath.ToSlash(name))
	}
	if !Outside(name) || m.machine.Root == "" {
		return name
	}
	return m.relative(m.absolute(name))
}

func (m *Model) absolute(name string) string {
	if isAbsolute(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(m.machine.Root, name)
}

func (m *Model) relative(location string) string {
	if relative, err := filepath.Rel(m.machine.Root, location); err == nil {
		location = relative
	}
	return filepath.ToSlash(location)
}

func isAbsolute(name string) bool { return strings.HasPrefix(name, "/") || filepath.IsAbs(name) }

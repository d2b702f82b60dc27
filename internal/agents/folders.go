package agents

import (
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// folders returns those that a layer covers, in load order, and the reason that their files load.
func (l *loader) folders(in layer) ([]string, Via) {
	switch in.in {
	case managedFolder:
		return l.ifSet(l.machine.Managed), ViaManaged
	case homeFolder:
		return l.ifSet(l.machine.Home), ViaUser
	case claudeFolder:
		return l.ifSet(l.machine.ClaudeHome), ViaUser
	case codexFolder:
		return l.ifSet(l.machine.CodexHome), ViaUser
	case claudeNotes, geminiNotes:
		return l.ifSet(l.notes), ViaNotes
	case ancestors:
		return l.ancestors(), ViaProject
	case topToStart:
		return l.fromTop(), ViaProject
	case startToTop:
		return reversed(l.fromTop()), ViaProject
	case topAndStart:
		return slices.Compact([]string{l.top, l.Dir}), ViaProject
	case inBetween:
		return slices.DeleteFunc(reversed(l.fromTop()), func(dir string) bool { return dir == l.top || dir == l.Dir }), ViaProject
	case topFolder:
		return []string{l.top}, ViaProject
	case startFolder:
		return []string{l.Dir}, ViaProject
	default:
		return l.nested(in.sources), ViaNested
	}
}

func (m *Model) ifSet(location string) []string {
	if location == "" {
		return nil
	}
	return []string{m.relative(location)}
}

// ancestors runs from the top of the file system, or without a machine from the top of the work tree, to the start folder.
func (l *loader) ancestors() []string {
	var folders []string
	for dir := l.machine.Root; dir != "" && filepath.Dir(dir) != dir; dir = filepath.Dir(dir) {
		folders = append(folders, l.relative(filepath.Dir(dir)))
	}
	return append(reversed(folders), descent(".", l.Dir)...)
}

// fromTop runs from the project's top to the start folder.
func (l *loader) fromTop() []string {
	all := l.ancestors()
	return all[max(slices.Index(all, l.top), 0):]
}

func reversed(folders []string) []string {
	slices.Reverse(folders)
	return folders
}

// descent lists the folders from one down to another inside it.
func descent(from, to string) []string {
	if to == from || to == "." {
		return []string{to}
	}
	return append(descent(from, path.Dir(to)), to)
}

// findTop makes the nearest folder with one of the markers the project's top, and the start folder if there is none.
func (l *loader) findTop(markers []string, fromRepo bool) {
	l.top = l.Dir
	for _, dir := range l.ancestors() {
		if fromRepo && Outside(dir) {
			continue
		}
		if dir == "." && slices.Contains(markers, ".git") || l.first(dir, markers) != "" {
			l.top = dir
		}
	}
}

// nested returns the folders under the start folder where the file list has one of the sources.
func (l *loader) nested(sources []source) []string {
	var folders []string
	for _, src := range sources {
		fixed, _, wild := strings.Cut("/"+src.glob, "*")
		for _, name := range l.paths {
			dir, found := strings.CutSuffix(name, fixed)
			if wild {
				dir, _, found = strings.Cut(name, fixed)
			}
			if found && within(l.Dir, dir) && !strings.HasSuffix("/"+dir, "/.claude") {
				folders = append(folders, dir)
			}
		}
	}
	slices.Sort(folders)
	return slices.Compact(folders)
}

// within reports whether name lies under dir.
func within(dir, name string) bool {
	if Outside(dir) {
		return !Outside(name) || strings.HasPrefix(name, dir+"/") && !Outside(name[len(dir)+1:])
	}
	return dir == "." && !Outside(name) || strings.HasPrefix(name, dir+"/")
}

// matches returns the paths that a source's glob names in a folder.
func (m *Model) matches(dir string, src source) []string {
	folder, pattern, wild := strings.Cut(src.glob, "/*")
	if src.fromRepo || pattern == "" {
		folder, wild = src.glob, false
	}
	name := m.join(dir, folder)
	switch {
	case !m.exists(name):
		return nil
	case !wild:
		return []string{name}
	}
	if _, err := m.resolve(name); err != nil {
		return []string{name} // loading it reports why
	}
	if suffix, deep := strings.CutPrefix(pattern, "*/*"); deep {
		return m.walk(name, suffix, map[string]bool{})
	}
	var found []string
	for _, entry := range m.list(name) {
		entry = path.Join(name, entry)
		if strings.HasPrefix(pattern, "/") && m.exists(entry+pattern) {
			found = append(found, entry+pattern)
		} else if strings.HasSuffix(entry, pattern) || pattern[0] == '/' && m.leavesRepository(entry) {
			found = append(found, entry)
		}
	}
	return found
}

// glob returns the files under dir that a pattern matches. It lists only the folders that the pattern can lead through.
func (m *Model) glob(dir, pattern string) []string {
	first, rest, goesOn := strings.Cut(pattern, "/")
	if first == "**" {
		return slices.DeleteFunc(m.walk(dir, "", map[string]bool{}), func(name string) bool {
			return !doublestar.MatchUnvalidated(pattern, strings.TrimPrefix(name, dir+"/"))
		})
	}
	var found []string
	for _, entry := range m.list(dir) {
		switch name := path.Join(dir, entry); {
		case !doublestar.MatchUnvalidated(first, entry):
		case goesOn:
			found = append(found, m.glob(name, rest)...)
		case m.list(name) == nil:
			found = append(found, name)
		}
	}
	return found
}

// walk returns the files under dir whose names end in suffix. It enters each real folder once, so a symlink loop ends.
func (m *Model) walk(dir, suffix string, entered map[string]bool) []string {
	resolved, err := m.resolve(dir)
	if err != nil || entered[resolved] {
		return nil
	}
	entered[resolved] = true
	var found []string
	for _, name := range m.list(dir) {
		switch name = path.Join(dir, name); {
		case suffix != "" && strings.HasSuffix(name, suffix) || m.leavesRepository(name):
			found = append(found, name)
		case m.list(name) != nil:
			found = append(found, m.walk(name, suffix, entered)...)
		case suffix == "":
			found = append(found, name)
		}
	}
	return found
}

func (m *Model) leavesRepository(name string) bool {
	_, err := m.resolve(name)
	return errors.Is(err, errOutside)
}

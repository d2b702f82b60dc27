package check

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/report"
)

// judgeLoading finds what is wrong with how agents load the documents. It needs no history.
func (c *checker) judgeLoading(documents []*document) []report.Finding {
	byName := map[string]*document{}
	var names []string
	for _, d := range documents {
		if byName[d.name] = d; d.template == "" && !isPersonal(d.name, c.now.untracked) {
			names = append(names, d.name)
		}
	}
	check := func(from sharedFiles) []report.Finding {
		return agents.New(from, nil, agents.Machine{}).Check(c.Config, names)
	}
	findings := slices.DeleteFunc(check(sharedFiles{c.now, byName}), func(f report.Finding) bool { return byName[f.File].ignoresLine(f.Line) })
	if c.base == "" || len(findings) == 0 {
		return findings
	}
	old := check(sharedFiles{snapshot: snapshot{listing: c.atBase()}})
	return slices.DeleteFunc(findings, func(f report.Finding) bool {
		return slices.ContainsFunc(old, func(was report.Finding) bool {
			return was.Rule == f.Rule && was.File == f.File && was.Target == f.Target && (was.Severity == report.Error || f.Severity != report.Error)
		})
	})
}

func (d *document) ignoresLine(number int) bool {
	at := 0
	for line := range strings.Lines(d.Content) {
		if number--; number == 0 {
			break
		}
		at += len(line)
	}
	return d.IsIgnored(markdown.Span{Start: at, End: at})
}

// isPersonal reports whether a file is one person's, so that a finding on it would differ from clone to clone.
func isPersonal(name string, untracked map[string]bool) bool {
	return untracked[name] && slices.Contains(agents.PersonalFiles(), path.Base(name))
}

// sharedFiles is a snapshot, less the personal files, in the form that the loading model reads.
type sharedFiles struct {
	snapshot
	loaded map[string]*document
}

func (s sharedFiles) Resolve(name string) (string, error) {
	actual, _ := s.locate(name)
	if entry, _ := s.file(actual); entry.Mode == git.ModeSymlink {
		return "", files.ErrOutside
	}
	return actual, nil
}

func (s sharedFiles) Read(name string) (string, error) {
	if isPersonal(name, s.untracked) || !s.has(name) {
		return "", fs.ErrNotExist
	}
	if entry, _ := s.file(name); !strings.HasPrefix(entry.Mode, "100") {
		return "", git.ErrNotFile
	}
	if d := s.loaded[name]; d != nil {
		return d.Content, d.failure
	}
	return s.read(name)
}

func (s sharedFiles) List(dir string) ([]string, error) {
	if !s.isFolder(dir) {
		return nil, fs.ErrNotExist
	}
	return slices.DeleteFunc(s.namesIn(dir), func(name string) bool { return isPersonal(path.Join(dir, name), s.untracked) }), nil
}

// namesIn lists one folder, stepping over what lies deeper.
func (l *listing) namesIn(dir string) []string {
	var names []string
	for rest := l.below(dir); len(rest) > 0; {
		relative, _ := under(dir, rest[0].Path)
		name, _, isFolder := strings.Cut(relative, "/")
		step := 1
		if isFolder {
			step = min(max(len(l.below(path.Join(dir, name))), 1), len(rest))
		}
		names, rest = append(names, name), rest[step:]
	}
	return names
}

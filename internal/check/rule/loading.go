package rule

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/check/resolve"
	"ctxjournal/internal/check/snapshot"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/report"
)

// loadingFindings runs the model of how agents load files, and leaves out what it found at the base too.
func (p *Project) loadingFindings() []report.Finding {
	byName := map[string]*resolve.Document{}
	var names []string
	for _, d := range p.Documents {
		byName[d.Name] = d
		if d.Template == "" && !p.Now.IsPersonal(d.Name) {
			names = append(names, d.Name)
		}
	}
	check := func(from sharedFiles) []report.Finding {
		return agents.New(from, nil, agents.Machine{}).Check(*p.Config, names)
	}
	findings := slices.DeleteFunc(check(sharedFiles{p.Now, byName}), func(f report.Finding) bool {
		if d := byName[f.File]; d != nil {
			return ignoresLine(d, f.Line)
		}
		return !p.isShared(f.File) // a misplaced skill need not be a context file
	})
	if p.Base == nil || len(findings) == 0 {
		return findings
	}
	old := check(sharedFiles{files: p.Base.Files()})
	return slices.DeleteFunc(findings, func(f report.Finding) bool {
		return slices.ContainsFunc(old, func(was report.Finding) bool {
			same := was.Rule == f.Rule && was.File == f.File && was.Target == f.Target
			worse := f.Severity == report.Error && was.Severity != report.Error
			return same && !worse
		})
	})
}

func ignoresLine(d *resolve.Document, number int) bool {
	at := 0
	for range number - 1 {
		at += strings.IndexByte(d.Content[at:], '\n') + 1
	}
	return d.IsIgnored(markdown.Span{Start: at, End: at})
}

// sharedFiles is a snapshot, less the personal files, in the form that the model reads.
type sharedFiles struct {
	files  *snapshot.Snapshot
	loaded map[string]*resolve.Document
}

func (s sharedFiles) Resolve(name string) (string, error) {
	actual, _ := s.files.Locate(name)
	if s.files.File(actual).Mode == git.ModeSymlink {
		return "", files.ErrOutside
	}
	return actual, nil
}

func (s sharedFiles) Read(name string) (string, error) {
	if s.files.IsPersonal(name) || !s.files.Has(name) {
		return "", fs.ErrNotExist
	}
	if !git.IsRegular(s.files.File(name).Mode) {
		return "", files.ErrNotFile
	}
	if d := s.loaded[name]; d != nil {
		return d.Content, d.Failure
	}
	return s.files.Read(name)
}

func (s sharedFiles) List(dir string) ([]string, error) {
	if !s.files.IsFolder(dir) {
		return nil, fs.ErrNotExist
	}
	return slices.DeleteFunc(s.files.NamesIn(dir), func(name string) bool { return s.files.IsPersonal(path.Join(dir, name)) }), nil
}

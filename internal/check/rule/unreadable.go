package rule

import (
	"errors"
	"io/fs"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/check/resolve"
	"ctxjournal/internal/check/snapshot"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/report"
)

var unreadable = Rule{
	Name:    report.Unreadable,
	Summary: "A context file cannot be read as it is",
	Remedy:  "Mend what the message names.",
	Details: "A file that is over 4 MiB, is UTF-16 or is not text is an error. " +
		"Broken front matter, a symlink to nothing, or more than 10,000 paths in one file is a warning.",
	Loading:  brokenSymlinks,
	Document: checkReadable,
}

func checkReadable(p *Pass) {
	d := p.Doc
	f := report.Finding{Rule: report.Unreadable, Severity: report.Error, File: d.Name, Line: 1, Column: 1}
	switch {
	case errors.Is(d.Failure, files.ErrTooLarge):
		f.Message = "not checked: it is over the limit of 4 MiB; split it, or list it under check.exclude"
	case errors.Is(d.Failure, resolve.ErrNotText), errors.Is(d.Failure, resolve.ErrTooDeep), errors.Is(d.Failure, fs.ErrPermission):
		f.Message = "not checked: " + d.Failure.Error()
	case d.Failure != nil: // the fault is the clone's, and the result's notes name it
		return
	case d.Crowded:
		f.Severity, f.Message = report.Warning, "only its first 10,000 paths were checked; split it"
	case d.Malformed != "" && needsValidFrontMatter(d):
		f.Severity, f.Message = report.Warning, "the front matter is broken: "+d.Malformed
	default:
		return
	}
	if p.Base == nil || len(p.History.FileHistory(d).Edits) > 0 || !p.Base.Files().Has(d.Name) {
		p.add(f)
	}
}

// needsValidFrontMatter leaves out prompts, whose descriptions often hold examples that are not YAML.
func needsValidFrontMatter(d *resolve.Document) bool {
	return d.Kind != agents.NotContext && d.Kind != agents.Prompt && d.Template == ""
}

// brokenSymlinks finds the context files that are symlinks to nothing, which agents pass over in silence.
func brokenSymlinks(p *Project) (findings []report.Finding) {
	for _, file := range p.Now.Files {
		if file.Mode != git.ModeSymlink || !resolve.IsContext(file.Path) || !p.isShared(file.Path) {
			continue
		}
		end, broken := p.Now.DeadEnd(file.Path)
		if !broken || p.Now.IsIgnored(end) || p.wasBrokenAtBase(file.Path) {
			continue
		}
		problem := "it is a symlink to " + end + ", which does not exist"
		if p.Now.Has(end) {
			problem = "it is a symlink that loops"
		}
		findings = append(findings, report.Finding{Rule: report.Unreadable, Severity: report.Warning, File: file.Path, Line: 1, Column: 1,
			Message: "no agent loads this file: " + problem + "; link it to a file, or delete it"})
	}
	return findings
}

// isShared reports whether a context file is one that this project gives to all who work on it.
func (p *Project) isShared(name string) bool {
	isAnotherProjects := resolve.IsVendored(name) || resolve.TemplateOf(name) != ""
	return !isAnotherProjects && !p.Now.IsPersonal(name) && !snapshot.MatchesAny(p.Config.Exclude, name)
}

func (p *Project) wasBrokenAtBase(link string) bool {
	if p.Base == nil || !p.Base.Files().Has(link) {
		return false
	}
	_, broken := p.Base.Files().DeadEnd(link)
	return broken
}

package check

import (
	"path"

	"ctxjournal/internal/git"
	"ctxjournal/internal/report"
)

// brokenLinks finds the context files that are symlinks to nothing, which agents pass over in silence.
func (c *checker) brokenLinks() (findings []report.Finding) {
	for _, file := range c.now.files {
		if file.Mode != git.ModeSymlink || !isContext(file.Path) || foreign(file.Path) || templateOf(file.Path) != "" ||
			matchesAny(c.Config.Exclude, file.Path) || isPersonal(file.Path, c.now.untracked) {
			continue
		}
		end, broken := c.now.deadEnd(file.Path)
		if !broken || c.rules.ignored(end) {
			continue
		}
		if c.base != "" && c.atBase().has(file.Path) {
			if _, already := c.atBase().deadEnd(file.Path); already {
				continue
			}
		}
		problem := "it is a symlink to " + end + ", which does not exist"
		if c.now.has(end) {
			problem = "it is a symlink that loops"
		}
		findings = append(findings, report.Finding{Rule: report.Unreadable, Severity: report.Warning, File: file.Path, Line: 1, Column: 1,
			Message: "no agent loads this file: " + problem + "; link it to a file, or delete it"})
	}
	return findings
}

// deadEnd follows a path's symlinks, and reports whether they loop or end at nothing inside the repository.
func (l *listing) deadEnd(name string) (end string, broken bool) {
	end, present := l.locate(name)
	entry, _ := l.file(end)
	if entry.Mode != git.ModeSymlink {
		return end, !present
	}
	target := l.linkTarget(entry)
	return end, target != "" && !path.IsAbs(target) && !escapes(path.Join(parent(end), target))
}

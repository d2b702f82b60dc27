package agents

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

// The most that one context follows, since files that name each other multiply where they load in place.
const (
	maxImports       = 10_000
	maxImportedBytes = 32 << 20
)

// expand loads what a file imports. above holds the real paths of the files that led to it.
func (l *loader) expand(file *File, above []string) {
	isAttachment := l.Agent.imports.attaches && above != nil
	if file.Unopened || isAttachment {
		return
	}
	doc := l.read(file.Path)
	above = append(slices.Clip(above), file.Real)
	if _, known := doc.imports[l.Agent]; !known {
		doc.imports[l.Agent] = l.Agent.imports.syntax.Find(doc.content)
	}
	line, counted := 1, 0
	for _, found := range doc.imports[l.Agent] {
		line, counted = line+strings.Count(doc.content[counted:found.Start], "\n"), found.Start
		skip := Skip{Path: l.join(l.Agent.imports.base(file), found.Path), By: file.Real, Line: line, at: markdown.Span{Start: found.Start - 1, End: found.End}}
		l.imported++
		if l.imported > maxImports || l.importedBytes > maxImportedBytes {
			if !l.overflowed {
				l.skip(skip, TooLarge, fmt.Sprintf("ctxjournal follows at most %d imports, of %d MiB together", maxImports, maxImportedBytes>>20))
			}
			l.overflowed = true
			return
		}
		l.follow(file, found, skip, above)
	}
}

// base is the folder where a file's @paths start.
func (rules importRules) base(file *File) string {
	switch {
	case rules.attaches:
		return Home(file.Path)
	case rules.placed != afterTheFile:
		return path.Dir(file.Path)
	}
	return path.Dir(file.Real)
}

// follow loads one import, or records in skip why not.
func (l *loader) follow(from *File, found markdown.Import, skip Skip, above []string) {
	rules, target := l.Agent.imports, skip.Path
	fromOutside, repeats := Outside(from.Real), rules.placed == overThePath
	mayOpen := fromOutside || !Outside(target)
	isFile := func() bool { return mayOpen && l.exists(target) && l.list(target) == nil }
	if !repeats && !namesFile(found.Path) && !isFile() {
		return // a mention of a person or a package
	}
	leaveComment := func(comment string) {
		if repeats {
			from.failed = append(from.failed, replacement{skip.at, "<!-- " + comment + " -->"})
		}
	}
	if rules.inside && !l.inProject(from, target) {
		leaveComment("Import failed: " + found.Path + " - Path traversal attempt")
		l.skip(skip, Refused, l.Agent.Title+" imports nothing from outside the project")
		return
	}
	file := &File{Path: target, When: from.When, Via: Via(from.Path), at: skip.at, isUsers: from.isUsers}
	doc := l.open(file, fromOutside, skip)
	switch {
	case doc == nil:
		if !l.exists(target) {
			leaveComment("Import failed: " + found.Path + " - ENOENT: no such file or directory, access '" + l.absolute(target) + "'")
		}
		return
	case found.Trailing != "":
		l.skip(skip, Missing, fmt.Sprintf("%s takes %q for part of its name; put a space before that", l.Agent.Title, found.Trailing))
		return
	case l.awaitsApproval(file):
		l.skip(skip, Unapproved, l.approvalAdvice())
		return
	}
	if i := slices.Index(above, doc.resolved); i >= 0 {
		skip.cycle = append(slices.Clone(above[i:]), doc.resolved)
		l.skip(skip, Cycle, "import cycle: "+strings.Join(skip.cycle, " → "))
		if i > 0 || !repeats || slices.Contains(above[1:], doc.resolved) { // Gemini forgets the first file, and so repeats it once
			leaveComment("File already processed: " + found.Path)
			return
		}
	}
	if l.seen[doc.resolved] && !repeats {
		return
	}
	if rules.depth > 0 && len(above) > rules.depth {
		if mayOpen {
			l.skip(skip, TooDeep, fmt.Sprintf("import %d in a chain; %s follows %d", len(above), l.Agent.Title, rules.depth))
		}
		return
	}
	l.seen[doc.resolved] = true
	l.fill(file, doc, true)
	l.importedBytes += file.Bytes
	from.Imports = append(from.Imports, file)
	l.expand(file, above)
}

// awaitsApproval reports whether a file that the project points to is outside the start folder, and the user has not allowed that.
// One that is not opened is listed all the same, so that the user sees where the repository points.
func (l *loader) awaitsApproval(file *File) bool {
	isExternal := !file.isUsers && !file.Unopened && !within(l.Dir, file.Real)
	return l.Agent.imports.needsApproval && isExternal && !l.importsApproved()
}

func (l *loader) approvalAdvice() string {
	return "it is outside the start folder, and you have not allowed external imports in " + l.Agent.Title
}

// inProject reports whether an import stays in the project of the file that has it; for a user's own file, that is its folder.
func (l *loader) inProject(from *File, target string) bool {
	if Outside(from.Real) && (from.Via == ViaUser || from.Via == ViaNotes) {
		return strings.HasPrefix(target, path.Dir(from.Path)+"/")
	}
	isLinkOut := !Outside(target) && l.leavesRepository(target)
	return Outside(from.Real) || within(l.top, target) && !isLinkOut
}

// namesFile reports whether an import is written as a file's path, as @docs/style.md is, and @alice and @scope/pkg are not.
func namesFile(name string) bool {
	isFromRoot := strings.HasPrefix(name, "/") && strings.Count(name, "/") > 1
	return isFromRoot || text.HasPrefix(name, "./", "../", "~/") ||
		text.HasSuffix(name, ".md", ".mdc", ".mdx", ".txt", ".json", ".yml", ".yaml", ".toml")
}

// skip records why something does not load, once for each place that names it.
func (l *loader) skip(skip Skip, fault Fault, reason string) {
	skip.Fault, skip.Reason = fault, reason
	if key := fmt.Sprint(skip.Path, skip.By, skip.Line); !l.skipped[key] {
		l.skipped[key], l.Skips = true, append(l.Skips, skip)
	}
}

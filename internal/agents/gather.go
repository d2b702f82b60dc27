package agents

import (
	"cmp"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"
)

// candidate is a file that a source names.
type candidate struct {
	source
	path, dir string
	in        folderSet
	timing
}

// gather returns a layer's files that load at some time.
func (l *loader) gather(in layer, withSkills bool) []candidate {
	var found []candidate
	dirs, via := l.folders(in)
	for _, dir := range dirs {
		for _, src := range in.sources {
			if src.via == ViaSkill && !withSkills {
				continue
			}
			if src.via == "" || via == ViaUser && src.via == ViaRule {
				src.via = via
			}
			if via == ViaProject && Outside(dir) && src.via != ViaSkill {
				src.via = ViaParent
			}
			l.skipNearMisses(dir, src)
			for _, name := range l.matches(dir, src) {
				if c := (candidate{source: src, path: name, dir: dir, in: in.in}); l.setTiming(&c) {
					found = append(found, c)
				}
			}
		}
	}
	return found
}

// skipNearMisses records the files in a folder that were written for a source, and have the wrong name or place.
func (l *loader) skipNearMisses(dir string, src source) {
	if other := l.misnamed(src.glob); dir == "." && other != "" {
		l.skip(Skip{Path: other, Wanted: src.glob}, Misnamed, "where letter case counts, as on Linux, its name must be "+src.glob)
	}
	if src.via == ViaSkill && !Outside(dir) {
		for _, skip := range l.misplacedSkills(dir, src) {
			l.skip(skip, skip.Fault, skip.Reason)
		}
	}
}

// setTiming sets a candidate's timing, and reports whether it ever loads.
func (l *loader) setTiming(c *candidate) bool {
	c.when = AtStart
	if !c.fromRepo || !Outside(c.path) {
		doc := l.read(c.path)
		if errors.Is(doc.err, errFolder) || isBlankForCodex(c.in, doc) {
			return false
		}
		if by := l.replacementFor(c); by != "" {
			isRepeated := strings.Contains(l.read(by).content, strings.TrimSpace(doc.content))
			l.skip(Skip{Path: c.path, By: by, IsRepeated: isRepeated}, Shadowed, "hidden by "+by)
			return false
		}
		if c.timingOf != nil {
			matter := doc.frontMatter()
			c.timing = c.timingOf(matter)
			if matter.Malformed != "" {
				c.note = "malformed front matter: " + matter.Malformed
			}
			if c.when == "" {
				fault := Excluded
				if matter.Malformed != "" {
					fault = Malformed
				}
				l.skip(Skip{Path: c.path}, fault, c.note)
				return false
			}
		}
	}
	if c.in == belowStart {
		c.when = OnDemand
	}
	return true
}

// replacementFor returns the file that loads in a candidate's place, or "".
func (l *loader) replacementFor(c *candidate) string {
	dirs := []string{c.dir}
	for _, set := range c.hiddenFrom {
		further, _ := l.folders(layer{in: set})
		dirs = append(dirs, reversed(further)...)
	}
	for _, dir := range dirs {
		for _, name := range c.hiddenBy {
			name = l.join(dir, name)
			if l.exists(name) && l.hides(name, c.in) {
				return name
			}
		}
	}
	return ""
}

// hides reports whether a file takes the place of those that name it in hiddenBy. The user's own CLAUDE.md does not.
func (l *loader) hides(name string, in folderSet) bool {
	doc := l.read(name)
	isFile := doc.err == nil || errors.Is(doc.err, errOutside) || errors.Is(doc.err, errTooLarge)
	isUsers := l.machine.ClaudeHome != "" && name == l.join(l.machine.ClaudeHome, claudeFile)
	return isFile && !isUsers && !isBlankForCodex(in, doc)
}

// isBlankForCodex reports whether a file is an empty one in the user's Codex folder, which Codex passes over.
func isBlankForCodex(in folderSet, doc *document) bool {
	return in == codexFolder && strings.TrimSpace(doc.content) == ""
}

// byName sorts rules by their names, and keeps the last of each name.
func (l *loader) byName(candidates []candidate) []candidate {
	name := func(c candidate) string {
		stem := strings.TrimSuffix(path.Base(c.path), path.Ext(c.path))
		switch {
		case c.via == ViaSkill:
			return c.path
		case c.glob == agentsFile:
			stem = "Workspace " + agentsFile
		case path.Base(c.glob) == agentsFile:
			stem = "Global " + agentsFile
		}
		return strings.ToLower(cmp.Or(l.read(c.path).frontMatter().Value("name"), stem))
	}
	last := map[string]candidate{}
	for _, c := range candidates {
		if earlier, taken := last[name(c)]; taken {
			l.skip(Skip{Path: earlier.path, By: c.path}, Shadowed, "has the same name as "+c.path)
		}
		last[name(c)] = c
	}
	var sorted []candidate
	for _, key := range slices.Sorted(maps.Keys(last)) {
		sorted = append(sorted, last[key])
	}
	return sorted
}

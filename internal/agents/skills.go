package agents

import (
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/files"
	"ctxjournal/internal/text"
)

const skillFile = "SKILL.md"

// misplacedSkills lists the files in a folder that are written as skills, and that a source of skills narrowly misses.
func (m *Model) misplacedSkills(dir string, src source) (skips []Skip) {
	folder := m.join(dir, strings.TrimSuffix(src.glob, "/*/"+skillFile))
	isLost := func(file, skillName string) bool {
		return !m.exists(path.Join(folder, skillName, skillFile)) && m.read(file).err == nil
	}
	addFile := func(file, skillName string) {
		if isLost(file, skillName) {
			skips = append(skips, Skip{Path: file, Fault: Misplaced, Reason: "it must be at " + path.Join(folder, skillName, skillFile)})
		}
	}
	addGroup := func(group string) { // its first skill stands for all
		for _, entry := range m.list(group) {
			if file := path.Join(group, entry, skillFile); src.isOneLevel && isLost(file, entry) {
				skips = append(skips, Skip{Path: file, Fault: Misplaced, Reason: "each skill in " + group + "/ must be directly in " + folder + "/"})
				return
			}
		}
	}
	for _, entry := range m.list(folder) {
		name := path.Join(folder, entry)
		stem, isMarkdown := strings.CutSuffix(entry, ".md")
		otherCase := files.OtherCaseAmong(m.list(name), skillFile)
		switch {
		case entry == skillFile:
			addFile(name, "NAME")
		case isMarkdown && !isAboutFolder(stem) && Classify(name) == NotContext:
			addFile(name, stem)
		case otherCase != "":
			addFile(path.Join(name, otherCase), entry)
		case m.isPlainFolder(name):
			addGroup(name)
			if page := m.pageWrittenAsSkill(name); page != "" {
				addFile(page, entry)
			}
		}
	}
	addFile(path.Join(path.Dir(folder), skillFile), "NAME")
	addGroup(strings.TrimSuffix(folder, "s")) // "skill" for "skills"
	return skips
}

// isPlainFolder reports whether a folder among skills is neither a skill nor a plugin, which may both hold further skills.
func (m *Model) isPlainFolder(dir string) bool {
	return !slices.Contains(m.list(dir), skillFile) && !slices.Contains(m.list(dir), ".claude-plugin")
}

// pageWrittenAsSkill returns the first Markdown file in a folder that has a skill's front matter, or "".
func (m *Model) pageWrittenAsSkill(dir string) string {
	for _, entry := range m.list(dir) {
		if !strings.HasSuffix(entry, ".md") {
			continue
		}
		page := path.Join(dir, entry)
		if matter := m.read(page).frontMatter(); matter.Value("name") != "" && matter.Value("description") != "" {
			return page
		}
	}
	return ""
}

// isAboutFolder reports whether a page's name says that it describes the folder, as README and _index do, and so is no skill.
func isAboutFolder(stem string) bool {
	return text.IsInCapitals(stem) || strings.HasPrefix(stem, "_") || slices.Contains([]string{"readme", "index"}, strings.ToLower(stem))
}

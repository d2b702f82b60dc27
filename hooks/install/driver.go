package install

import (
	"path/filepath"
	"strings"

	"ctxjournal/internal/files"
	"ctxjournal/internal/text"
)

// attributesFile is the project's own. It is committed, and says merge=union, which every git understands.
// A clone that has the driver overrides that in info/attributes.
const attributesFile = ".gitattributes"

// driver is the merge driver for one of the journal's files.
type driver struct{ kind, path string }

func (c *Clone) drivers() []driver {
	drivers := []driver{{"page", c.mergedPath(c.config.Memory)}, {"log", c.mergedPath(c.config.Log)}}
	if archive := c.mergedPath(c.config.Archive()); !c.hasOwnMerge(archive) { // the journal holds together however it is merged
		drivers = append(drivers, driver{"archive", archive})
	}
	return drivers
}

// mergedPath is the path that git merges, which differs when a journal file is a symlink.
func (c *Clone) mergedPath(path string) string {
	if resolved, err := c.tree.Resolve(path); err == nil {
		return resolved
	}
	return path
}

func (d driver) name() string    { return "ctxjournal-" + d.kind }
func (d driver) section() string { return "merge." + d.name() }

// command is what git runs as the driver. It passes on status 1, a conflict. After any other failure it merges as a clone without the driver does:
// a driver that just fails leaves a conflict with no markers and only our side.
func (d driver) command(program string, takesUnion bool) string {
	fallback := "--marker-size=%L -L ours -L base -L theirs"
	args := " %O %A %B %L"
	if d == packageDriver() { // the file may not be ours
		args += " %P"
	} else if takesUnion {
		fallback = "--union"
	}
	return strings.ReplaceAll(findProgramCode(program), "%", "%%") +
		` && { "$ctxjournal" merge-driver ` + d.kind + args + `; case $? in 0) exit 0;; 1) exit 1;; esac; }; git merge-file ` + fallback + ` %A %O %B`
}

// attributePattern matches exactly one path in an attributes file.
func attributePattern(path string) string {
	escaped := "/" + strings.NewReplacer("*", `\*`, "?", `\?`, "[", `\[`).Replace(path)
	if strings.ContainsAny(path, ` "`) {
		return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(escaped) + `"`
	}
	return escaped
}

func (c *Clone) draftAttributes(draft *files.Draft) error {
	content, _, err := files.ReadOrEmpty(draft, attributesFile)
	if err != nil || c.logIsFiltered {
		return err
	}
	for _, path := range []string{c.config.Memory, c.config.Log, c.config.Archive()} {
		if wanted := attributePattern(c.mergedPath(path)); !setsMerge(content, wanted) {
			content = withLines(content, text.LineEnd(content), wanted+" merge=union")
		}
	}
	return draft.Write(attributesFile, content)
}

// setsMerge reports whether the attributes already say how to merge what a pattern names.
func setsMerge(attributes, pattern string) bool {
	for line := range strings.Lines(strings.TrimPrefix(attributes, text.BOM)) {
		rest, found := strings.CutPrefix(strings.TrimPrefix(strings.TrimSpace(line), "/"), strings.TrimPrefix(pattern, "/"))
		if found && mergeAttribute().MatchString(rest) {
			return true
		}
	}
	return false
}

var (
	mergeAttribute = text.Pattern(`^(\s.*)?\smerge=`)
	driverLine     = text.Pattern(`(?m)^.* merge=ctxjournal-(page|log|archive|package)\r?(\n|\z)`)
)

func (c *Clone) localAttributes() string {
	return filepath.Join(c.repo.CommonDir, "info", "attributes")
}

// otherAttributes is info/attributes without our lines.
func (c *Clone) otherAttributes() string {
	return driverLine().ReplaceAllString(readOrEmpty(c.localAttributes()), "")
}

// hasOwnMerge reports whether the team has chosen another way than a union to merge a file.
func (c *Clone) hasOwnMerge(path string) bool {
	content, _, _ := files.ReadOrEmpty(c.tree, attributesFile) // a file that cannot be read makes no choice
	return setsMerge(strings.ReplaceAll(content, "merge=union", ""), attributePattern(path))
}

func (c *Clone) addDriver(program string) []Step {
	const summary = "install the merge driver"
	var steps []Step
	var lines []string
	for _, d := range c.drivers() {
		steps = append(steps, c.configureStep(summary, d.section()+".driver", d.command(program, !c.logIsFiltered))...)
		lines = append(lines, attributePattern(d.path)+" merge="+d.name())
	}
	d := packageDriver()
	steps = append(steps, c.configureStep(summary, d.section()+".driver", d.command(program, false))...)
	lines = append(lines, "[attr]"+d.name()+" merge="+d.name())
	return append(steps, writeStep(summary, c.localAttributes(), withLines(c.otherAttributes(), "\n", lines...), 0o666)...)
}

func (c *Clone) removeDriver() []Step {
	const summary = "remove the merge driver"
	steps := writeStep(summary, c.localAttributes(), c.otherAttributes(), 0o666)
	for _, d := range append(c.drivers(), packageDriver()) {
		steps = append(steps, c.unconfigureStep(summary, d.section())...)
	}
	return steps
}

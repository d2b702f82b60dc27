// Package adr reads and writes decision records in the folder, naming and template that a repository already uses.
package adr

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/text"
)

// usualDirs are where teams keep records; the first is the default.
const usualDirs = "docs/decisions docs/adr docs/adrs doc/adr doc/decisions docs/architecture/decisions doc/architecture/decisions " +
	"docs/architecture/adr docs/architecture-decisions adr adrs decisions architecture/decisions"

// Folder is a repository's folder of records. It need not exist yet.
type Folder struct {
	Dir string

	from     files.Snapshot
	names    []string        // of the records, sorted
	taken    map[string]bool // every name in use, in lower case
	naming   naming
	template template
}

// Open finds the folder: the configured one, else the one that .adr-dir names, else a usual one that holds records.
func Open(from files.Snapshot, configured string) (*Folder, error) {
	dir, err := locate(from, configured)
	if err != nil {
		return nil, err
	}
	listed, err := from.List(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("read the folder of decisions: %w; set journal.decisions to another", err)
	}
	f := &Folder{Dir: dir, from: from, taken: map[string]bool{}}
	for _, name := range listed {
		f.taken[strings.ToLower(name)] = true
		if isRecord(name) {
			f.names = append(f.names, name)
		}
	}
	slices.Sort(f.names)
	if f.naming = namingOf(f.names); f.naming.latest == "" { // 0000-template.md shows the naming too
		f.naming = namingOf(slices.DeleteFunc(slices.Clone(listed), func(name string) bool { return !isMarkdown(name) }))
	}
	f.template = f.findTemplate(listed)
	return f, nil
}

func locate(from files.Snapshot, configured string) (string, error) {
	if configured != "" {
		return configured, nil
	}
	named, _, err := files.ReadOrEmpty(from, ".adr-dir")
	if err != nil {
		return "", err
	}
	if named = text.Clean(named); named != "" {
		dir := path.Clean(strings.ReplaceAll(named, `\`, "/"))
		if dir == "." || !files.Inside(dir) {
			return "", fmt.Errorf(".adr-dir: %q is not a folder inside the work tree; correct it, or set journal.decisions", named)
		}
		return dir, nil
	}
	var waiting []string // folders that are set up, with no record yet
	for dir := range strings.FieldsSeq(usualDirs) {
		dir, names := listAnyCase(from, dir)
		if slices.ContainsFunc(names, isRecord) {
			return dir, nil
		}
		if slices.ContainsFunc(names, isMarkdown) {
			waiting = append(waiting, dir)
		}
	}
	return append(waiting, strings.Fields(usualDirs)[0])[0], nil
}

// listAnyCase finds a folder however its name is cased, as in docs/ADR. One that cannot be read has no names.
func listAnyCase(from files.Snapshot, dir string) (found string, names []string) {
	found = "."
	names, _ = from.List(found)
	for part := range strings.SplitSeq(dir, "/") {
		i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, part) })
		if i < 0 {
			return "", nil
		}
		found = path.Join(found, names[i])
		names, _ = from.List(found)
	}
	return found, names
}

func isMarkdown(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return extension == ".md" || extension == ".markdown"
}

var (
	templateName = text.Pattern(`(?i)^[_.]?(?:(?:m?adr|decision|record|0+|x+|n+)[-_ ]*)*template(?:-(?:bare|minimal|full|short|long))*\.`)
	guideName    = text.Pattern(`(?i)^[_.]?(?:readme|index|toc|summary|contributing|agents|claude|gemini)\.`)
)

func isRecord(name string) bool {
	return isMarkdown(name) && !templateName().MatchString(name) && !guideName().MatchString(name)
}

// findTemplate goes by the latest record, which shows what the team does now, and else by the folder's template.
func (f *Folder) findTemplate(listed []string) template {
	samples := slices.DeleteFunc(slices.Clone(listed), func(name string) bool { return !templateName().MatchString(name) })
	if f.naming.latest != "" {
		samples = append([]string{f.naming.latest}, samples...)
	} else if len(f.names) > 0 {
		samples = append(samples, f.names[len(f.names)-1])
	}
	for _, name := range samples {
		if content, err := f.from.Read(path.Join(f.Dir, name)); err == nil {
			return templateOf(content)
		}
	}
	return templateOf("")
}

// Record is one decision. Day is "" when neither its text nor its name has a date.
type Record struct {
	Path, Title, Day, Content string
	State                     State
}

// Records reads every record, hand-written ones too, in the order of their names.
func (f *Folder) Records() ([]Record, error) { return f.read(f.names) }

func (f *Folder) read(names []string) ([]Record, error) {
	records := make([]Record, 0, len(names))
	for _, name := range names {
		name = path.Join(f.Dir, name)
		content, err := f.from.Read(name)
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, git.ErrNotFile) {
			continue
		}
		if err != nil {
			return nil, err
		}
		records = append(records, Parse(name, content))
	}
	return records, nil
}

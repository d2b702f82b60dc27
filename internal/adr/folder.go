package adr

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"syscall"

	"ctxjournal/internal/files"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

// Folder is one folder of records. It need not exist yet.
type Folder struct {
	Dir string

	from     files.Snapshot
	names    []string        // of the records, sorted
	taken    map[string]bool // every name in use, in lower case
	naming   naming
	template *template // read on first use
}

// Exists reports whether the folder holds any file.
func (f *Folder) Exists() bool { return len(f.taken) > 0 }

// openFolder lists a folder. Its records are the files that belongs accepts.
func openFolder(from files.Snapshot, dir string, belongs func(name string) bool) (*Folder, error) {
	listed, err := from.List(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("read the folder of decisions: %w; set journal.decisions to another", err)
	}
	f := &Folder{Dir: dir, from: from, taken: map[string]bool{}}
	for _, name := range listed {
		f.taken[strings.ToLower(name)] = true
		if belongs(name) {
			f.names = append(f.names, name)
		}
	}
	slices.Sort(f.names)
	f.naming = namingOf(f.names)
	if f.naming.latest == "" {
		f.naming = guessNaming(f.names, listed)
	}
	return f, nil
}

// guessNaming is for a folder in which no record has a number or a date. Its other files may show the naming, as 0000-template.md does.
func guessNaming(records, listed []string) naming {
	n := namingOf(slices.DeleteFunc(slices.Clone(listed), func(name string) bool { return !IsDocument(name) }))
	n.latest = ""
	sample := ""
	if len(records) > 0 {
		n.latest = records[len(records)-1]
		sample = n.latest
	} else if i := slices.IndexFunc(listed, isTemplate); i >= 0 {
		sample = listed[i]
	}
	if isAdoc(sample) {
		n.extension = ".adoc"
	}
	return n
}

// stem is a file's name without its extension.
func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// IsDocument reports whether a file is Markdown or AsciiDoc, as a record is.
func IsDocument(name string) bool {
	isCursorRule := strings.EqualFold(path.Ext(name), ".mdc")
	return markdown.IsFile(name) && !isCursorRule || isAdoc(name)
}

func isAdoc(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return extension == ".adoc" || extension == ".asciidoc"
}

// The names of the documents in a folder of records that are no records.
const (
	templateNames = `(?:(?:m?adr|dr|decisions?|record|architecture|yyyy|mm|dd|0+|x+|n+)[-_. ]*)*template(?:[-_](?:bare|minimal|full|short|long|adr))*`
	indexNames    = `(?:0+[-_])?(?:(?:adrs?|decisions?)[-_])?(?:readme|index|toc|summary|log|overview|adrs?|decisions)`
	guideNames    = `contributing|agents|claude|gemini`
)

var (
	templateName = text.Pattern(`(?i)^[_.]?` + templateNames + `\.`)
	indexName    = text.Pattern(`(?i)^[_.]?` + indexNames + `\.`)
	otherName    = text.Pattern(`(?i)^[_.]?(?:` + templateNames + `|` + indexNames + `|` + guideNames + `)\.`)
)

func isTemplate(name string) bool { return IsDocument(name) && templateName().MatchString(name) }

func isRecord(name string) bool {
	return IsDocument(name) && !otherName().MatchString(name)
}

// isNotThere reports whether an error says that a path is absent, or not the kind of thing that was asked for.
func isNotThere(err error) bool {
	return slices.ContainsFunc([]error{fs.ErrNotExist, files.ErrNotFile, files.ErrOutside, files.ErrDangling, syscall.ENOTDIR}, func(kind error) bool { return errors.Is(err, kind) })
}

// readIfFile reads a file that may be absent, or a link that is not followed.
func readIfFile(from files.Snapshot, file string) (content string, exists bool, err error) {
	content, err = from.Read(file)
	if isNotThere(err) {
		return "", false, nil
	}
	return content, err == nil, err
}

// listIfFolder lists a folder that may be absent, or a file.
func listIfFolder(from files.Snapshot, dir string) ([]string, error) {
	names, err := from.List(dir)
	if isNotThere(err) {
		return nil, nil
	}
	return names, err
}

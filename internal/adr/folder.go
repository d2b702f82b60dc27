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
	"ctxjournal/internal/git"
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

// openFolder takes for records the documents that belongs accepts.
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
	if f.naming.latest != "" {
		return f, nil
	}
	f.naming = namingOf(slices.DeleteFunc(slices.Clone(listed), func(name string) bool { return !IsDocument(name) })) // 0000-template.md shows the naming too
	f.naming.latest = ""
	if len(f.names) > 0 {
		f.naming.latest = f.names[len(f.names)-1]
	}
	sample := f.naming.latest
	if i := slices.IndexFunc(listed, isTemplate); i >= 0 && sample == "" {
		sample = listed[i]
	}
	if isAdoc(sample) {
		f.naming.extension = ".adoc"
	}
	return f, nil
}

// IsDocument reports whether a file is Markdown or AsciiDoc, as a record is.
func IsDocument(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return extension == ".md" || extension == ".markdown" || extension == ".mdx" || isAdoc(name)
}

func isAdoc(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return extension == ".adoc" || extension == ".asciidoc"
}

var (
	templateName = text.Pattern(`(?i)^[_.]?(?:(?:m?adr|dr|decisions?|record|architecture|yyyy|mm|dd|0+|x+|n+)[-_. ]*)*template(?:[-_](?:bare|minimal|full|short|long|adr))*\.`)
	indexName    = text.Pattern(`(?i)^[_.]?(?:0+[-_])?(?:(?:adrs?|decisions?)[-_])?(?:readme|index|toc|summary|log|overview|adrs?|decisions)\.`)
	guideName    = text.Pattern(`(?i)^[_.]?(?:contributing|agents|claude|gemini)\.`)
)

func isTemplate(name string) bool { return IsDocument(name) && templateName().MatchString(name) }

func isRecord(name string) bool {
	return IsDocument(name) && !isTemplate(name) && !indexName().MatchString(name) && !guideName().MatchString(name)
}

// isNotThere reports whether an error says that a path is absent, or not the kind of thing that was asked for.
func isNotThere(err error) bool {
	return slices.ContainsFunc([]error{fs.ErrNotExist, git.ErrNotFile, files.ErrOutside, files.ErrDangling, syscall.ENOTDIR}, func(kind error) bool { return errors.Is(err, kind) })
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

// Record is one decision. Day is "" when neither its text nor its name has a date, and Number is -1 when neither has a number.
type Record struct {
	Path, Title, Day, Content string
	Number                    int
	State                     State
}

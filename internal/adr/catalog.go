package adr

import (
	"cmp"
	"html"
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
)

// usualDirs are where teams keep records; the first is the default.
const usualDirs = "docs/decisions docs/adr docs/adrs doc/adr doc/decisions docs/architecture/decisions doc/architecture/decisions " +
	"docs/architecture/adr docs/architecture-decisions adr adrs decisions architecture/decisions"

// Catalog is all of a repository's folders of records.
type Catalog struct {
	Folders []*Folder // never empty; the first is the main one, which need not exist yet

	from files.Snapshot
}

// Open finds the folders. A configured one is the only one. Otherwise they are those that a tool's settings name, the usual ones,
// and any other whose tracked files read as records. repo lists those files when from is not a commit, and may be nil.
func Open(from files.Snapshot, configured string, repo *git.Repo) (*Catalog, error) {
	c := &Catalog{from: from}
	if configured != "" {
		_, err := c.add(configured)
		return c, err
	}
	if err := c.addToolFolders(); err != nil {
		return nil, err
	}
	empty, err := c.addUsualFolders()
	if err != nil {
		return nil, err
	}
	found, err := search(from, repo, func(dir string) bool { return c.find(dir) != nil })
	if err != nil {
		return nil, err
	}
	if dir := newMainDir(empty, found); len(c.Folders) == 0 && dir != "" {
		if _, err := c.add(dir); err != nil {
			return nil, err
		}
	}
	c.Folders = append(c.Folders, found...)
	c.shareNumbers()
	return c, nil
}

// newMainDir picks a folder without records to be the main one, or returns "" if the first that the search found will do.
// One that is set up for records comes before one that is only about a part of the repository.
func newMainDir(empty string, found []*Folder) string {
	switch {
	case len(found) == 0:
		return cmp.Or(empty, strings.Fields(usualDirs)[0])
	case scopeOf(found[0].Dir) != "":
		return empty
	}
	return ""
}

// Main returns the folder for a decision that is about no one package.
func (c *Catalog) Main() *Folder { return c.Folders[0] }

// find returns the catalog's folder at a path, or nil.
func (c *Catalog) find(dir string) *Folder {
	if i := slices.IndexFunc(c.Folders, func(f *Folder) bool { return f.Dir == dir }); i >= 0 {
		return c.Folders[i]
	}
	return nil
}

func (c *Catalog) add(dir string) (*Folder, error) {
	if f := c.find(dir); f != nil {
		return f, nil
	}
	f, err := openFolder(c.from, dir, isRecord)
	if err == nil {
		c.Folders = append(c.Folders, f)
	}
	return f, err
}

// addUsualFolders adds those that hold records. It returns the first that is set up, with a template or an index, but has none yet.
func (c *Catalog) addUsualFolders() (empty string, err error) {
	listed := map[string][]string{}
	for usual := range strings.FieldsSeq(usualDirs) {
		dir, err := findAnyCase(c.from, usual, listed)
		switch {
		case err != nil:
			return "", err
		case slices.ContainsFunc(listed[dir], isRecord):
			if _, err := c.add(dir); err != nil {
				return "", err
			}
		case slices.ContainsFunc(listed[dir], IsDocument):
			empty = cmp.Or(empty, dir)
		}
	}
	return empty, nil
}

// findAnyCase finds a folder however its name is cased, as in docs/ADR, or returns "". It keeps the names of each folder on the way in listed.
func findAnyCase(from files.Snapshot, dir string, listed map[string][]string) (found string, err error) {
	found = "."
	if dir != "." {
		parent, err := findAnyCase(from, path.Dir(dir), listed)
		i := slices.IndexFunc(listed[parent], func(name string) bool { return strings.EqualFold(name, path.Base(dir)) })
		if i < 0 {
			return "", err
		}
		found = path.Join(parent, listed[parent][i])
	}
	if _, known := listed[found]; !known {
		listed[found], err = listIfFolder(from, found)
	}
	return found, err
}

// shareNumbers makes a folder count on from the records below or beside it, as where old ones are moved to adr/superseded.
func (c *Catalog) shareNumbers() {
	for _, f := range c.Folders {
		for _, other := range c.Folders {
			if rootOf(f.Dir) == rootOf(other.Dir) && f.naming.series() == other.naming.series() {
				f.naming.highest = max(f.naming.highest, other.naming.highest)
			}
		}
	}
}

// Home returns the folder for a decision about these paths: that of the package which holds them all, or else the main one.
func (c *Catalog) Home(changed []string) *Folder {
	home, longest := c.Main(), 0
	for _, f := range c.Folders {
		scope := scopeOf(f.Dir)
		holdsAll := len(changed) > 0 && !slices.ContainsFunc(changed, func(file string) bool { return !files.AtOrBelow(file, scope) })
		if holdsAll && len(scope) > longest {
			home, longest = f, len(scope)
		}
	}
	return home
}

// FolderOf returns the folder that a record is in, be it one of the catalog's or not.
func (c *Catalog) FolderOf(file string) (*Folder, error) {
	if f := c.find(path.Dir(file)); f != nil {
		return f, nil
	}
	return openFolder(c.from, path.Dir(file), isRecord)
}

// Records reads every record, hand-written ones too, in the order of their folders and names.
func (c *Catalog) Records() ([]Record, error) { return c.read(func(string) bool { return true }) }

// Titled returns the records that have this title. It reads only the files that are named after it.
func (c *Catalog) Titled(title string) ([]Record, error) {
	wanted, hyphenate := slug(title, "-"), strings.NewReplacer(" ", "-", "_", "-")
	records, err := c.read(func(name string) bool { return strings.Contains(hyphenate.Replace(strings.ToLower(name)), wanted) })
	return slices.DeleteFunc(records, func(record Record) bool { return slug(html.UnescapeString(record.Title), "-") != wanted }), err
}

func (c *Catalog) read(wanted func(name string) bool) ([]Record, error) {
	var records []Record
	for _, f := range c.Folders {
		for _, name := range f.names {
			if !wanted(name) {
				continue
			}
			file := path.Join(f.Dir, name)
			content, exists, err := readIfFile(c.from, file)
			if err != nil {
				return nil, err
			}
			if exists {
				records = append(records, Parse(file, content))
			}
		}
	}
	return records, nil
}

package adr

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/text"
)

// The search reads a few files from each of the likeliest folders, so its cost does not grow with the documentation.
const (
	maxCandidates = 48
	samples       = 5
)

var (
	recordsDir = text.Pattern(`(?i)^[._]?(?:\d+[-_. ]+)?(?:(?:architectur(?:e|al)|design|tech(?:nical)?)[-_ ]?)?(?:m?adrs?|decisions|decision[-_ ]?(?:records?|log))$`)
	designDir  = text.Pattern(`(?i)architectur|design|decision|\badrs?\b|records`)
	docsDir    = text.Pattern(`(?i)^\.|^(?:docs?|documentation|wiki)\b|architectur`)
	// Folders whose records are another project's, or made up.
	foreignDir = text.Pattern(`(?i)(?:^|/)[._]*(?:node_modules|vendor(?:ed|s)?|(?:third|3rd)[-_]?party|extern(?:al)?|deps|site-packages|i18n|versioned_docs|skills|skeleton|` +
		`(?:[\w.]+[-_])?(?:tests?|e2e|fixtures?|examples?|samples?|snapshots?)|test[-_]?data|templates?|[^/]*\{\{[^/]*)_*(?:/|$)`)
	// Folders whose numbered or dated pages may well show a record, but are none.
	articlesDir = text.Pattern(`(?i)(?:^|/)_?(?:blog|posts|articles|news|tutorials?|lessons|migrations?)(?:/|$)`)
	// Folders that a new record does not belong in.
	sideDir = text.Pattern(`(?i)^[._]?(?:archived?|old|legacy|superseded|deprecated|rejected|proposed|drafts?)$`)
)

// candidate is a run of documents in one folder that may be records.
type candidate struct {
	dir      string
	names    []string
	series   string // that all of them belong to; "" when they are all of the folder's documents
	labelled bool   // a folder above them is named for records
}

// search finds the folders whose documents read as records, the one most fit for a new record first.
func search(from files.Snapshot, repo *git.Repo, known func(dir string) bool) ([]*Folder, error) {
	tracked, err := trackedFiles(from, repo)
	if err != nil {
		return nil, err
	}
	var found []*Folder
	for _, c := range candidates(tracked, known) {
		holds, err := c.holdsRecords(from)
		if err != nil {
			return nil, err
		}
		if !holds {
			continue
		}
		f, err := openFolder(from, c.dir, func(name string) bool { return isRecord(name) && (c.series == "" || seriesOf(name) == c.series) })
		if err != nil {
			return nil, err
		}
		found = append(found, f)
	}
	slices.SortStableFunc(found, func(a, b *Folder) int {
		return cmp.Or(falseFirst(sideDir().MatchString(path.Base(a.Dir)), sideDir().MatchString(path.Base(b.Dir))),
			falseFirst(scopeOf(a.Dir) != "", scopeOf(b.Dir) != ""), len(b.names)-len(a.names))
	})
	return found, nil
}

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// trackedFiles lists the commit that a snapshot is of, or else the index. Either takes one git process, where a walk would take a read for each folder.
func trackedFiles(from files.Snapshot, repo *git.Repo) ([]git.File, error) {
	switch from := from.(type) {
	case *files.Draft:
		return trackedFiles(from.Base(), repo)
	case *git.Snapshot:
		return from.Files()
	}
	if repo == nil {
		return nil, nil
	}
	return repo.IndexFiles()
}

// candidates picks folders by names alone, the likeliest first.
func candidates(tracked []git.File, known func(dir string) bool) []candidate {
	byDir := map[string][]string{}
	for _, file := range tracked {
		if IsDocument(file.Path) {
			byDir[path.Dir(file.Path)] = append(byDir[path.Dir(file.Path)], path.Base(file.Path))
		}
	}
	var all []candidate
	for _, dir := range slices.Sorted(maps.Keys(byDir)) {
		if c := candidateIn(dir, byDir[dir]); len(c.names) > 0 && !known(dir) && !foreignDir().MatchString(dir) {
			all = append(all, c)
		}
	}
	slices.SortStableFunc(all, func(a, b candidate) int {
		return cmp.Or(falseFirst(!a.labelled, !b.labelled), falseFirst(!designDir().MatchString(a.dir), !designDir().MatchString(b.dir)),
			strings.Count(a.dir, "/")-strings.Count(b.dir, "/"))
	})
	return all[:min(len(all), maxCandidates)]
}

// candidateIn takes all the documents of a folder that is named for records, and of any other its longest run of numbered or dated ones.
func candidateIn(dir string, names []string) candidate {
	c := candidate{dir: dir, labelled: mayNameRecords(dir) && recordsDir().MatchString(path.Base(rootOf(dir)))}
	if !c.labelled {
		c.series = seriesOf(namingOf(slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !hasDigit(name) || !isRecord(name) })).latest)
		if c.series == "" && !mayNameRecords(path.Base(dir)) || articlesDir().MatchString(dir) {
			return c
		}
	}
	c.names = slices.DeleteFunc(names, func(name string) bool { return !isRecord(name) || c.series != "" && seriesOf(name) != c.series })
	return c
}

func hasDigit(name string) bool { return strings.ContainsAny(name, "0123456789") }

// mayNameRecords is a quick test of a folder's name or path.
func mayNameRecords(dir string) bool {
	dir = strings.ToLower(dir)
	return slices.ContainsFunc([]string{"adr", "decision", "architectur", "design", "records"}, func(word string) bool { return strings.Contains(dir, word) })
}

// holdsRecords reports whether most of a few documents, spread evenly, read as records.
func (c candidate) holdsRecords(from files.Snapshot) (bool, error) {
	listed, err := listIfFolder(from, c.dir)
	if err != nil {
		return false, err
	}
	slices.Sort(listed)
	c.names = slices.DeleteFunc(c.names, func(name string) bool { // a draft or the work tree may have lost some
		_, exists := slices.BinarySearch(listed, name)
		return !exists
	})
	count := min(samples, len(c.names))
	records, others := 0, 0
	for i := 0; 2*records <= count && 2*others < count; i++ {
		file := path.Join(c.dir, c.names[i*len(c.names)/count])
		content, _, err := readIfFile(from, file)
		if err != nil {
			return false, err
		}
		if split(file, content).readsAsRecord(c.labelled) {
			records++
		} else {
			others++
		}
	}
	return 2*records > count, nil
}

// readsAsRecord reports whether a document has the parts of a record. In a folder that is named for records, one part is enough.
func (d document) readsAsRecord(labelled bool) bool {
	has := map[role]bool{}
	for _, l := range d.lines {
		if l.level > 0 {
			has[roleOf(l.words)] = true
		}
	}
	_, title := d.title()
	hasStatus := statusWord().MatchString(d.value(statusRole))
	if labelled {
		return hasStatus || has[decisionRole] || has[contextRole] && titleNumber().MatchString(title)
	}
	return has[decisionRole] && (hasStatus || has[contextRole] && has[consequencesRole])
}

// rootOf returns the innermost folder named for records that is dir or holds it, or else dir.
func rootOf(dir string) string {
	for root := dir; root != "."; root = path.Dir(root) {
		if recordsDir().MatchString(path.Base(root)) {
			return root
		}
	}
	return dir
}

// scopeOf returns the part of the repository that a folder's records are about: "services/mail" for services/mail/docs/adr, and "" for all of it.
func scopeOf(dir string) string {
	parts := strings.Split(dir, "/")
	end := slices.IndexFunc(parts, func(part string) bool { return docsDir().MatchString(part) || recordsDir().MatchString(part) })
	if end < 0 {
		end = len(parts) - 1
	}
	return strings.Join(parts[:end], "/")
}

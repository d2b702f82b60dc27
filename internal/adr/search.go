package adr

import (
	"cmp"
	"errors"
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
	maxNames      = 200 // of one folder
	samples       = 5
	maxSampleSize = 1 << 20
)

var (
	recordsDir = text.Pattern(`(?i)^[._]?(?:\d+[-_. ]+)?(?:(?:architectur(?:e|al)|design|tech(?:nical)?)[-_ ]?)?(?:m?adrs?|decisions|decision[-_ ]?(?:records?|log))$`)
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
	dir             string
	names           []string
	series          string // that all of them belong to; "" when they are all of the folder's documents
	promising       bool   // their path has a word such as "design"
	underRecordsDir bool   // their folder, or one above it, is named for records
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
		f, err := openFolder(from, c.dir, c.holds)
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

// falseFirst compares two conditions for sorting.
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
func trackedFiles(from files.Snapshot, repo *git.Repo) ([]string, error) {
	switch from := from.(type) {
	case *files.Draft:
		return trackedFiles(from.Base(), repo)
	case *git.Snapshot:
		return from.Paths()
	}
	if repo == nil {
		return nil, nil
	}
	return repo.IndexPaths("*.md", "*.markdown", "*.mdx", "*.adoc", "*.asciidoc")
}

// candidates picks folders by names alone, the likeliest first.
func candidates(tracked []string, known func(dir string) bool) []candidate {
	byDir := map[string][]string{}
	for _, file := range tracked {
		if IsDocument(file) {
			dir := path.Dir(file)
			byDir[dir] = append(byDir[dir], path.Base(file))
		}
	}
	all := make([]candidate, 0, len(byDir))
	for dir, names := range byDir {
		c := candidate{dir: dir, names: names, promising: mayNameRecords(dir)}
		c.underRecordsDir = c.promising && recordsDir().MatchString(path.Base(rootOf(dir)))
		all = append(all, c)
	}
	slices.SortFunc(all, func(a, b candidate) int {
		return cmp.Or(falseFirst(b.underRecordsDir, a.underRecordsDir), falseFirst(b.promising, a.promising),
			strings.Count(a.dir, "/")-strings.Count(b.dir, "/"), strings.Compare(a.dir, b.dir))
	})
	var picked []candidate
	for _, c := range all {
		c.narrow()
		if len(c.names) > 0 && !known(c.dir) && !foreignDir().MatchString(c.dir) {
			picked = append(picked, c)
		}
		if len(picked) == maxCandidates {
			break
		}
	}
	return picked
}

// narrow keeps all the documents of a folder that is named for records, and of any other its longest run of numbered or dated ones.
func (c *candidate) narrow() {
	c.names = spread(c.names, maxNames)
	if !c.underRecordsDir {
		serials := slices.DeleteFunc(slices.Clone(c.names), func(name string) bool { return !text.HasDigit(name) || seriesOf(name) == "" })
		if len(serials) > 0 {
			c.series = seriesOf(namingOf(serials).latest)
		}
		if c.series == "" && !mayNameRecords(path.Base(c.dir)) || articlesDir().MatchString(c.dir) {
			c.names = nil
		}
	}
	c.names = slices.DeleteFunc(c.names, func(name string) bool { return !c.holds(name) })
}

// holds reports whether a file of the candidate's folder is one of its documents.
func (c *candidate) holds(name string) bool {
	return isRecord(name) && (c.series == "" || seriesOf(name) == c.series)
}

// spread returns at most n names, at even steps.
func spread(names []string, n int) []string {
	picked := make([]string, min(n, len(names)))
	for i := range picked {
		picked[i] = names[i*len(names)/len(picked)]
	}
	return picked
}

// mayNameRecords is a quick test of a folder's name or path.
func mayNameRecords(dir string) bool {
	return text.ContainsAny(strings.ToLower(dir), "adr", "decision", "architectur", "design", "records")
}

// holdsRecords reports whether most of a few documents read as records.
func (c *candidate) holdsRecords(from files.Snapshot) (bool, error) {
	listed, err := listIfFolder(from, c.dir)
	if err != nil {
		return false, err
	}
	slices.Sort(listed)
	c.names = slices.DeleteFunc(c.names, func(name string) bool { // a draft or the work tree may have lost some
		_, exists := slices.BinarySearch(listed, name)
		return !exists
	})
	sampled := spread(c.names, samples)
	count := len(sampled)
	records, others := 0, 0
	for i := 0; 2*records <= count && 2*others < count; i++ {
		file := path.Join(c.dir, sampled[i])
		content, _, err := readIfFile(files.Limited(from, maxSampleSize), file)
		isUnreadable := errors.Is(err, git.ErrMissingContent) || errors.Is(err, files.ErrTooLarge) // a guess must not stop a capture
		if err != nil && !isUnreadable {
			return false, err
		}
		if split(file, content).readsAsRecord(c.underRecordsDir) {
			records++
		} else {
			others++
		}
	}
	return 2*records > count, nil
}

// readsAsRecord reports whether a document has the parts of a record. In a folder that is named for records, one part is enough.
func (d document) readsAsRecord(underRecordsDir bool) bool {
	has := map[role]bool{}
	for _, l := range d.lines {
		if l.level > 0 {
			has[roleOf(l.heading)] = true
		}
	}
	_, title := d.title()
	hasStatus := statusWord().MatchString(d.value(statusRole))
	if underRecordsDir {
		isNumberedProblem := has[contextRole] && titleNumber().MatchString(title)
		return hasStatus || has[decisionRole] || isNumberedProblem
	}
	hasNygardSections := has[contextRole] && has[consequencesRole]
	return has[decisionRole] && (hasStatus || hasNygardSections)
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

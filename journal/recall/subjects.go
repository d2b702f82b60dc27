package recall

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/check/snapshot"
	"ctxjournal/internal/pathhistory"
	"ctxjournal/internal/text"
	"ctxjournal/journal"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/statement"
)

// A person who asks about a path wants all that may concern it. An agent's hook speaks unasked, so it needs the files
// that an entry is surely about. This file works those out for the whole journal at once.

// Lessons lists all that holds on a day and has been on a page or in a record, whole and newest first.
func Lessons(j *journal.Journal, today string) ([]Hit, error) {
	hits, err := searchable(j, Search{})
	hits = slices.DeleteFunc(hits, func(h Hit) bool { return h.Unlisted || h.IsPast(today) })
	for i := range hits {
		hits[i].ByID = true
	}
	return presentAll(j, hits, Search{}.query(), 0), err
}

// Body is all of a hit that a search reads.
func (h Hit) Body() string { return h.body }

// Subject is the paths that an entry is about, as it wrote them. A folder ends in "/".
type Subject struct {
	Named   []string // in its words, or with `remember --path`
	Touched []string // by its commit
}

const (
	maxFolderFiles    = 30 // a lesson that names a larger folder is not about each file in it
	maxRecordPaths    = 8  // a record that names more mentions them in passing, and only its title counts
	maxLessonsPerFile = 10 // a file that more lessons' commits changed, among other files, says nothing of their topics
)

// Subjects finds what each hit is about, among a repository's files.
func Subjects(hits []Hit, now *snapshot.Snapshot) []Subject {
	subjects, commitsByFile := make([]Subject, len(hits)), map[string]map[string]bool{}
	for i, h := range hits {
		subjects[i] = Subject{Named: namedPaths(h, now), Touched: touchedFiles(h)}
		if stated := h.LastStatement(); stated != nil && stated.Via == eventlog.ViaRemember { // its author chose the paths
			subjects[i] = Subject{Named: append(subjects[i].Named, h.Paths()...)}
		}
		if len(subjects[i].Touched) < 2 {
			continue
		}
		for _, file := range subjects[i].Touched {
			if commitsByFile[file] == nil {
				commitsByFile[file] = map[string]bool{}
			}
			commitsByFile[file][h.Subject] = true
		}
	}
	for i := range subjects {
		subjects[i].Touched = withoutIncidental(subjects[i].Touched, func(file string) bool { return len(commitsByFile[file]) > maxLessonsPerFile })
	}
	return subjects
}

// touchedFiles lists the files that an entry's commit was for. One that changed too many for the log to list was for none in particular.
func touchedFiles(h Hit) []string {
	paths := h.Paths()
	isSummed := len(paths) >= statement.MaxPaths || slices.ContainsFunc(paths, func(name string) bool { return strings.HasSuffix(name, "/") })
	if isSummed {
		return nil
	}
	return withoutIncidental(slices.DeleteFunc(paths, pathhistory.IsLockFile), isBookkeeping)
}

// isBookkeeping reports whether a file is of a kind that changes along with any work: a manifest, a change log, a guide or a test's snapshot.
func isBookkeeping(file string) bool {
	name := strings.ToLower(path.Base(file))
	isProse := text.HasPrefix(name, "changelog", "changes.", "readme", "agents.md", "claude.md", "gemini.md")
	return isProse || pathhistory.HasBoilerplateName(file) || text.HasSuffix(name, ".snap", ".golden")
}

// withoutIncidental leaves out the incidental files, unless they are all there is.
func withoutIncidental(names []string, isIncidental func(string) bool) []string {
	if others := slices.DeleteFunc(slices.Clone(names), isIncidental); len(others) > 0 {
		return others
	}
	return names
}

// namedPaths lists the files and small folders that a hit's words name.
func namedPaths(h Hit, now *snapshot.Snapshot) []string {
	paths := pathsIn(h.body, h, now)
	if h.Record != "" && len(paths) > maxRecordPaths {
		return pathsIn(h.Text, h, now)
	}
	return paths
}

func pathsIn(words string, h Hit, now *snapshot.Snapshot) (paths []string) {
	isBreak := func(c rune) bool {
		return !unicode.IsLetter(c) && strings.ContainsRune(" \t\r\n`\"'“”‘’,;:#*<>|（）「」、。，：", c)
	}
	for word := range strings.FieldsFuncSeq(strings.ReplaceAll(words, "](", " "), isBreak) {
		word = strings.TrimRight(strings.TrimLeft(word, "(["), ".)]!?")
		if name := pathNamedBy(word, h, now); name != "" && !slices.Contains(paths, name) {
			paths = append(paths, name)
		}
	}
	return paths
}

// pathNamedBy returns the one path that a word names, whole or by its last parts, or "".
// A whole path that is not there is returned too: the file may have moved, or be new.
func pathNamedBy(word string, h Hit, now *snapshot.Snapshot) string {
	if !strings.ContainsAny(word, "./") && !strings.HasSuffix(word, "file") { // as Makefile does
		return ""
	}
	tail := strings.TrimLeft(path.Clean("/"+word), "/")
	for _, candidates := range [][]string{h.Paths(), {path.Join(h.Folder, tail)}, {tail}, now.Ending(tail)} {
		candidates = slices.DeleteFunc(slices.Clone(candidates), func(name string) bool { return !pathhistory.HasTail(name, tail) || !now.Has(name) })
		switch {
		case len(candidates) != 1 || tail == "":
		case !now.IsFolder(candidates[0]):
			return candidates[0]
		case len(now.Below(candidates[0])) <= maxFolderFiles:
			return candidates[0] + "/"
		}
	}
	if strings.Contains(tail, "/") && mention.HasExtension(tail) && !strings.HasPrefix(word, "//") {
		return tail
	}
	return ""
}

package pathhistory

import (
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/files"
)

// smallFile is the size in bytes up to which an index file, an __init__.py or the like may be the same in unrelated folders.
const smallFile = 8 * tinyFile

// isStock reports whether a deleted file is of the kind that unrelated folders have in common,
// so that finding its content somewhere else does not show that it went there.
func (t *Trail) isStock(gone Event) bool {
	if hasStockName(gone.Path) || t.copies(gone.Old) > 1 {
		return true
	}
	return IsCommonName(gone.Path) && t.ownSize(gone) <= smallFile
}

// ownSize is how many bytes a deleted file had besides a licence header, or 1 if this clone lacks it.
func (t *Trail) ownSize(gone Event) int {
	if s, known := t.sketches[gone.Old]; known && !s.missing {
		return s.size
	}
	blob, found := t.lookUp(gone.Old) // no miss is counted, since an exact rename needs no contents
	if !found {
		return 1
	}
	t.sketches[gone.Old] = t.sketchOf(blob.Data)
	return t.sketches[gone.Old].size
}

// hasStockName reports whether a file is a licence, a lock file, a manifest or a tool's settings.
func hasStockName(name string) bool {
	base := strings.ToLower(path.Base(name))
	first, _, _ := strings.Cut(base, ".")
	switch first {
	case "", "license", "licence", "license-mit", "license-apache", "copying", "notice", "code_of_conduct",
		"tsconfig", "jsconfig", "makefile", "dockerfile", "cmakelists", "gradlew", "mvnw", "gemfile", "pyproject":
		return true
	}
	switch base {
	case "package.json", "project.json", "composer.json", "cargo.toml", "go.mod", "go.sum", "setup.py", "setup.cfg",
		"requirements.txt", "py.typed", "pom.xml", "build.gradle", "build.gradle.kts", "build.bazel":
		return true
	}
	marks := []string{".lock", "-lock.", ".config.", "-env.d.ts", ".csproj"}
	return slices.ContainsFunc(marks, func(mark string) bool { return strings.Contains(base, mark) })
}

// restsOnStock reports whether a file's move has no evidence but content that unrelated files share.
func (t *Trail) restsOnStock(gone Event, found move) bool {
	if found.to == "" {
		return false
	}
	if stem(gone.Path) != stem(found.to) && t.ownSize(gone) == 0 {
		return true // being empty is all that the two have in common
	}
	if !t.isStock(gone) {
		return false
	}
	switch t.neighboursOf(gone.Path, found.to, gone.Step) {
	case followed:
		return false
	case stayedOut:
		return t.ownSize(gone) == 0 || t.joinedStrangers(gone.Path, found.to, gone.Step, found.since)
	}
	return true
}

// changedFolders returns the folders of two paths without the parts that both end with.
func changedFolders(from, to string) (string, string) {
	from, to = path.Dir(from), path.Dir(to)
	for from != to && path.Base(from) == path.Base(to) {
		from, to = path.Dir(from), path.Dir(to)
	}
	return from, to
}

// nests reports whether two folders are the same, or one holds the other.
func nests(a, b string) bool { return encloses(a, b) || encloses(b, a) }

// encloses reports whether a path is a folder or lies in it.
func encloses(dir, name string) bool { return name != "" && dir == "." || files.AtOrBelow(name, dir) }

// neighbours is what the other files of a stock file's folder say of its move.
type neighbours int

const (
	stayedOut neighbours = iota // nothing
	followed                    // one with content of its own went the same way
	abandoned                   // the folder is gone, and not all that it held went that way
)

// neighboursOf looks at the files that left a folder in the step in which one of them seems to have moved.
func (t *Trail) neighboursOf(old, name string, step int) neighbours {
	from, to := changedFolders(old, name)
	if from == to {
		return followed
	}
	_, emptied := t.folderRemoval(from, step)
	verdict := stayedOut
	for _, other := range t.filesOf(from, step) {
		went := other.Path == old || encloses(to, t.likeliestHeir(other))
		if went && !t.isStock(other) {
			return followed
		}
		if emptied && !went {
			verdict = abandoned
		}
	}
	return verdict
}

// joinedStrangers reports whether a stock file turned up in an unrelated folder as if it were made for it:
// in another step than the one that deleted it, or among new files.
func (t *Trail) joinedStrangers(old, name string, deleted, added int) bool {
	from, to := changedFolders(old, name)
	return !nests(from, to) && (added != deleted || t.gotNewFiles(added, to))
}

// gotNewFiles reports whether a step put files in a folder that came from nowhere, as those of a new package do.
func (t *Trail) gotNewFiles(step int, dir string) bool {
	x := t.steps[step].files()
	return slices.ContainsFunc(x.added, func(e Event) bool {
		return encloses(dir, e.Path) && !hasStockName(e.Path) && len(x.sourcesOf(e)) == 0
	})
}

package pathhistory

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"ctxjournal/internal/files"
	"ctxjournal/internal/text"
)

// smallFile is the size in bytes up to which an index file, an __init__.py or the like may be the same in unrelated folders.
const smallFile = 8 * tinyFile

// isBoilerplate reports whether a deleted file is of the kind that unrelated folders have in common,
// so that finding its content somewhere else does not show that it went there.
func (t *Timeline) isBoilerplate(gone Event) bool {
	if HasBoilerplateName(gone.Path) || t.copies(gone.Old) > 1 {
		return true
	}
	return IsCommonName(gone.Path) && t.ownSize(gone) <= smallFile
}

// ownSize is how many bytes a deleted file had besides a licence header, or 1 if this clone lacks it.
func (t *Timeline) ownSize(gone Event) int {
	if s, known := t.fingerprints.Get(gone.Old); known && !s.missing {
		return s.size
	}
	size, _ := strconv.Atoi(t.Remember(func() string {
		blob, found := t.lookUp(gone.Old) // no miss is counted, since an exact rename needs no contents
		if !found {
			return "1"
		}
		return strconv.Itoa(t.fingerprints.Add(gone.Old, t.fingerprintOf(blob.Data)).size)
	}, "size", gone.Old))
	return size
}

// IsLockFile reports whether a file is one in which a package manager pins versions.
func IsLockFile(name string) bool {
	return text.HasSuffix(path.Base(name), ".lock", ".lockfile", "-lock.json", "-lock.yaml", ".lock.json", "go.sum")
}

// HasBoilerplateName reports whether a file is a licence, a lock file, a manifest or a tool's settings.
func HasBoilerplateName(name string) bool {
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
	return text.ContainsAny(base, ".lock", "-lock.", ".config.", "-env.d.ts", ".csproj")
}

// restsOnBoilerplate reports whether a file's move has no evidence but content that unrelated files share.
func (t *Timeline) restsOnBoilerplate(gone Event, found move) bool {
	if found.to == "" {
		return false
	}
	if stem(gone.Path) != stem(found.to) && t.ownSize(gone) == 0 {
		return true // being empty is all that the two have in common
	}
	if !t.isBoilerplate(gone) {
		return false
	}
	switch t.siblingEvidenceFor(gone.Path, found.to, gone.Step) {
	case siblingsFollowed:
		return false
	case siblingsSilent:
		return t.ownSize(gone) == 0 || t.joinedUnrelatedFolder(gone.Path, found.to, gone.Step, found.since)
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

// siblingEvidence is what the other files of a boilerplate file's folder say of its move.
type siblingEvidence int

const (
	siblingsSilent     siblingEvidence = iota // they say nothing
	siblingsFollowed                          // one with content of its own went the same way
	siblingsLeftBehind                        // the folder is gone, and not all that it held went that way
)

// siblingEvidenceFor looks at the files that left a folder in the step in which one of them seems to have moved.
func (t *Timeline) siblingEvidenceFor(old, name string, step int) siblingEvidence {
	from, to := changedFolders(old, name)
	if from == to {
		return siblingsFollowed
	}
	_, emptied := t.folderRemoval(from, step)
	verdict := siblingsSilent
	for _, other := range t.filesOf(from, step) {
		went := other.Path == old || encloses(to, t.likeliestRename(other))
		if went && !t.isBoilerplate(other) {
			return siblingsFollowed
		}
		if emptied && !went {
			verdict = siblingsLeftBehind
		}
	}
	return verdict
}

// joinedUnrelatedFolder reports whether a boilerplate file turned up in an unrelated folder as if it were made for it:
// in another step than the one that deleted it, or among new files.
func (t *Timeline) joinedUnrelatedFolder(old, name string, deleted, added int) bool {
	from, to := changedFolders(old, name)
	return !nests(from, to) && (added != deleted || t.gotNewFiles(added, to))
}

// gotNewFiles reports whether a step put files in a folder that came from nowhere, as those of a new package do.
func (t *Timeline) gotNewFiles(step int, dir string) bool {
	x := t.steps[step].files()
	return slices.ContainsFunc(x.added, func(e Event) bool {
		return encloses(dir, e.Path) && !HasBoilerplateName(e.Path) && len(x.sourcesOf(e)) == 0
	})
}

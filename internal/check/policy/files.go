package policy

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/check/resolve"
	"ctxjournal/internal/check/snapshot"
	"ctxjournal/internal/config"
)

// FileException is a reason not to read a file at all.
type FileException struct {
	ID      string
	Why     string // one plain sentence, for the manual
	Note    string // what check says of the file
	Applies func(name string, settings *config.Config) bool
}

const recordOfPast = "not checked, as a record of the past"

// FileExceptions lists the reasons not to read a file, in the order in which they are tried.
func FileExceptions() []FileException {
	return []FileException{
		{
			ID:      "vendored",
			Why:     "A file under `vendor`, `third_party`, `node_modules`, `testdata`, `fixtures` or the like describes another project.",
			Note:    "not checked, as vendored code or test data",
			Applies: func(name string, _ *config.Config) bool { return resolve.IsVendored(name) },
		},
		{
			ID:      "record",
			Why:     "A decision record, a changelog, and the journal's log and archive describe the past.",
			Note:    recordOfPast,
			Applies: isRecord,
		},
		{
			ID:      "archived",
			Why:     "A context file in a folder such as `archived`, `skills-deprecated`, `rules.bak` or `docs/old` is no longer in use.",
			Note:    recordOfPast,
			Applies: func(name string, _ *config.Config) bool { return resolve.IsContext(name) && isArchived(name) },
		},
	}
}

// DecideFile returns the first reason not to read a file, and whether there is one.
func DecideFile(name string, settings *config.Config) (FileException, bool) {
	for _, e := range FileExceptions() {
		if e.Applies(name, settings) {
			return e, true
		}
	}
	return FileException{}, false
}

func isRecord(name string, settings *config.Config) bool {
	switch {
	case name == settings.Log || name == settings.Archive() || strings.HasPrefix(strings.ToUpper(path.Base(name)), "CHANGELOG"):
		return true
	case resolve.IsContext(name): // it tells agents how to write the records beside it
		return false
	}
	return snapshot.IsUnder(settings.Decisions, name) || slices.ContainsFunc(foldersOf(name), func(dir string) bool {
		dir = strings.TrimPrefix(dir, ".")
		return slices.Contains([]string{"adr", "adrs", "decision-records"}, dir) || strings.HasSuffix(dir, "decisions")
	})
}

// isArchived reports whether a file is in a folder of context files that were put aside.
func isArchived(name string) bool {
	dirs := foldersOf(name)
	if agents.Classify(name) == agents.Skill {
		dirs = dirs[:len(dirs)-1] // the skill's own name
	}
	return slices.ContainsFunc(dirs, func(dir string) bool {
		return isArchive(dir, dirs[0] == "docs" || strings.HasPrefix(dirs[0], "."))
	})
}

// isArchive reports whether a folder's name says that its files were put aside, and at most of what kind they are and when that was.
// Among code, a folder that is called only `archive` or `backup` may be a package.
func isArchive(dir string, amongNotes bool) bool {
	var isRetired, mayBeRetired bool
	for _, word := range strings.FieldsFunc(dir, func(c rune) bool { return !unicode.IsLetter(c) }) {
		switch word {
		case "archived", "deprecated", "retired", "disabled", "obsolete":
			isRetired = true
		case "archive", "archives", "old", "backup", "backups", "bak", "unused", "inactive":
			mayBeRetired = true
		case "skills", "rules", "agents", "commands", "prompts", "instructions", "docs", "claude", "cursor", "codex", "v":
			amongNotes = true
		default:
			return false
		}
	}
	return isRetired || mayBeRetired && amongNotes
}

func foldersOf(name string) []string {
	return strings.Split(strings.ToLower(snapshot.Parent(name)), "/")
}

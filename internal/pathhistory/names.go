package pathhistory

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"ctxjournal/internal/text"
	"ctxjournal/internal/words"
)

// stem is a file's name without its extension, letter case or word separators: Sync-Config.ps1 and sync_config.py share one.
func stem(name string) string {
	name = path.Base(name)
	if dot := strings.LastIndexByte(name, '.'); dot > 0 {
		name = name[:dot]
	}
	return strings.Map(func(c rune) rune {
		if c == '-' || c == '_' || c == ' ' {
			return -1
		}
		return unicode.ToLower(c)
	}, name)
}

// HasSeveralWords reports whether a file's name, without its extension, is more than one word.
func HasSeveralWords(name string) bool {
	return len(words.InName(strings.TrimSuffix(path.Base(name), path.Ext(name)))) > 1
}

// IsCommonName reports whether so many files bear a name that it says nothing about which one is meant.
func IsCommonName(name string) bool {
	first, _, _ := strings.Cut(strings.TrimPrefix(stem(name), "."), ".")
	switch first {
	case "index", "main", "mod", "lib", "init", "app", "page", "layout", "route", "routes", "default", "base", "common", "core",
		"util", "utils", "helper", "helpers", "type", "types", "constants", "errors", "config", "settings", "setup", "schema",
		"model", "models", "view", "views", "handler", "service", "client", "server", "api", "cli", "test", "tests", "conftest", "doc", "docs", "src",
		"readme", "agents", "claude", "skill", "changelog", "license", "package", "tsconfig", "cargo", "pyproject", "go",
		"makefile", "dockerfile", "build", "gitignore", "gitkeep", "env":
		return true
	}
	return false
}

// standsForFolder reports whether a file is the one that its folder's name leads to, as mod.rs and index.ts are.
// People name a Python package by its folder, so __init__.py is not one.
func standsForFolder(name string) bool {
	return slices.Contains([]string{"mod", "index", "main", "readme", "skill"}, stem(name))
}

// differInNumber reports whether two files' names differ only in their digits, as stripe_v1.ts and stripe_v2.ts do.
// Such files resemble each other without being the same.
func differInNumber(a, b string) bool {
	letters := func(name string) string { return strings.Join(strings.FieldsFunc(stem(name), unicode.IsDigit), "") }
	return stem(a) != stem(b) && letters(a) == letters(b)
}

// mayReplace reports whether a file of one type can do the job of another, as a port does.
// A style sheet cannot stand in for a component, nor one system's shell script for another's.
func mayReplace(old, name string) bool {
	from, to := familyOf(old), familyOf(name)
	if from == "shell" && to == "shell" {
		return path.Ext(old) == path.Ext(name)
	}
	runs := func(family string) bool { return family == "shell" || family == "program" }
	return from == to || runs(from) && runs(to)
}

// familyOf groups the types of file that can do one another's job. There are too many languages to list, so a type that is not known is a program's.
func familyOf(name string) string {
	switch extension := strings.ToLower(path.Ext(name)); extension {
	case ".sh", ".bash", ".zsh", ".fish", ".ps1", ".bat", ".cmd":
		return "shell"
	case ".md", ".mdx", ".mdc", ".markdown", ".rst", ".txt", ".adoc", ".org":
		return "prose"
	case ".json", ".jsonc", ".json5", ".yaml", ".yml", ".toml", ".ini", ".cfg", ".conf", ".properties", ".xml", ".plist":
		return "data"
	case ".css", ".scss", ".sass", ".less":
		return "style"
	case ".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".ico":
		return "picture"
	case ".html", ".pdf", ".csv", ".tsv", ".jsonl", ".sql", ".proto", ".h", ".hpp", ".lock", ".log", ".snap", ".golden", ".map", ".patch", ".zip", ".gz", ".wasm", ".exe":
		return extension
	}
	return "program"
}

// isBackup reports whether a path has the mark of a backup or of a copy kept for other uses, which from lacks.
func isBackup(name, from string) bool {
	return gainsWord(name, from, func(word string) bool {
		return slices.Contains([]string{"backup", "backups", "bak", "orig", "trash", "fixtures", "testdata"}, word)
	})
}

// isArchived is isBackup for a place that may be a file's real new home, but is less likely than any other.
func isArchived(name, from string) bool {
	return isBackup(name, from) || gainsWord(path.Dir(name), from, func(word string) bool { return text.HasPrefix(word, "archive", "template") })
}

// gainsWord reports whether a path has a word that isMark accepts, and that from lacks.
func gainsWord(name, from string, isMark func(word string) bool) bool {
	return slices.ContainsFunc(words.InName(name), func(word string) bool { return isMark(word) && !slices.Contains(words.InName(from), word) })
}

// parsedPath is a path with what comparing it needs, worked out once.
type parsedPath struct {
	path, dir, extension, stem string
	words                      []string // the telling ones of its name
}

func parsePath(name string) parsedPath {
	dir, base := path.Split(name)
	n := parsedPath{path: name, dir: dir, extension: path.Ext(base), stem: stem(base)}
	n.words = slices.DeleteFunc(words.InName(strings.TrimSuffix(base, n.extension)), func(word string) bool { return len(word) <= 2 || word == "test" })
	return n
}

// sharesWord reports whether another file's name has one of this one's words.
func (n parsedPath) sharesWord(other string) bool {
	base := other[strings.LastIndexByte(other, '/')+1:]
	lower := strings.ToLower(base)
	if !slices.ContainsFunc(n.words, func(word string) bool { return strings.Contains(lower, word) }) {
		return false
	}
	return slices.ContainsFunc(words.InName(strings.TrimSuffix(base, path.Ext(base))), func(word string) bool { return slices.Contains(n.words, word) })
}

// What each tie between two paths adds to their similarity.
const (
	sameEnding = 1000 // for each part
	sameStem   = 500
	sameWord   = 200
	sameFolder = 100
	sameType   = 25
	sameStart  = 10 // for each part
)

// similarityTo ranks how alike another path is: first by the parts that both end with, then by their names, then by their folders.
func (n parsedPath) similarityTo(other string) int {
	score := 0
	for i := 1; i <= min(len(n.path), len(other)) && n.path[len(n.path)-i] == other[len(other)-i]; i++ {
		if tail := other[len(other)-i:]; HasTail(other, tail) && HasTail(n.path, tail) {
			score += sameEnding
		}
	}
	for i := 0; i < min(len(n.path), len(other)) && n.path[i] == other[i]; i++ {
		if other[i] == '/' {
			score += sameStart
		}
	}
	dir, base := path.Split(other)
	switch {
	case score >= sameEnding || len(base) >= len(n.stem) && stem(base) == n.stem:
		score += sameStem
	case n.sharesWord(base):
		score += sameWord
	}
	if dir == n.dir {
		score += sameFolder
	}
	if path.Ext(base) == n.extension {
		score += sameType
	}
	return score
}

// pathSimilarity ranks how alike two paths are.
func pathSimilarity(a, b string) int { return parsePath(a).similarityTo(b) }

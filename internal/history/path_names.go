package history

import (
	"path"
	"slices"
	"strings"
	"unicode"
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

// differInNumber reports whether two files' names differ only in their digits, as stripe_v1.ts and stripe_v2.ts do.
// Such files resemble each other without being the same.
func differInNumber(a, b string) bool {
	letters := func(name string) string { return strings.Join(strings.FieldsFunc(stem(name), unicode.IsDigit), "") }
	return stem(a) != stem(b) && letters(a) == letters(b)
}

// mayReplace reports whether a file of one type can do the job of another, as a port does.
// A style sheet cannot stand in for a component, nor one system's shell script for another's.
func mayReplace(old, name string) bool {
	family := func(name string) string {
		switch extension := strings.ToLower(path.Ext(name)); extension {
		case ".sh", ".bash", ".ps1", ".bat", ".cmd":
			return "shell"
		case ".py", ".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".tsx", ".rb", ".go", ".rs", ".java", ".kt":
			return "program"
		case ".md", ".mdx", ".mdc", ".rst", ".txt", ".adoc":
			return "prose"
		case ".json", ".jsonc", ".json5", ".yaml", ".yml", ".toml":
			return "data"
		default:
			return extension
		}
	}
	from, to := family(old), family(name)
	return path.Ext(old) == path.Ext(name) || from == to && from != "shell" || from == "shell" && to == "program"
}

// isSpare reports whether a path has the mark of a backup or of a copy kept for other uses, which from lacks.
func isSpare(name, from string) bool {
	had := words(from)
	return slices.ContainsFunc(words(name), func(word string) bool {
		switch word {
		case "backup", "backups", "bak", "orig", "trash", "fixtures", "testdata":
			return !slices.Contains(had, word)
		}
		return false
	})
}

// isShelved is isSpare for a place that may be a file's real new home, but is less likely than any other.
func isShelved(name, from string) bool {
	had := words(from)
	return isSpare(name, from) || slices.ContainsFunc(words(path.Dir(name)), func(word string) bool {
		return (strings.HasPrefix(word, "archive") || strings.HasPrefix(word, "template")) && !slices.Contains(had, word)
	})
}

// words splits a path at punctuation and at capitals, in lower case.
func words(name string) []string {
	var found []string
	start, lower := 0, false
	for i, c := range name + "/" {
		inWord := unicode.IsLetter(c) || unicode.IsDigit(c)
		if !inWord || lower && unicode.IsUpper(c) {
			if start < i {
				found = append(found, strings.ToLower(name[start:i]))
			}
			if start = i; !inWord {
				start += len(string(c))
			}
		}
		lower = unicode.IsLower(c)
	}
	return found
}

// shareWord reports whether two files' names have a word in common, the extension aside.
func shareWord(a, b string) bool {
	name := func(p string) []string { return words(strings.TrimSuffix(path.Base(p), path.Ext(p))) }
	theirs := name(b)
	return slices.ContainsFunc(name(a), func(word string) bool { return len(word) > 2 && word != "test" && slices.Contains(theirs, word) })
}

// kinship ranks how alike two paths are: first by the parts that they end with, then by their names, then by the folders that they start with.
func kinship(a, b string) int {
	left, right := strings.Split(a, "/"), strings.Split(b, "/")
	score, most := 0, min(len(left), len(right))
	for i := 1; i <= most && left[len(left)-i] == right[len(right)-i]; i++ {
		score += 1000
	}
	for i := 0; i < most && left[i] == right[i]; i++ {
		score += 10
	}
	switch {
	case stem(a) == stem(b):
		score += 500
	case shareWord(a, b):
		score += 200
	}
	if path.Dir(a) == path.Dir(b) {
		score += 100
	}
	if path.Ext(a) == path.Ext(b) {
		score += 25
	}
	return score
}

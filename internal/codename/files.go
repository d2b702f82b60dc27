package codename

import (
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

// IsCode reports whether a file may define or use a name. Documents only speak of names, and go on doing so when those are gone.
func IsCode(file string) bool {
	switch strings.ToLower(path.Ext(file)) {
	case ".mdc", ".rst", ".adoc", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".ico", ".svg", ".pdf", ".mp3", ".mp4", ".woff", ".woff2", ".ttf", ".zip", ".gz":
		return false
	}
	isText := text.HasPrefix(path.Base(file), "CHANGELOG", "CHANGES", "NEWS", "llms.txt", "llms-full.txt", ".cursorrules", ".clinerules", ".windsurfrules")
	return !isText && !markdown.IsFile(file)
}

// MayDefine reports whether a file is one that gives a repository its own names: a source file, one of settings, or a package's manifest.
// Most of the other files are data, or the settings of tools.
func MayDefine(file string) bool { return isSource(file) || isSettings(file) || isManifest(file) }

// isSource reports whether a file is in a programming language.
func isSource(file string) bool {
	switch strings.ToLower(path.Ext(file)) {
	case ".go", ".rs", ".py", ".rb", ".rake", ".php", ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".vue", ".svelte", ".astro",
		".java", ".kt", ".kts", ".scala", ".groovy", ".cs", ".fs", ".vb", ".c", ".h", ".cc", ".cpp", ".cxx", ".hpp", ".cu", ".m", ".mm", ".swift", ".dart",
		".ex", ".exs", ".erl", ".gleam", ".hs", ".elm", ".ml", ".lean", ".clj", ".el", ".lua", ".gd", ".zig", ".nim", ".cr", ".jl", ".r", ".pl", ".pm", ".f90",
		".sh", ".bash", ".zsh", ".ps1", ".psm1", ".nix", ".tf", ".sql", ".proto", ".prisma", ".graphql", ".sol":
		return true
	}
	return false
}

// isC reports whether a file is in C or C++, where a line that is not indented declares something.
func isC(file string) bool {
	return slices.Contains([]string{".c", ".h", ".cc", ".cpp", ".cxx", ".hpp"}, path.Ext(file))
}

// isSettings reports whether a file lists the project's own settings, as config/default.yml and .env.example do.
func isSettings(file string) bool {
	switch path.Ext(file) {
	case ".json", ".yaml", ".yml", ".toml", ".ini", ".cfg", ".conf", ".properties":
		isOfTool := strings.Contains("/"+file, "/.") || text.HasPrefix(path.Base(file), "tsconfig", "jsconfig")
		return !isOfTool && (text.ContainsAny(file, "config", "settings", "default", "application.") || isCompose(file))
	}
	return strings.HasPrefix(path.Base(file), ".env")
}

// isCompose reports whether a file is one of Docker Compose's, which list the variables of a project's services.
func isCompose(file string) bool {
	return text.HasPrefix(path.Base(file), "docker-compose.", "docker-compose-", "compose.") && text.HasSuffix(file, ".yml", ".yaml")
}

// isManifest reports whether a file names a package, and lists the libraries that it uses.
func isManifest(file string) bool {
	switch path.Base(file) {
	case "package.json", "go.mod", "Cargo.toml", "pyproject.toml", "requirements.txt", "Gemfile", "composer.json", "pom.xml", "build.gradle", "pubspec.yaml":
		return true
	}
	return false
}

// isTest reports whether a file is a test, or data for one.
func isTest(file string) bool {
	return text.ContainsAny("/"+file, "/test", "_test", ".test.", ".spec.", "_spec.", "Test.", "Tests", "/spec/", "fixture", "/e2e/", "/mocks/", "__mocks__")
}

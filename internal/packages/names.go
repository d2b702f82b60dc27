package packages

import (
	"path"
	"strings"

	"ctxjournal/internal/text"
)

// isManifest reports whether a file's name makes its folder a package.
func isManifest(name string) bool {
	switch name {
	case "package.json", "deno.json", "go.mod", "Cargo.toml", "pyproject.toml", "setup.py", "pom.xml", "build.gradle", "build.gradle.kts",
		"build.sbt", "composer.json", "Gemfile", "mix.exs", "pubspec.yaml", "Package.swift", "Chart.yaml":
		return true
	}
	switch path.Ext(name) {
	case ".csproj", ".fsproj", ".gemspec", ".cabal":
		return true
	}
	return false
}

// isGroup reports whether each folder in this one is a package. Further down, such names are only parts of one program.
func isGroup(folder string) bool {
	switch folder {
	case "packages", "apps", "services", "libs", "crates", "modules", "plugins":
		return true
	}
	return false
}

// holdsNoPackages reports whether the manifests below a folder of this name are test data, or other people's.
func holdsNoPackages(name string) bool {
	switch name {
	case "node_modules", "vendor", "third_party", "testdata", "fixtures", "__fixtures__":
		return true
	}
	return strings.HasPrefix(name, ".")
}

// IsIncidental reports whether a file changes along with any package, and so does not say which one a commit is about:
// a lock file, or a note for the next release.
func IsIncidental(file string) bool {
	switch name := path.Base(file); name {
	case "package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "bun.lockb", "go.sum", "go.work.sum", "Package.resolved", "packages.lock.json":
		return true
	default:
		return path.Ext(name) == ".lock" || path.Ext(name) == ".lockfile" || text.HasPrefix(file, ".changeset/", ".yarn/")
	}
}

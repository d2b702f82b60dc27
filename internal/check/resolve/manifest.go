package resolve

import (
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/text"
)

// Manifest is the scripts or targets that a file defines.
type Manifest struct {
	Names   []string
	Partial bool // it has more than can be read from it: includes, pattern rules, or a syntax error
}

// Defines reports whether the manifest has a name, or a pattern rule that matches it.
func (m Manifest) Defines(name string) bool {
	return slices.ContainsFunc(m.Names, func(defined string) bool {
		if before, after, isPattern := strings.Cut(defined, "%"); isPattern {
			return strings.HasPrefix(name, before) && strings.HasSuffix(name, after)
		}
		return defined == name
	})
}

// Tool is a family of runners that share a kind of manifest.
type Tool struct {
	Noun  string // for what a manifest defines
	files []string
	parse func(content string) Manifest
}

var (
	npmTool  = &Tool{"script", []string{"package.json"}, parsePackage}
	makeTool = &Tool{"target", []string{"Makefile", "makefile", "GNUmakefile"}, parseMakefile}
	justTool = &Tool{"recipe", []string{"justfile", "Justfile", ".justfile"}, parseJustfile}
)

func toolOf(runner string) *Tool {
	switch runner {
	case "make":
		return makeTool
	case "just":
		return justTool
	}
	return npmTool
}

// IsManifest reports whether a file defines scripts or targets.
func IsManifest(name string) bool {
	base := path.Base(name)
	return slices.ContainsFunc([]*Tool{npmTool, makeTool, justTool}, func(t *Tool) bool { return slices.Contains(t.files, base) })
}

func parsePackage(content string) Manifest {
	var file struct{ Scripts map[string]json.RawMessage }
	err := json.Unmarshal([]byte(strings.TrimPrefix(content, text.BOM)), &file)
	return Manifest{Names: slices.Sorted(maps.Keys(file.Scripts)), Partial: err != nil}
}

func parseMakefile(content string) Manifest {
	var m Manifest
	for line := range strings.Lines(strings.NewReplacer("\\\r\n", " ", "\\\n", " ").Replace(strings.TrimPrefix(content, text.BOM))) {
		if line[0] == '\t' || line[0] == '#' {
			continue
		}
		line = strings.TrimSpace(line)
		targets, rest, isRule := strings.Cut(line, ":")
		switch {
		case strings.HasPrefix(strings.TrimLeft(line, "-s"), "include ") || strings.HasPrefix(line, "$("):
			m.Partial = true
		case isRule && !strings.Contains(targets, "=") && !strings.HasPrefix(strings.TrimLeft(rest, ":"), "="):
			m.Names = append(m.Names, strings.Fields(targets)...)
			m.Partial = m.Partial || strings.Contains(targets, "$") || targets == ".DEFAULT"
		}
	}
	return m
}

func parseJustfile(content string) Manifest {
	var m Manifest
	for line := range strings.Lines(strings.TrimPrefix(content, text.BOM)) {
		words := strings.FieldsFunc(line, func(c rune) bool { return c <= ' ' || strings.ContainsRune(":@?", c) })
		switch {
		case line[0] <= ' ' || line[0] == '#' || len(words) == 0:
		case words[0] == "import" && !strings.Contains(line, ":"), words[0] == "set" && strings.Contains(line, "fallback"):
			m.Partial = true
		case len(words) > 1 && (words[0] == "alias" || words[0] == "mod"):
			m.Names = append(m.Names, words[1])
		case strings.Contains(strings.ReplaceAll(line, ":=", ""), ":"):
			m.Names = append(m.Names, words[0])
		}
	}
	return m
}

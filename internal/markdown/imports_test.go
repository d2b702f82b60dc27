package markdown

import (
	"strings"
	"testing"
)

func TestImports(t *testing.T) {
	for content, want := range map[string]string{
		"@a.md\nsee @./b_c_d.md, and @~/e.md#top":     "a.md|./b_c_d.md|~/e.md",
		"\ufeff@a.md\r\n- @b.md\r\n":                  "a.md|b.md",
		"**@a.md** and @my\\ notes.md":                "a.md|my notes.md",
		"me@example.com `x @a.md` (@b.md) @ @@c":      "",
		"```\n@a.md\n```\n\n    @b.md\n\n<!-- @c -->": "",
		"---\ndescription: see @a.md\n---\n@b.md":     "b.md",
		"见 @文档/说明.md，然后":                              "文档/说明.md",
	} {
		var got []string
		for _, found := range ParsedImports.Find(content) {
			got = append(got, found.Path)
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%q: got %q, want %q", content, got, want)
		}
	}
}

func FuzzImports(f *testing.F) {
	for _, seed := range []string{"@a.md", "- **@a\\ b.md**, `@c`", "\ufeff---\na: b\n---\n<!-- @a -->\n> @b#c", "```\n@a\n``"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		for _, syntax := range []ImportSyntax{ParsedImports, RawImports, LooseImports} {
			done := 0
			for _, found := range syntax.Find(content) {
				if found.Start <= done || content[found.Start-1] != '@' || found.Path == "" || strings.ReplaceAll(content[found.Start:found.End], `\ `, " ") != found.Path {
					t.Fatalf("%+v is not at its place in %q", found, content)
				}
				done = found.End
			}
		}
	})
}

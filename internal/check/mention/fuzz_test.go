package mention

import (
	"path"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/gittest"
	"ctxjournal/internal/markdown"
)

// FuzzScan holds every span inside the text, in order, and apart from the others, since fixes are spliced at them.
func FuzzScan(f *testing.F) {
	for _, seed := range []string{
		"---\nglobs: a/*.ts\n---\n# `a/`\n- [x](<a b.md#c>) @a/b.md\n\n[r]: a.md 'T'", "改→a/b.md，看c/说明.md了", "| a/b.ts:1 | `c d/e.md` |\\",
		"```sh\n(cd a && npm run b) # c/d\ncat 'a b/c.md' > d/e\n```", "```\n.\n├── a/\n│   └── b c.md # d\n```", "<!-- ctxjournal: ignore -->\n<a href='a.md'>",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		d, end := Scan(content, agents.Rule), 0
		var within func(m *Mention)
		within = func(m *Mention) {
			if m.Start < 0 || m.Start > m.End || m.End > len(content) {
				t.Fatalf("%v is outside %q", m.Span, content)
			}
			d.IsRemote(m)
			for _, inner := range m.Inner {
				within(inner)
			}
		}
		for _, m := range d.Mentions {
			if within(m); m.Start < end {
				t.Fatalf("%v overlaps the mention before it in %q", m.Span, content)
			}
			end = m.End
		}
		for _, call := range d.Commands {
			if !isScriptName(call.In(content)) {
				t.Fatalf("%q is taken for a script in %q", call.In(content), content)
			}
		}
		markdown.Anchors(content)
	})
}

// Whatever is written in a mention's place must read back as the path that it was meant to be.
func TestEncodedPathReadsBack(t *testing.T) {
	gittest.SeedProperties()
	part := rapid.OneOf(rapid.StringMatching(`[a-z]{1,3}([ _%#(),'*@-]?[a-zé说]{1,2})?`), rapid.SampledFrom([]string{"[id]", "(shop)", "_x"}))
	places := []string{"`a/b.md`", "see a/b.md.", "[x](a/b.md#c)", "[x](<./a/b.md>)", "@a/b.md", "| a/b.md |", "```sh\ncat a/b.md\n```"}
	rapid.Check(t, func(t *rapid.T) {
		content := rapid.SampledFrom(places).Draw(t, "content")
		to := path.Join(part.Draw(t, "folder"), part.Draw(t, "name")) + ".md"
		m := Scan(content, agents.Rule).Mentions[0]
		written, possible := m.Encode(strings.Replace(m.Path, "a/b.md", to, 1))
		if !possible {
			return
		}
		after := Scan(content[:m.Start]+written+content[m.End:], agents.Rule)
		if len(after.Mentions) != 1 || path.Clean(after.Mentions[0].Path) != to || after.Mentions[0].Pattern {
			t.Fatalf("%q does not read as %q", after.Content, to)
		}
	})
}

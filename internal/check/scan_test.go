package check

import (
	"path"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/gittest"
	"ctxjournal/internal/markdown"
)

func scanned(content string) *document {
	return &document{name: "AGENTS.md", File: mention.Scan(content, agents.Rule), bases: []string{"."}}
}

// FuzzScan holds every span inside the text, in order, and apart from the others, since fixes are spliced at them.
func FuzzScan(f *testing.F) {
	for _, seed := range []string{
		"---\nglobs: a/*.ts\n---\n# `a/`\n- [x](<a b.md#c>) @a/b.md\n\n[r]: a.md 'T'", "改→a/b.md，看c/说明.md了", "| a/b.ts:1 | `c d/e.md` |\\",
		"```sh\n(cd a && npm run b) # c/d\ncat 'a b/c.md' > d/e\n```", "```\n.\n├── a/\n│   └── b c.md # d\n```", "<!-- ctxjournal: ignore -->\n<a href='a.md'>",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		d, end := scanned(content), 0
		var within func(m *mention.Mention)
		within = func(m *mention.Mention) {
			if m.Start < 0 || m.Start > m.End || m.End > len(content) {
				t.Fatalf("%v is outside %q", m.Span, content)
			}
			d.callsFormer(m)
			d.IsRemote(m)
			d.leavesOpen(m.Span, m.Passage)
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
			if strings.ContainsAny(call.In(content), " \n/") || call.Start == call.End {
				t.Fatalf("%q is taken for a script in %q", call.In(content), content)
			}
		}
		markdown.Anchors(content)
	})
}

// FuzzManifests holds that a parser defines only what its file says.
func FuzzManifests(f *testing.F) {
	f.Add("a b: c\n\techo\nx := y\n%.o: %.c\nalias f := fmt\n@fmt *args:")
	f.Fuzz(func(t *testing.T, content string) {
		for _, m := range []manifest{parseMakefile(content), parseJustfile(content)} {
			for _, name := range m.names {
				if name == "" || !strings.Contains(content, name) || !m.defines(name) {
					t.Fatalf("%q is not defined by %q", name, content)
				}
			}
		}
	})
}

// Whatever a fix writes must read back as the path that it was meant to be.
func TestRewrittenRouteReadsBack(t *testing.T) {
	gittest.SeedProperties()
	part := rapid.OneOf(rapid.StringMatching(`[a-z]{1,3}([ _%#(),'*@-]?[a-zé说]{1,2})?`), rapid.SampledFrom([]string{"[id]", "(shop)", "_x"}))
	rapid.Check(t, func(t *rapid.T) {
		content := rapid.SampledFrom([]string{"`a/b.md`", "see a/b.md.", "[x](a/b.md#c)", "[x](<./a/b.md>)", "@a/b.md", "| a/b.md |", "```sh\ncat a/b.md\n```"}).Draw(t, "content")
		to := path.Join(part.Draw(t, "folder"), part.Draw(t, "name")) + ".md"
		d := scanned(content)
		r := route{Mention: d.Mentions[0], doc: d, name: "a/b.md"}
		written, possible := r.Encode(r.restyle(to, reading{base: ".", path: r.name}))
		if !possible {
			return
		}
		after := scanned(d.edit([]splice{{r.Span, written}}).After)
		if len(after.Mentions) != 1 || path.Clean(after.Mentions[0].Path) != to || after.Mentions[0].Pattern {
			t.Fatalf("%q does not read as %q", after.Content, to)
		}
	})
}

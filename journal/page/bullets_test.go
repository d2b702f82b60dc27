package page

import (
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ctxjournal/internal/gittest"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
	"ctxjournal/journal/eventlog"
)

var awkwardWords = []string{
	"keep", "the", "2", "1.", "a_b", "__init__.py", "_private", "apps/*/models/*", "*", "**", "*never*", "**do not**", "*not at all*", "**/*.go",
	"{id}", "{", "}", "{6*7}", "${HOME}", "{{ a }}", "<", ">", "<=", "<T>", "List<String>", "<!--", "-->", "<b>", "</b>", "<https://a.example/b>",
	"https://a.example/b_c", "https://a.example/{id}", "www.a.example", "a@b.example", "@docs/x.md", "@", "f(x)[0]", "[a](https://b.example)", "h[k](e)",
	"![i](x.png)", "[", "]", "[x]", "`code`", "`a {b} *c*`", "`", "``", `\`, `\*`, `C:\dir\`, "|", "#", "#12", "-", "+", "~", "~/a", "$", "$$", "&", "&amp;",
	"import", "export", ":::note", "(", ")", `"`, "'", ",", ".", ":", "!", "评测前先清缓存。", "缓存", "é", "—",
}

// awkwardText is a clean line of words that Markdown, MDX or a formatter would act on.
func awkwardText() *rapid.Generator[string] {
	return rapid.Custom(func(t *rapid.T) string {
		line := ""
		for range rapid.IntRange(1, 16).Draw(t, "words") {
			line += rapid.SampledFrom(awkwardWords).Draw(t, "word") + rapid.SampledFrom([]string{" ", " ", " ", ""}).Draw(t, "gap")
		}
		return text.Clean(line + " end")
	})
}

// outsideCode is a line's text less its escaped marks and code spans.
func outsideCode(line string) string {
	var out strings.Builder
	for _, piece := range markdown.Pieces(line, markdown.Span{End: len(line)}) {
		if piece.Kind != markdown.CodeSpan {
			out.WriteString(piece.In(line) + "\n")
		}
	}
	return regexp.MustCompile(`\\[[:punct:]]`).ReplaceAllString(out.String(), "e")
}

func TestAnyTextStaysTextAndStaysAttached(t *testing.T) {
	live := regexp.MustCompile(`\{|<[^ ]|(?:^|[^\pL\pN])_|_(?:$|[^\pL\pN])|(?:^| )@[^\s&]|!\[`)
	address := regexp.MustCompile(`https://[\w./]+|\w+@[\w.]+`)
	formatters := map[string]func(string) string{
		"none":      func(s string) string { return s },
		"wrap":      strings.NewReplacer(" ", "\n  ", "前", "前\n  ").Replace,
		"emphasis":  strings.NewReplacer("*", "_").Replace,
		"escapes":   strings.NewReplacer("*", `\*`, "_", `\_`).Replace,
		"autolinks": func(s string) string { return address.ReplaceAllString(s, "<$0>") },
	}
	gittest.SeedProperties()
	rapid.Check(t, func(t *rapid.T) {
		words := awkwardText().Draw(t, "text")
		for _, e := range []*eventlog.Entry{{Kind: eventlog.Memory, Text: words}, {Kind: eventlog.Decision, Text: words, Record: "docs/a.md"}} {
			bullet := BulletFor(e, "MEMORY.md")
			for name, format := range formatters {
				if b := (&Block{Kind: markdown.Item, Text: "- " + format(bullet)}); BulletKey(b) != KeyFor(e) {
					t.Fatalf("%q left its entry %q after %s", b.Text, words, name)
				}
			}
		}
		bullet := markdown.Inline(words)
		for _, line := range []string{bullet, markdown.Inline(bullet)} {
			if found := live.FindString(outsideCode(line)); found != "" || eventlog.MatchKey(line) != eventlog.MatchKey(words) {
				t.Fatalf("%q is written %q, where %q is live", words, line, found)
			}
		}
		written := eventlog.Event{Day: "2026-04-22", ID: "0123abcd", Generation: 1, Verb: eventlog.WasCaptured, Text: words, Subject: words}
		read := eventlog.ParseEvent(written.Format())
		if bare := regexp.MustCompile(`\\.`).ReplaceAllString(read.Line, "e"); read.Text != words || strings.ContainsAny(bare, "{<") {
			t.Fatalf("%q is logged as %q", words, read.Line)
		}
	})
}

// TestOlderBulletsStayAttached has bullets as format 1 first wrote them, and as Prettier and markdownlint then left them.
func TestOlderBulletsStayAttached(t *testing.T) {
	for words, bullets := range map[string][]string{
		"Keep __init__.py under a/*/b/*.":   {"Keep __init__.py under a/*/b/*.", "Keep **init**.py under a/_/b/_."},
		"Ask @ann or `x`@bob about <!-- it": {"Ask `@ann` or `x` `@bob` about <\\!-- it"},
		"Use ``` and <T>, not ![a](b)":      {"Use &#96;&#96;&#96; and \\<T>, not \\![a](b)"},
		"Read f(x)[0] when a * b * c":       {"Read f[x](0) when a *b* c"},
		"Mail a@b.example":                  {"Mail <a@b.example>"},
	} {
		for _, bullet := range bullets {
			if eventlog.MatchKey(bullet) != KeyFor(&eventlog.Entry{Text: words}) {
				t.Errorf("%q is not the bullet of %q", bullet, words)
			}
		}
	}
}

func TestOtherWordsAreAnotherBullet(t *testing.T) {
	for a, b := range map[string]string{"a < b": "a > b", "checkout -- file": "checkout --file", "items[0]": "items(0)", "not able": "notable"} {
		if eventlog.MatchKey(a) == eventlog.MatchKey(b) {
			t.Errorf("%q and %q have one key", a, b)
		}
	}
}

// FuzzEvent checks that any clean words survive the log, and come back from the page as the same entry.
func FuzzEvent(f *testing.F) {
	f.Add("a | source: b \\", "<!-- @x ![y](z)")
	f.Add("1. `a", "\\| : ")
	f.Fuzz(func(t *testing.T, words, subject string) {
		words, subject = text.Clean(words), text.Clean(subject)
		written := eventlog.Event{Day: "2026-04-22", ID: "0123abcd", Generation: 2, Verb: eventlog.WasCaptured, Kind: eventlog.Memory, Text: words, Subject: subject, Source: "k"}
		written.Line = written.Format()
		if read := *eventlog.ParseEvent(written.Line); read != written {
			t.Fatalf("wrote %+v, read %+v", written, read)
		}
		if words == "" {
			return
		}
		bullet := markdown.Inline(words)
		blocks := Parse("- " + bullet + "\n- next\n").Sections[0].Blocks
		if len(blocks) != 2 || BulletKey(blocks[0]) != eventlog.MatchKey(bullet) || markdown.Blocks(bullet)[0].Kind != markdown.Paragraph {
			t.Fatalf("%q does not stay one line of text as %q", words, bullet)
		}
	})
}

package journal

import (
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ctxjournal/internal/gittest"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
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
		j := &Journal{}
		for _, e := range []*Entry{{Kind: Memory, Text: words}, {Kind: Decision, Text: words, Record: "docs/a.md"}} {
			bullet := j.render(e)
			for name, format := range formatters {
				if b := (&block{kind: markdown.Item, text: "- " + format(bullet)}); bulletKey(b) != j.key(e) {
					t.Fatalf("%q left its entry %q after %s", b.text, words, name)
				}
			}
		}
		bullet := markdown.Inline(words)
		for _, line := range []string{bullet, markdown.Inline(bullet)} {
			if found := live.FindString(outsideCode(line)); found != "" || matchKey(line) != matchKey(words) {
				t.Fatalf("%q is written %q, where %q is live", words, line, found)
			}
		}
		written := event{day: "2026-04-22", id: "0123abcd", generation: 1, verb: captured, text: words, subject: words}
		read := event{line: written.format()}
		read.parse()
		if bare := regexp.MustCompile(`\\.`).ReplaceAllString(read.line, "e"); read.text != words || strings.ContainsAny(bare, "{<") {
			t.Fatalf("%q is logged as %q", words, read.line)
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
			if matchKey(bullet) != (&Journal{}).key(&Entry{Text: words}) {
				t.Errorf("%q is not the bullet of %q", bullet, words)
			}
		}
	}
}

func TestOtherWordsAreAnotherBullet(t *testing.T) {
	for a, b := range map[string]string{"a < b": "a > b", "checkout -- file": "checkout --file", "items[0]": "items(0)", "not able": "notable"} {
		if matchKey(a) == matchKey(b) {
			t.Errorf("%q and %q have one key", a, b)
		}
	}
}

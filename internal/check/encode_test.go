package check

import (
	"strings"
	"testing"
)

// fixedText moves src/ and returns what --fix makes of a file that names it.
func fixedText(t *testing.T, file, content, to string) (string, Result) {
	s := newShop(t, "")
	s.Write(file, content)
	s.Commit("Write")
	s.move("src", to)
	result := s.check()
	if len(result.Edits) == 0 {
		return content, result
	}
	return result.Edits[0].After, result
}

func TestRemoteAddressesAreNoRoutes(t *testing.T) {
	remote := strings.Join([]string{
		"https://x.test/view?p=src/user.ts, <https://x.test/a,src/user.ts> and `https://x.test/a;src/user.ts`",
		"www.x.test/view?a=1&p=src/user.ts or /view#file=src/user.ts or mailto:a@x.test?body=src/user.ts",
		"https://x.test/<owner>/(all)?p=src/user.ts and `git@x.test:src/user.ts` and `backup:src/user.ts`",
		`[src/user.ts](https://x.test/src/user.ts "src/user.ts") and <a href="https://x.test">src/user.ts</a>`,
		"[`src/user.ts`][theirs] and [src/cart.ts]",
		"[theirs]: https://x.test/a\n[src/cart.ts]: https://x.test/b",
		"```sh\ncurl https://x.test/a?b=1&p=src/user.ts\ncurl \"https://x.test/?q=see src/user.ts\"\ncurl \"$API/get?p=src/user.ts\"",
		"scp host:src/user.ts me@host:\"src/user.ts\" .\ndocker cp web:src/user.ts .\ngit diff main:src/user.ts\nssh host cat src/user.ts\n```",
		"```yaml\nurl: s3://bucket/a,src/user.ts\n```",
	}, "\n\n") + "\n"
	if _, result := fixedText(t, "AGENTS.md", remote, "lib"); len(result.Findings) > 0 {
		t.Errorf("got %+v", result.Findings)
	}
}

func TestPathBesideAnAddressIsARoute(t *testing.T) {
	local := "https://x.test src/user.ts [a](https://x.test),src/user.ts\n\n|https://x.test|src/user.ts|\n\nhttps://x.test，看src/user.ts mdc:src/user.ts\n\n" +
		"[a](src/user.ts?raw=1)\n\n```sh\nscp src/user.ts host:\ncurl \"https://x.test\" -T \"src/user.ts\"\n```\n"
	if got, _ := fixedText(t, "AGENTS.md", local, "lib"); got != strings.ReplaceAll(local, "src/", "lib/") {
		t.Errorf("got %q", got)
	}
}

func TestFileThatAPromptAttachesIsARoute(t *testing.T) {
	for file, content := range map[string]string{
		".github/prompts/a.prompt.md": "Review #file:src/user.ts, then stop.\n",
		".gemini/commands/a.toml":     "prompt = \"\"\"\nReview @{src/user.ts}.\n\"\"\"\n",
	} {
		if got, _ := fixedText(t, file, content, "lib"); got != strings.ReplaceAll(content, "src/", "lib/") {
			t.Errorf("%s: got %q", file, got)
		}
	}
}

func TestNewPathIsEscapedForItsPlace(t *testing.T) {
	const rule, byHand = ".claude/rules/a.md", ""
	matter := func(value string) string { return "---\npaths: " + value + "\n---\n" }
	block := func(language, line string) string { return "```" + language + "\n" + line + "\n```\n" }
	for _, c := range []struct{ file, before, to, want string }{
		{rule, matter("[src/**]"), "my lib", matter("[my lib/**]")},
		{rule, matter("[src/**]"), "app/[lang]", byHand},
		{rule, matter(`"src/**"`), "app/(shop)", byHand},
		{rule, matter("src/*.{ts,py}"), "a,b", byHand},
		{rule, matter("src/*.{ts,py}"), "a/b", matter("a/b/*.{ts,py}")},
		{rule, matter("src/**"), "a #b", byHand},
		{rule, matter(`"src/**"`), "a #b", matter(`"a #b/**"`)},
		{rule, matter("src/**"), "@acme", byHand},
		{rule, matter(`'src/**'`), "@acme", matter(`'@acme/**'`)},
		{rule, matter(`'src/**'`), "it's", byHand},
		{rule, matter(`"src/**"`), "!lib", byHand},
		{"AGENTS.md", "`src/*.ts`", "app/[id]", byHand},
		{"AGENTS.md", "`src/user.ts`", "app/[id]", "`app/[id]/user.ts`"},
		{"AGENTS.md", "`src/user.ts`", "a`b", byHand},
		{"AGENTS.md", "See src/user.ts.", "__tests__", `See \_\_tests\_\_/user.ts.`},
		{"AGENTS.md", "See src/user.ts.", "my_lib", "See my_lib/user.ts."},
		{"AGENTS.md", "See src/user.ts.", "my lib", byHand},
		{"AGENTS.md", "@src/user.ts", "__tests__", byHand},
		{"AGENTS.md", "[src/user.ts](src/user.ts)", "a]b (c)", `[a\]b (c)/user.ts](a]b%20%28c%29/user.ts)`},
		{"AGENTS.md", "[a](src/user.ts)", "c#&copy;", "[a](c%23%26copy;/user.ts)"},
		{"AGENTS.md", block("sh", "cat src/user.ts"), "my lib", block("sh", `cat my\ lib/user.ts`)},
		{"AGENTS.md", block("sh", `cat "src/user.ts"`), "my lib", block("sh", `cat "my lib/user.ts"`)},
		{"AGENTS.md", block("pwsh", "cat src/user.ts"), "my lib", block("pwsh", `cat "my lib/user.ts"`)},
		{"AGENTS.md", block("sh", "cat src/user.ts"), "app/[id]", block("sh", `cat "app/[id]/user.ts"`)},
		{"AGENTS.md", "`tsc --in=src/user.ts`", "(shop)", "`tsc --in=\"(shop)/user.ts\"`"},
		{"AGENTS.md", block("sh", "cat src/user.ts"), "$lib", byHand},
		{"AGENTS.md", block("sh", "cat src/user.ts"), "-lib", byHand},
		{"AGENTS.md", block("sh", `sh -c "cat src/user.ts"`), "app/(shop)", byHand},
		{"AGENTS.md", block("", "src/user.ts"), "app/[id]", block("", "app/[id]/user.ts")},
		{"AGENTS.md", block("yaml", "files: [src/user.ts]"), "app/[id]", byHand},
		{"AGENTS.md", block("json", `{"main": "src/user.ts"}`), "app/[id]", block("json", `{"main": "app/[id]/user.ts"}`)},
		{"AGENTS.md", block("json", `{"main": "src\\user.ts"}`), "a/b", block("json", `{"main": "a\\b\\user.ts"}`)},
	} {
		t.Run(c.before+c.to, func(t *testing.T) {
			t.Parallel()
			got, result := fixedText(t, c.file, c.before, c.to)
			if c.want != byHand && got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
			named := len(result.Findings) == 1 && strings.Contains(result.Findings[0].Message, c.to) && strings.HasSuffix(result.Findings[0].Message, "by hand")
			if c.want == byHand && (got != c.before || !named) {
				t.Errorf("got %q and %+v, want the new path named and nothing written", got, result.Findings)
			}
		})
	}
}

func TestLinesThatEndInABareCarriageReturn(t *testing.T) {
	const before = "# Notes\r\rSee [users](#users).\r\r## Users\r\rRead `src/user.ts`.\r"
	got, result := fixedText(t, "AGENTS.md", before, "lib")
	if f := onlyFinding(t, result); f.Line != 7 || f.Severity != "error" {
		t.Errorf("got %+v, want an error on line 7", f)
	}
	if want := strings.Replace(before, "src/", "lib/", 1); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

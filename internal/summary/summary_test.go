package summary

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"ctxjournal/internal/gittest"
	"ctxjournal/internal/markdown"
)

func anywhere(string) bool { return true }

func TestALineNamesOnlyWhatExists(t *testing.T) {
	notes := []Note{{Text: "Clock skew", Area: "src/old/a.go"}, {Text: "Retry storms", Area: "src/old/a.go"}, {Text: "Cache stampede", Area: "gone/"}}
	got := Lines(notes, 10, 1000, func(name string) bool { return name == "src/" })
	if len(got) != 2 || !strings.HasPrefix(got[0], "- `src/`, 2 notes") || got[1] != "- Other topics, 1 note: Cache stampede" {
		t.Errorf("got %q", got)
	}
}

func TestLinesNameAreasAndTheirSubjects(t *testing.T) {
	got := Lines([]Note{
		{Text: "Fix the clock skew in the tests.", Area: "src/auth/token.go"},
		{Text: "Update refresh-token rotation again.", Area: "src/auth/session.go"},
		{Text: "We need SameSite cookies here.", Area: "src/auth/"},
		{Text: "Cache sessions in Redis", Area: "db/schema.sql", Undone: true},
	}, 10, 1000, anywhere)
	if len(got) != 2 || got[0] != "- `db/schema.sql`, 1 note: reverts about Cache sessions in Redis" || !strings.HasPrefix(got[1], "- `src/auth/`, 3 notes: ") {
		t.Fatalf("got %q", got)
	}
	for _, want := range []string{"clock skew", "refresh-token rotation", "SameSite cookies"} {
		if !strings.Contains(got[1], want) || strings.Contains(got[1], "Fix") || strings.Contains(got[1], "the") {
			t.Errorf("want %q and no filler in %q", want, got[1])
		}
	}
}

func TestAPhraseKeepsItsNumber(t *testing.T) {
	for note, want := range map[string]string{
		"Allow 30 seconds of clock skew.": "30 seconds of clock skew",
		"Set a 512 MB heap limit.":        "512 MB heap limit",
		"Use a 300ms debounce.":           "300ms debounce",
		"We are on Node 18.":              "Node 18",
		"Phase 2 rollout plan":            ": rollout plan",
	} {
		if got := Lines([]Note{{Text: note}}, 1, 200, anywhere); !strings.HasSuffix(got[0], want) {
			t.Errorf("%q became %q", note, got)
		}
	}
}

func TestStrayWordsDoNotFillALine(t *testing.T) {
	got := Lines([]Note{{Text: "Clock skew"}, {Text: "Token rotation"}, {Text: "Quick fix, 3.6s"}}, 1, 200, anywhere)
	if strings.Contains(got[0], "Quick") || strings.Contains(got[0], "3.6s") {
		t.Errorf("got %q", got)
	}
}

// Whatever the room, the forbidden thing is either left out, or shown with the word that forbids it.
func TestAProhibitionNeverReadsAsAdvice(t *testing.T) {
	for _, c := range []struct {
		note            Note
		thing, negation string
	}{
		{Note{Text: "No optional chaining on Prisma results: it let a null reach production."}, "optional chaining", "No "},
		{Note{Text: "Global mutexes in request handlers are forbidden."}, "mutexes", "forbidden"},
		{Note{Text: "Optional chaining: do not use."}, "chaining", "not"},
		{Note{Text: "Use structured logging instead of print statements."}, "print statements", "instead"},
		{Note{Text: "Using moment.js is a mistake."}, "moment.js", "mistake"},
		{Note{Text: "Migrate away from global singletons."}, "singletons", "away"},
		{Note{Text: "Use uv, not pip."}, "pip", "not"},
		{Note{Text: "Avoid e.g. nested transactions."}, "nested transactions", "Avoid"},
		{Note{Text: "Ruled-out: Redis streams"}, "Redis", "Ruled-out"},
		{Note{Text: "Force push on Fridays.", Topic: "Don'ts"}, "Force push", "Don'ts"},
		{Note{Title: "Anti-patterns", Text: "\n- Global singletons"}, "singletons", "Anti-patterns"},
		{Note{Text: "不要在生产环境使用全局锁，会导致死锁。"}, "全局锁", "不"},
		{Note{Text: "本番環境でグローバルロックを使わないでください。"}, "グローバルロック", "ない"},
		{Note{Text: "共有ブランチへの強制プッシュは禁止。"}, "強制プッシュ", "禁止"},
		{Note{Text: "전역 잠금을 사용하지 마세요."}, "잠금", "마세요"},
	} {
		for room := 20; room <= 300; room += 5 {
			line := strings.Join(Lines([]Note{c.note}, 3, room, anywhere), "\n")
			namesIt, negatesIt := strings.Contains(line, c.thing), strings.Contains(line, c.negation)
			if namesIt && !negatesIt {
				t.Errorf("%q became advice: %q", c.note.Text, line)
				break
			}
			if room == 300 && !namesIt {
				t.Errorf("%q lost its prohibition, with room to spare: %q", c.note.Text, line)
			}
		}
	}
}

func TestWhatCannotBeQuotedWithItsProhibitionIsLeftOut(t *testing.T) {
	for note, want := range map[string]string{
		"Don’t ever call, from any handler that we own, the global cache flush.": ": Don’t ever call…",
		"Do not use eval, exec or pickle loading.":                               ": Do not use eval…",
		"~~Use yarn workspaces~~ pnpm now.":                                      ": pnpm",
		"Force pushing to shared branches? Never.":                               "",
		"Never do these:\n- force push\n- rebase shared branches":                "",
	} {
		if line := strings.Join(Lines([]Note{{Text: note}}, 3, 300, anywhere), "\n"); line != "- All topics, 1 note"+want {
			t.Errorf("%q became %q", note, line)
		}
	}
}

func TestChineseAndJapanese(t *testing.T) {
	line := Lines([]Note{{Text: "修复了数据库连接池的问题。"}, {Text: "認証トークンの有効期限を必ず確認する。"}}, 1, 300, anywhere)[0]
	if !strings.Contains(line, "数据库连接池") || !strings.Contains(line, "認証トークン") || strings.Contains(line, "修复") {
		t.Errorf("got %q", line)
	}
}

func TestLinesFitCountAndIgnoreOrder(t *testing.T) {
	note := rapid.Custom(func(t *rapid.T) Note {
		words := rapid.SliceOfN(rapid.SampledFrom(strings.Fields("the cache never Redis lock skew @team 连接池 `a` , . retry <b>")), 0, 9).Draw(t, "words")
		return Note{
			Text:   strings.Join(words, " "),
			Area:   rapid.SampledFrom([]string{"", "", "a/", "a/b/", "a/b/c.go", "a/d.go", "e/", "Makefile"}).Draw(t, "area"),
			Topic:  rapid.SampledFrom([]string{"", "", "Deploys", "Don't", "2026-01-01 (x)"}).Draw(t, "topic"),
			Undone: rapid.Bool().Draw(t, "undone"),
		}
	})
	gittest.SeedProperties()
	rapid.Check(t, func(t *rapid.T) {
		notes := rapid.SliceOfN(note, 1, 80).Draw(t, "notes")
		maxLines, maxBytes := rapid.IntRange(1, 25).Draw(t, "lines"), rapid.IntRange(30, 3000).Draw(t, "bytes")
		lines := checkLines(t, notes, maxLines, maxBytes)
		if again := Lines(rapid.Permutation(notes).Draw(t, "order"), maxLines, maxBytes, anywhere); !slices.Equal(lines, again) {
			t.Fatalf("%q, but in another order %q", lines, again)
		}
	})
}

func checkLines(t interface{ Fatalf(string, ...any) }, notes []Note, maxLines, maxBytes int) []string {
	lines, counted := Lines(notes, maxLines, maxBytes, anywhere), 0
	all := strings.Join(lines, "\r\n") + "\r\n"
	for _, line := range lines {
		head, _, _ := strings.Cut(line, " note")
		var count int
		_, _ = fmt.Sscan(head[strings.LastIndexByte(head, ' '):], &count)
		if counted += count; !IsLine(line) {
			t.Fatalf("%q is not known as a line", line)
		}
	}
	if len(lines) > maxLines || len(all) > maxBytes || counted != len(notes) || !utf8.ValidString(all) || len(markdown.Blocks(all)) != len(lines) {
		t.Fatalf("%d notes in %d lines and %d bytes gave %q", len(notes), maxLines, maxBytes, lines)
	}
	return lines
}

func FuzzLines(f *testing.F) {
	f.Add("Never use [eval](x) -- .env, 不要。", "⚖️ Title (2026-01-01) — aside")
	f.Add("a\n# b\n```", "no:")
	f.Fuzz(func(t *testing.T, words, heading string) {
		if !utf8.ValidString(words+"|"+heading) || strings.Contains(heading, "note") {
			t.Skip()
		}
		checkLines(t, []Note{{Text: words, Title: heading}, {Text: words, Topic: heading}, {Text: heading}}, 3, 400)
		query := NewQuery(heading)
		if query.Rank([]string{words}); utf8.RuneCountInString(query.Excerpt(words, 40)) > 40 {
			t.Fatalf("excerpt %q", query.Excerpt(words, 40))
		}
	})
}

func TestRank(t *testing.T) {
	texts := []string{
		"The login page logs nothing.",
		"Cached sessions expire early, and the clock on each of the old build machines is skewed.",
		"Clock skew.",
		"refreshToken needs a retry_policy.",
		"数据库连接池必须限制大小。",
		"キャッシュの有効期限に注意。",
		"Catalogs use a?.b.",
	}
	for query, want := range map[string][]int{
		"clock skew":           {2, 1},
		"CACHING session":      {1},
		"what about the token": {3},
		"retries":              {3},
		"refresh-token":        {3},
		"logging":              {0},
		"连接池大小":                {4},
		"池":                    {4},
		"有効期限":                 {5},
		"?.":                   {6},
		"zebra":                {},
	} {
		if got := NewQuery(query).Rank(texts); !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", query, got, want)
		}
	}
}

func TestAreaOf(t *testing.T) {
	for paths, want := range map[string]string{
		"src/a/x.go":                            "src/a/x.go",
		"src/a/x.go src/a/y.go README.md":       "src/a/",
		"src/a/x.go src/b/y.go":                 "src/",
		".changeset/x.md src/a.go test/a_go.go": "src/a.go",
	} {
		if got := AreaOf(strings.Fields(paths)); got != want {
			t.Errorf("%s: got %q, want %q", paths, got, want)
		}
	}
}

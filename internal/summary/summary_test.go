package summary

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"ctxjournal/internal/gittest"
	"ctxjournal/internal/markdown"
)

func anywhere(string) bool { return true }

func entries(texts ...string) []*Note {
	var notes []*Note
	for i, words := range texts {
		notes = append(notes, &Note{Text: words, Place: i})
	}
	return notes
}

func heading(title string, parts ...*Note) *Note {
	return &Note{Kind: Heading, Text: title, Link: "a.md#x", Parts: parts}
}

func expectLines(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestWordingsEndAtTheAuthorsMarks(t *testing.T) {
	for note, want := range map[string][]string{
		"Clock skew breaks tokens: allow 30 seconds. More later.":   {"Clock skew breaks tokens", "Clock skew breaks tokens: allow 30 seconds"},
		"If the queue is full, drop the oldest.":                    {"If the queue is full, drop the oldest"},
		"fix(api): retry refunds (see #12)":                         {"fix(api): retry refunds", "fix(api): retry refunds (see #12)"},
		"The floor is fixed: 2500 lines (the app":                   {"The floor is fixed"},
		"Retry the call (twice) before failing.":                    {"Retry the call (twice) before failing"},
		"Write `a?. B; c` in views. Then test.":                     {"Write `a?. B; c` in views"},
		`The log says "Done. Exiting: now" twice. Ignore it.`:       {`The log says "Done. Exiting: now" twice`},
		"Prefer a queue, e.g. Redis. It is quick.":                  {"Prefer a queue, e.g. Redis"},
		"Open https://example.com/a?Page=2 first. Then log in.":     {"Open https://example.com/a?Page=2 first"},
		"**Tip.** Warm the cache first. It is slow.":                {"Tip. Warm the cache first"},
		"**Lint `*.go` _first_.** It is quick.":                     {"Lint `*.go` first"},
		"Match src/**/a and lib/**/b alike.":                        {"Match `src/**/a` and `lib/**/b` alike"},
		"Decided: [Keep `ids` short](docs/a.md)":                    {"Decided: Keep `ids` short"},
		"Call handlers[name](event) once.":                          {"Call `handlers[name](event)` once"},
		"~~Use yarn workspaces. They work.~~ Use pnpm now.":         {"~~Use yarn workspaces. They work.~~ Use pnpm now"},
		"2026-03-22: Ask @security about <b> tags.":                 {"Ask `@security` about `<b>` tags"},
		"2026-03-22 is the last day of support.":                    {"2026-03-22 is the last day of support"},
		"修复了数据库连接池，原因是超时。然后重启。":                                     {"修复了数据库连接池", "修复了数据库连接池，原因是超时"},
		"重启数据库服务以后，必须预热缓存。":                                         {"重启数据库服务以后，必须预热缓存"},
		"認証トークンの期限を、必ず確認する。次に進む。":                                   {"認証トークンの期限を、必ず確認する"},
		"Le cache est vidé la nuit ; il faut attendre. À revoir.":   {"Le cache est vidé la nuit", "Le cache est vidé la nuit ; il faut attendre"},
		"कैश रात में साफ़ होता है। फिर देखें।":                      {"कैश रात में साफ़ होता है।"},
		strings.Repeat("one endless sentence ", 30):                 nil,
		"A short opening clause: " + strings.Repeat("and on ", 200): {"A short opening clause"},

		// No cut leaves out the word that forbids.
		"Optional chaining in views: do not use.":              {"Optional chaining in views: do not use"},
		"Force pushing to main — even on Fridays — is banned.": {"Force pushing to main — even on Fridays — is banned"},
		"Force pushing to shared branches? Never.":             {"Force pushing to shared branches? Never"},
		"Never cache user sessions: failover loses them.":      {"Never cache user sessions", "Never cache user sessions: failover loses them"},
		"在生产环境使用全局锁，是禁止的。":                                     {"在生产环境使用全局锁，是禁止的"},
	} {
		if got, _ := readPlain(note).wordings(Entry); !slices.Equal(got, want) {
			t.Errorf("%q gave %q, want %q", note, got, want)
		}
	}
}

func TestEachAreaComesBeforeASecondQuoteAndLessonsBeforeReverts(t *testing.T) {
	notes := []*Note{
		{Area: "src/auth/a.go", Day: "2026-01-04", Kind: Revert, Text: `Reverted "Cache sessions: take two"`},
		{Area: "src/auth/b.go", Day: "2026-01-03", Text: "Clock skew breaks rotation."},
		{Area: "src/auth/c.go", Day: "2026-01-02", Text: "Cookies need SameSite."},
		{Area: "db/pool.go", Day: "2026-01-01", Kind: Revert, Text: `Reverted "Pool connections"`},
	}
	expectLines(t, Lines(notes, 2, 1000, anywhere),
		"- `db/pool.go`, 1 note: Reverted \"Pool connections\"",
		"- `src/auth/`, 3 notes: Reverted \"Cache sessions: take two\"; Clock skew breaks rotation; Cookies need SameSite")
	expectLines(t, Lines(notes, 2, 120, anywhere),
		`- All topics, 4 notes: Clock skew breaks rotation; Cookies need SameSite; Reverted "Pool connections"; and 1 more`)
	expectLines(t, Lines(notes, 2, 100, anywhere), `- All topics, 4 notes: Clock skew breaks rotation; Reverted "Pool connections"; and 2 more`)
}

func TestALineNamesOnlyWhatExists(t *testing.T) {
	notes := []*Note{{Area: "src/gone/a.go", Text: "Warm the cache."}, {Area: "old/b.go", Text: "Drain the queue."}}
	expectLines(t, Lines(notes, 5, 1000, func(name string) bool { return name == "src/" }),
		"- `src/`, 1 note: Warm the cache", "- Other topics, 1 note: Drain the queue")
}

func TestAHeadingIsALabelOrElseAQuote(t *testing.T) {
	notes := []*Note{
		heading("Pièges [v2]", entries("Le cache est lent.", "Les tests sont longs.")...),
		heading("2026-02-20: À faire", entries("Migrer les comptes.")...),
	}
	expectLines(t, Lines(notes, 2, 1000, anywhere),
		"- [À faire](a.md#x), 1 note: Migrer les comptes", `- [Pièges \[v2\]](a.md#x), 2 notes: Le cache est lent; Les tests sont longs`)
	expectLines(t, Lines(notes, 1, 1000, anywhere),
		"- All topics, 2 notes: À faire: Migrer les comptes; Pièges [v2]: Le cache est lent / Les tests sont longs")
	expectLines(t, Lines(notes, 1, 65, anywhere), "- All topics, 2 notes: À faire; Pièges [v2]")
}

func TestAnItemComesWithTheWordsThatGovernIt(t *testing.T) {
	list := &Note{Kind: LeadIn, Text: "Älä tee näitä:", Parts: entries("Skip the backup", "Force push to main")}
	expectLines(t, Lines([]*Note{list}, 1, 200, anywhere), "- All topics, 2 notes: Älä tee näitä: Skip the backup / Force push to main")
	expectLines(t, Lines([]*Note{list}, 1, 85, anywhere), "- All topics, 2 notes: Älä tee näitä: Force push to main; and 1 more")
	expectLines(t, Lines([]*Note{list}, 1, 55, anywhere), "- All topics, 2 notes")

	section := heading("Deploys", list, &Note{Text: "Tag the release"})
	expectLines(t, Lines([]*Note{section, {Text: "Ask Dana first"}}, 1, 200, anywhere),
		"- All topics, 2 notes: Ask Dana first; Deploys: Tag the release / (Älä tee näitä: Skip the backup / Force push to main)")
}

func TestAQuoteWithNoNewWordIsOnlyCounted(t *testing.T) {
	expectLines(t, Lines(entries("Ran build 1.", "Ran build 2.", "Pin the compiler."), 1, 200, anywhere),
		"- All topics, 3 notes: Ran build 1; Pin the compiler; and 1 more")
}

func TestTheQuoteWithMoreNewWordsForItsBytesComesFirst(t *testing.T) {
	notes := entries("Fix a typo in it.", "See docs/plans/2026/billing-rewrite.md first.", "Postgres advisory locks survive rollback.")
	expectLines(t, Lines(notes, 1, 100, anywhere), "- All topics, 3 notes: Fix a typo in it; Postgres advisory locks survive rollback; and 1 more")
	expectLines(t, Lines(notes, 1, 85, anywhere), "- All topics, 3 notes: Postgres advisory locks survive rollback; and 2 more")
	expectLines(t, Lines(entries("数据库连接池超时", "连接池超时"), 1, 200, anywhere), "- All topics, 2 notes: 数据库连接池超时; and 1 more")
}

func TestAStampIsNotRepeated(t *testing.T) {
	tagged := entries("[staging] Warm the cache.", "2026-01-02 [staging] Drain the queue.", "[staging] Pin the compiler.")
	expectLines(t, Lines(tagged, 1, 200, anywhere), "- All topics [staging], 3 notes: Warm the cache; Drain the queue; Pin the compiler")
	tagged[2].Text = "Pin the compiler."
	expectLines(t, Lines(tagged, 1, 200, anywhere), "- All topics, 3 notes: [staging] Warm the cache; [staging] Drain the queue; Pin the compiler")

	for opening, want := range map[string]string{
		"Session":  "cache audit; login fix; slow builds; Upgrade 2026-01-04 — Postgres",
		"Rejected": "Rejected 2026-01-01 — cache audit; Rejected 2026-01-02 night: login fix; Rejected 2026-01-03 — slow builds; Upgrade 2026-01-04 — Postgres",
	} {
		notes := []*Note{
			heading(opening + " 2026-01-01 — cache audit"), heading(opening + " 2026-01-02 night: login fix"),
			heading(opening + " 2026-01-03 — slow builds"), heading("Upgrade 2026-01-04 — Postgres"),
		}
		expectLines(t, Lines(notes, 1, 300, anywhere), "- All topics, 4 notes: "+want)
	}
}

func TestALongLabelEndsAtAMarkUnlessThatLosesItsNegation(t *testing.T) {
	long := strings.Repeat("and more ", 10)
	for title, label := range map[string]string{
		"Notes on deploys — " + long + "besides":  "Notes on deploys",
		"Notes on deploys — " + long + "to avoid": "Notes on deploys — " + long + "to avoid",
	} {
		expectLines(t, Lines([]*Note{heading(title, entries("Tag it.")...)}, 1, 1000, anywhere), "- ["+label+"](a.md#x), 1 note: Tag it")
	}
}

func TestManyNotesWithNoLabelAreDividedByTheirDays(t *testing.T) {
	notes := entries("Undated.")
	for i := range 39 {
		notes = append(notes, &Note{Text: "Same words.", Day: fmt.Sprintf("2026-01-%02d", i/2+1)})
	}
	expectLines(t, Lines(notes, 25, 3600, anywhere), "- Topics from 2026-01-13 to 2026-01-20, 15 notes: Same words; and 14 more",
		"- Topics from 2026-01-06 to 2026-01-12, 14 notes", "- Other topics, 11 notes: Undated; and 10 more")
}

// noteWriter makes notes of clauses whose bounds it knows. Each has a word of its own, and none has a separator of the index.
type noteWriter struct {
	*rapid.T
	serial    int
	governors map[string]string // by each whole quote, the words that must come before it in its line
}

func (w *noteWriter) pick(options ...string) string {
	return rapid.SampledFrom(options).Draw(w.T, "option")
}

func (w *noteWriter) clause() string {
	w.serial++
	own := "w" + strings.Map(func(digit rune) rune { return digit - '0' + 'a' }, strconv.Itoa(w.serial)) + "x"
	return w.pick("Clock skew breaks", "Never retry", "Use e.g. Redis, or", "Run `a. B` on", "连接池超时", "Кэш (и очередь) ломает", "It") + " " + own
}

func (w *noteWriter) note(kind Kind, governor string, depth int) *Note {
	n := &Note{Kind: kind, Day: w.pick("", "2026-01-01", "2026-01-02"), Link: "a.md"}
	for i := range rapid.IntRange(1, 4).Draw(w.T, "clauses") {
		if i > 0 {
			n.Text += w.pick(" — ", ". ", "。", "，")
		}
		n.Text += w.clause()
		w.governors[n.Text] = governor
	}
	if kind == Heading || kind == LeadIn {
		for range rapid.IntRange(1, 4).Draw(w.T, "parts") {
			part := Entry
			if kind == Heading && depth < 2 {
				part = rapid.SampledFrom([]Kind{Entry, Heading, LeadIn}).Draw(w.T, "kind")
			}
			n.Parts = append(n.Parts, w.note(part, n.Text, depth+1))
		}
	} else if depth == 0 {
		n.Area = w.pick("", "a/", "a/b/", "a/b/c.go", "a/d.go", "e/", "Makefile")
	}
	return n
}

func TestEveryQuoteIsWholeAndGoverned(t *testing.T) {
	gittest.SeedProperties()
	quoted := 0
	rapid.Check(t, func(t *rapid.T) {
		w := &noteWriter{T: t, governors: map[string]string{}}
		var notes []*Note
		for range rapid.IntRange(1, 30).Draw(t, "notes") {
			notes = append(notes, w.note(rapid.SampledFrom([]Kind{Entry, Revert, Heading, LeadIn}).Draw(t, "kind"), "", 0))
		}
		maxLines, maxBytes := rapid.IntRange(1, 25).Draw(t, "lines"), rapid.IntRange(30, 4000).Draw(t, "bytes")
		lines := checkLines(t, notes, maxLines, maxBytes)
		for _, line := range lines {
			_, said, _ := strings.Cut(strings.NewReplacer("; ", ": ", " / ", ": ").Replace(line), ": ")
			for quote := range strings.SplitSeq(said, ": ") {
				quote = strings.Trim(quote, "()")
				if quote == "" || strings.HasSuffix(quote, " more") {
					continue
				}
				quoted++
				governor, isWhole := w.governors[quote]
				if before, _, _ := strings.Cut(line, quote); !isWhole || !strings.Contains(before, governor) {
					t.Fatalf("%q is clipped, or lacks %q, in %q", quote, governor, line)
				}
			}
		}
		if again := Lines(rapid.Permutation(notes).Draw(t, "order"), maxLines, maxBytes, anywhere); !slices.Equal(lines, again) {
			t.Fatalf("%q, but in another order %q", lines, again)
		}
	})
	if quoted == 0 {
		t.Error("nothing was quoted")
	}
}

func TestTenThousandNotesAreAllCounted(t *testing.T) {
	var notes []*Note
	for i := range 10000 {
		notes = append(notes, &Note{Text: fmt.Sprintf("Lesson n%dx is short.", i), Area: fmt.Sprintf("p%d/q%d/", i%40, i%7)})
	}
	counted := 0
	for _, line := range checkLines(t, notes, 25, 3600) {
		var label string
		var count int
		if _, err := fmt.Sscan(strings.Replace(line[len("- "):], "Other ", "", 1), &label, &count); err != nil || !strings.Contains(line, "is short; ") {
			t.Errorf("%q has no count or no quote", line)
		}
		counted += count
	}
	if counted != len(notes) {
		t.Errorf("counted %d", counted)
	}
}

func checkLines(t interface{ Fatalf(string, ...any) }, notes []*Note, maxLines, maxBytes int) []string {
	lines := Lines(notes, maxLines, maxBytes, anywhere)
	all := strings.Join(lines, "\r\n") + "\r\n"
	fits := len(lines) > 0 && len(lines) <= maxLines && len(all) <= maxBytes
	areBullets := len(markdown.Blocks(all)) == len(lines) && !slices.ContainsFunc(lines, func(line string) bool { return !IsLine(line) })
	if !fits || !areBullets || !utf8.ValidString(all) {
		t.Fatalf("%d notes in %d lines and %d bytes gave %q", len(notes), maxLines, maxBytes, lines)
	}
	return lines
}

func FuzzLines(f *testing.F) {
	f.Add("Never use [eval](x) -- .env, 不要。", "⚖️ Title (2026-01-01) — aside")
	f.Add("a\n# b\n```", "no:")
	f.Add("[a]: b", `<a href="x">y</a> [![a](b)](c)`)
	f.Fuzz(func(t *testing.T, words, title string) {
		list := &Note{Kind: LeadIn, Text: title, Parts: entries(words)}
		checkLines(t, []*Note{heading(title, entries(words)...), list, {Text: words}}, 3, 400)
	})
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

func TestALockFileIsNoArea(t *testing.T) {
	for _, lock := range []string{"go.work.sum", "pnpm-lock.yaml", "package-lock.json", "Cargo.lock"} {
		if got := AreaOf([]string{lock, "src/db.go"}); got != "src/db.go" {
			t.Errorf("beside %s, the area is %q", lock, got)
		}
	}
}

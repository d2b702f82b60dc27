package journal

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ctxjournal/internal/gittest"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

var samplePages = []string{
	"",
	"# Memory\n\n## Pinned\n\n- a\n\n## 2026-04-22\n\n- b\n- c\n",
	"\ufeff---\r\nk: v\r\n---\r\nTitle\r\n===\r\n\r\n* a\r\n  * b\r\n\r\n```\r\n## 2026-01-01\r\n```",
	"## 2026-01-01\n- a\n## 2026-01-02\n| a |\n|---|\n| 1 |\n\n<!-- open\n",
}

// keepsLines reports whether each line of part that holds anything is in whole.
func keepsLines(whole, part string) (missing string, kept bool) {
	for line := range strings.Lines(strings.TrimPrefix(part, text.BOM)) {
		if line = strings.TrimSpace(line); !strings.Contains(whole, line) {
			return line, false
		}
	}
	return "", true
}

// FuzzPage checks that a page prints as it was read, and that a new bullet is visible and costs no other text.
func FuzzPage(f *testing.F) {
	for _, page := range samplePages {
		f.Add(page)
	}
	f.Fuzz(func(t *testing.T, content string) {
		if printed := parsePage(content).String(); printed != content {
			t.Fatalf("%q printed as %q", content, printed)
		}
		p, err := readPage(content)
		if err != nil {
			return
		}
		p.addBullet(p.daySection("2026-04-22"), "The new entry.")
		printed := p.String()
		if missing, kept := keepsLines(printed, content); !kept {
			t.Fatalf("%q is gone from %q", missing, printed)
		}
		for s, b := range parsePage(printed).each {
			if strings.HasPrefix(bulletKey(b), "the new entry") && s.day == "2026-04-22" {
				return
			}
		}
		t.Fatalf("the bullet does not read back from %q", printed)
	})
}

// FuzzEvent checks that any clean words survive the log, and come back from the page as the same entry.
func FuzzEvent(f *testing.F) {
	f.Add("a | source: b \\", "<!-- @x ![y](z)")
	f.Add("1. `a", "\\| : ")
	f.Fuzz(func(t *testing.T, words, subject string) {
		words, subject = text.Clean(words), text.Clean(subject)
		written := event{day: "2026-04-22", id: "0123abcd", generation: 2, verb: captured, kind: Memory, text: words, subject: subject, source: "k"}
		written.line = written.format()
		read := event{line: written.line}
		if read.parse(); read != written {
			t.Fatalf("wrote %+v, read %+v", written, read)
		}
		if words == "" {
			return
		}
		bullet := markdown.Inline(words)
		blocks := parsePage("- " + bullet + "\n- next\n").sections[0].blocks
		if len(blocks) != 2 || bulletKey(blocks[0]) != matchKey(bullet) || markdown.Blocks(bullet)[0].Kind != markdown.Paragraph {
			t.Fatalf("%q does not stay one line of text as %q", words, bullet)
		}
	})
}

// FuzzLog checks that any log is kept as it is, and that adding an event loses none of its lines.
func FuzzLog(f *testing.F) {
	f.Add(logHeader + "- 2026-04-22 0123abcd/1 captured memory: a | source: k\r\n- 2026-04-23 0123abcd/2 pruned: a\nstray")
	f.Fuzz(func(t *testing.T, content string) {
		l := parseLog(content)
		l.put(&event{day: "2026-04-22", id: l.idFor("new"), generation: 1, verb: captured, text: "new"}, nil)
		if missing, kept := keepsLines(l.String(), content); !kept {
			t.Fatalf("%q is gone from %q", missing, l.String())
		}
		if again := parseLog(l.String()); again.String() != l.String() {
			t.Fatalf("%q read again is %q", l.String(), again.String())
		}
	})
}

// FuzzMerge checks that the merges that cannot stop keep every word that either side added.
func FuzzMerge(f *testing.F) {
	for i, page := range samplePages {
		f.Add(samplePages[1], page, samplePages[(i+1)%len(samplePages)])
	}
	f.Fuzz(func(t *testing.T, base, ours, theirs string) {
		for name, merged := range map[string]string{"page": PageFile.Merge(base, ours, theirs), "log": LogFile.Merge(base, ours, theirs), "archive": ArchiveFile.Merge(base, ours, theirs)} {
			for _, word := range strings.FieldsFunc(ours+" "+theirs, func(c rune) bool { return c < 'a' || c > 'z' }) {
				if !strings.Contains(base, word) && !strings.Contains(merged, word) {
					t.Fatalf("the %s merge lost %q: %q", name, word, merged)
				}
			}
		}
	})
}

// TestMergePageIsASetMerge checks on generated pages that the result is each side's additions and removals, each under its own day.
func TestMergePageIsASetMerge(t *testing.T) {
	days := []string{"2026-01-01", "2026-01-02", "2026-01-03"}
	build := func(has func(int) bool) string {
		p := parsePage(pageHeader)
		for i := range 9 {
			if has(i) {
				p.addBullet(p.daySection(days[i%3]), "Lesson "+string(rune('a'+i)))
			}
		}
		return p.String()
	}
	merges := []func(base, ours, theirs string) string{PageFile.Merge, driverMerge(t, PageFile)}
	gittest.SeedProperties()
	rapid.Check(t, func(t *rapid.T) {
		sets := rapid.SliceOfN(rapid.IntRange(0, 511), 3, 3).Draw(t, "sets")
		page := func(set int) string { return build(func(i int) bool { return set>>i&1 == 1 }) }
		base, ours, theirs := sets[0], sets[1], sets[2]
		want := parsePage(page(ours&theirs | (ours|theirs)&^base))
		for _, merge := range merges {
			got := parsePage(merge(page(base), page(ours), page(theirs)))
			if len(got.sections) != len(want.sections) || len(got.String()) != len(want.String()) {
				t.Fatalf("got\n%s\nwant\n%s", got, want)
			}
			for i, s := range want.sections {
				for _, b := range s.blocks {
					if got.sections[i].day != s.day || !keyList(got.sections[i].blocks, blockText).hasName(blockText(b)) {
						t.Fatalf("got\n%s\nwant\n%s", got, want)
					}
				}
			}
		}
	})
}

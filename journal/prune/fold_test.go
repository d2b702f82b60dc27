package prune

import (
	"strings"
	"testing"

	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/text"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
)

// foldedText prunes a page on which the bullets that start with "Lesson" are captured. Nothing may leave it.
func foldedText(t *testing.T, content string, limit page.Size) string {
	t.Helper()
	job := Job{
		Location: config.Location{Memory: testPage, MaxLines: limit.Lines, MaxBytes: limit.Bytes},
		Page:     page.Parse(content), Owners: page.Owners{}, Log: eventlog.Parse(""), Draft: files.NewDraft(memoryFolder{}), Today: "2026-12-31",
	}
	for s, b := range job.Page.Blocks {
		if strings.HasPrefix(b.Words(), "Lesson") && b.Marker() != "" {
			job.Owners[b] = &eventlog.Entry{Day: s.Day, Text: b.Words(), State: eventlog.Live}
		}
	}
	if outcome, err := job.Dated(); err != nil || outcome.Over || len(outcome.Moved) > 0 {
		t.Errorf("%+v, error %v", outcome, err)
	}
	return job.Page.String()
}

func TestFolding(t *testing.T) {
	const (
		a, b, c, d = "\n## 2026-01-01\n\n- Lesson a\n", "\n## 2026-01-02\n\n- Lesson b\n", "\n## 2026-01-03\n\n- Lesson c\n", "\n## 2026-01-04\n\n- Lesson d\n"
		fa, fb, fc = "- 2026-01-01: Lesson a\n", "- 2026-01-02: Lesson b\n", "- 2026-01-03: Lesson c\n"
		year       = "\n## 2026\n\n"
		ownText    = "\n## 2025-12-31\n\n- Lesson w\n- Mine\n  - nested\n\n## 2025-12-30\n\nProse.\n\n- Lesson x\n\n## 2025-12-29: Launch\n\n- Lesson y\n"
		roadmap    = "\n## Roadmap\n\n### 2026\n\n- 2026-06-01: Ship\n"
	)
	deeper := func(content string) string { return strings.ReplaceAll(content, "## ", "### ") }
	for name, c := range map[string]struct{ before, after string }{
		"newest first":               {d + c + b + a, d + year + fc + fb + fa},
		"oldest first":               {a + b + c + d, year + fa + fb + fc + d},
		"two years":                  {d + c + b + a + "\n## 2025-12-31\n\n- Lesson z\n", d + year + fc + fb + fa + "\n## 2025\n\n- 2025-12-31: Lesson z\n"},
		"days with a person's text":  {d + c + b + a + ownText, d + year + fc + fb + fa + ownText},
		"a year with prose":          {d + b + a + year + "A plan.\n", d + year + "A plan.\n\n" + fb + fa},
		"a year that runs its way":   {d + b + a + year + "* 2026-01-01: Mine\n* 2026-01-03: Mine too\n", d + year + "* 2026-01-01: Lesson a\n* 2026-01-01: Mine\n* 2026-01-02: Lesson b\n* 2026-01-03: Mine too\n"},
		"a year in another section":  {roadmap + d + c + b + a, roadmap + d + year + fc + fb + fa},
		"days in a section":          {"\n## Log\n" + deeper(d+c+b+a) + roadmap, "\n## Log\n" + deeper(d+year) + fc + fb + fa + roadmap},
		"days in a year":             {"\n## 2026\n" + deeper(a+b+c+d), year + fa + fb + fc + deeper(d)},
		"days in a wrapper":          {d + c + b + "\n## Old\n\n<details>\n" + a + "\n## Older\n\n</details>\n", d + year + fc + fb + "\n## Old\n\n<details>\n" + a + "\n## Older\n\n</details>\n"},
		"a wrapper below the days":   {d + c + b + a + "\n<details>\n\n## Old\n\n</details>\n", d + year + fc + fb + a + "\n<details>\n\n## Old\n\n</details>\n"},
		"a page without a last line": {d + c + b + strings.TrimSuffix(a, "\n"), d + year + fc + fb + strings.TrimSuffix(fa, "\n")},
	} {
		for _, eol := range []string{"\n", "\r\n"} {
			before, after := text.WithLineEnd("# M\n"+c.before, eol), text.WithLineEnd("# M\n"+c.after, eol)
			if got := foldedText(t, before, page.Size{Lines: page.SizeOf(after).Lines, Bytes: 9999}); got != after {
				t.Errorf("%s: got\n%q\nwant\n%q", name, got, after)
			}
		}
	}
}

func TestFoldingStopsBeforeItsDatesOverflow(t *testing.T) {
	const newer = "# M\n\n## 2026-01-04\n\n- Lesson e\n\n## 2026-01-03\n\n- Lesson d\n- Lesson c\n- Lesson b\n"
	want := newer + "\n## 2026\n\n- 2026-01-02: Lesson a\n- 2026-01-01: Lesson z\n"
	if got := foldedText(t, newer+"\n## 2026-01-02\n\n- Lesson a\n\n## 2026-01-01\n\n- Lesson z\n", page.SizeOf(want)); got != want {
		t.Errorf("got\n%s", got)
	}
}

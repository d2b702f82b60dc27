package page

import (
	"strings"
	"testing"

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
	for _, sample := range samplePages {
		f.Add(sample)
	}
	f.Fuzz(func(t *testing.T, content string) {
		if printed := Parse(content).String(); printed != content {
			t.Fatalf("%q printed as %q", content, printed)
		}
		p, err := ParseEditable(content)
		if err != nil {
			return
		}
		p.AddBullet(p.DaySection("2026-04-22"), "The new entry.")
		printed := p.String()
		if missing, kept := keepsLines(printed, content); !kept {
			t.Fatalf("%q is gone from %q", missing, printed)
		}
		for s, b := range Parse(printed).Blocks {
			if strings.HasPrefix(BulletKey(b), "the new entry") && s.Day == "2026-04-22" {
				return
			}
		}
		t.Fatalf("the bullet does not read back from %q", printed)
	})
}

func TestWrappedProseIsNotADatedLine(t *testing.T) {
	for content, want := range map[string]int{
		"The drop was declined on\n2026-08-20 by the user. Do not\nask before\n2026-09-12.\n":  0,
		"- The key expires on 2026-01-01 at noon.\n- Pin gpt-4o-2024-08-06.\n- 03/04/2026 a\n": 0,
		"Changes:\n2026-08-20 One, which\nwraps.\n2026-08-21 Two.\n":                           2,
		"- One (2026-08-20)\n- [x] **March 3, 2026** Two\n- Three — 2026-08-21\n":              3,
	} {
		if got := CountNodes(Parse(content).Outline("2027-01-01").Children, IsDated); got != want {
			t.Errorf("%q has %d dated units, want %d", content, got, want)
		}
	}
}

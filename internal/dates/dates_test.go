package dates

import (
	"testing"
	"time"
)

func TestFindAndOnly(t *testing.T) {
	for _, c := range []struct {
		line, day string
		only      bool
	}{
		{"2026-02-21", "2026-02-21", true},
		{"## 2026-02-21: Title", "2026-02-21", false},
		{"## Title (2026-03-27)", "2026-03-27", false},
		{"[2026-02-02]", "2026-02-02", true},
		{"**2026/2/3**", "2026-02-03", true},
		{"_2026.02.03_", "2026-02-03", true},
		{"January 15, 2026", "2026-01-15", true},
		{"Thursday, JAN. 15th 2026", "2026-01-15", true},
		{"15 Sept 2026", "2026-09-15", true},
		{"2026年3月23日", "2026-03-23", true},
		{"２０２６年３月２３日（月）", "2026-03-23", true},
		{"2026년 3월 23일", "2026-03-23", true},
		{"- 2026-03-23：修复登录", "2026-03-23", false},
		{"2026‑03‑23", "2026-03-23", true},
		{"| 2026-03-23T10:00:00Z | done |", "2026-03-23", false},
		{"23/03/2026", "2026-03-23", true},
		{"03/23/2026", "2026-03-23", true},
		{"2026-03-23 and again March 23, 2026", "2026-03-23", false},
		{"03/04/2026", "", false},
		{"2026-03-23 to 2026-03-25", "", false},
		{"2026-02-30", "", false},
		{"Use gpt-4o-2024-08-06", "", false},
		{"See notes/2026-03-23.md", "", false},
		{"api-version=2024-02-01", "", false},
		{"Release 12026.1.2", "", false},
		{"", "", false},
	} {
		if day, found := Find(c.line); day != c.day || found != (c.day != "") {
			t.Errorf("Find(%q) = %q, %v; want %q", c.line, day, found, c.day)
		}
		if day, only := Only(c.line); only != c.only || only && day != c.day {
			t.Errorf("Only(%q) = %q, %v", c.line, day, only)
		}
	}
}

func FuzzFind(f *testing.F) {
	f.Add("## Title (2026-03-27)")
	f.Add("ſep 3, 2026 2026年3月23日")
	f.Fuzz(func(t *testing.T, line string) {
		day, found := Find(line)
		if _, err := time.Parse(time.DateOnly, day); found != (err == nil) {
			t.Fatalf("Find(%q) = %q, %v", line, day, found)
		}
		if only, ok := Only(line); ok && only != day {
			t.Fatalf("Only(%q) = %q, but Find gives %q", line, only, day)
		}
	})
}

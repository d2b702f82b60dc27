package trailer

import (
	"slices"
	"strings"
	"testing"
)

func wantEntries(t *testing.T, cases map[string][]string) {
	t.Helper()
	for message, want := range cases {
		if got := stated(t, message); !slices.Equal(got, want) {
			t.Errorf("%q gives %q, want %q", message, got, want)
		}
		if want != nil && !Mentions(message, extra) {
			t.Errorf("Mentions misses %q", message)
		}
		if warnings := NearMisses(message, extra); warnings != nil {
			t.Errorf("%q warns: %q", message, warnings)
		}
	}
}

func TestKeyAboveList(t *testing.T) {
	wantEntries(t, map[string][]string{
		"S\n\nMemory:\n- a\n- b":                            {"Memory: a", "Memory: b"},
		"S\r\n\r\nMemory:\r\n\r\n1. a\r\n\r\n2. b\r\n\r\nc": {"Memory: a", "Memory: b"},
		"S\n\nMemory:\n  * a\n    wraps\n  * b\nwraps too":  {"Memory: a wraps", "Memory: b wraps too"},
		"S\n\nMemory:\n- never:\n  - a\n  - b":              {"Memory: never: - a - b"},
		"S\n\nChanges:\n- x\nMemory:\n- a\nReviewed-by: T":  {"Memory: a"},
		"S\n\nMemory:\n- a\nMemory-Replaces:\n- b\n- c":     {"Memory: a", "Memory-Replaces: b", "Memory-Replaces: c"},
		"S\n\nRuled-out:\n- a\n- b":                         {"Ruled-out: a", "Ruled-out: b"},
		"S\n\nMemory:\n- Builds need 16 GB":                 {"Memory: Builds need 16 GB"},

		"S\n\nMemory:\n- Before: 200 MB\n- RSS down from 9 GB to 2 GB": nil,
		"S\n\nDecision:\n- one reason for it\n- another":               nil,
		"S\n\n```\nMemory:\n- quoted from elsewhere\n```":              nil,
	})
}

func TestTypedLineEnds(t *testing.T) {
	wantEntries(t, map[string][]string{
		`Fix\n\nWhy.\n\nMemory: a`:                           {"Memory: a"},
		"S\n\n" + `Why\r\n\r\nMemory: a\nDecision: b`:        {"Memory: a", "Decision: b"},
		"S\n\n" + `Memory: a.\n\nCo-authored-by: T <t@x.io>`: {"Memory: a."},
		"S\n\n" + `Memory:\n- a\n- b`:                        {"Memory: a", "Memory: b"},
		"S\n\n" + `Why.\n\nMemory: End with \n, not "\r\n".`: {`Memory: End with \n, not "\r\n".`},
		"S\n\n" + `Memory: Frames are data:x\n\nand more`:    {`Memory: Frames are data:x\n\nand more`},
		"S\n\n" + `Memory: Logs go to C:\new`:                {`Memory: Logs go to C:\new`},

		"S\n\nWrite `Why.\\n\\nMemory: a` in the test.":                     nil,
		"S\n\n```\ngit commit -m 'Why.\\n\\nMemory: a'\n```":                nil,
		`Revert "Fix\n\nMemory: a"` + "\n\nThis reverts commit 1234567.":    nil,
		"Undo\n\n" + `This reverts commit 1234567 (Fix\n\nMemory: a, day).`: nil,
	})
	if got := Subject(`Fix login\n\nMemory: a`); got != "Fix login" {
		t.Errorf("the subject is %q", got)
	}
}

func TestFiller(t *testing.T) {
	for _, filler := range []string{
		"none — routine change", "None (nothing to record).", "n/a - docs only", "none, just a typo", "(none)", "No new lessons.", "Nothing to record",
		"nothing worth remembering here", "None needed for this commit.", "TBD", "<lesson>", "the lesson and its reason", "<The lesson and its reason>", "...",
		"TEXT", "LESSON", "`none`", `"N/A"`, "null", "none, just a typo fix in the docs",
	} {
		if !isFiller(filler) {
			t.Errorf("%q is taken for a lesson", filler)
		}
	}
	for _, lesson := range []string{
		"None of the workers may share a socket.", "None-safe parsing needs the flag", "None (not False) means unset.", "None, not null, is what the API returns for a miss",
		"No new dependencies without review.", "Nothing may write to the cache.", "No memory is freed until exit.", "Skip the linter on vendored code", "<div> wrappers break the grid",
		"No changes to the schema on Fridays", "TODO comments fail the build", "Text fields are trimmed on save", "`None` means unset",
	} {
		if isFiller(lesson) {
			t.Errorf("%q is taken for filler", lesson)
		}
	}
	wantEntries(t, map[string][]string{"S\n\nMemory: No new lessons.\nMemory-Pinned: " + Placeholder: nil})
}

func TestMarkdownLabels(t *testing.T) {
	const lesson = "Jobs must be repeatable."
	for body, want := range map[string]string{
		"- Reload\n- Memory: " + lesson:                 "- Memory:",
		"- Memory: " + lesson + "\n- Tests: added":      "- Memory:",
		"- Reload\n  - Memory: " + lesson:               "- Memory:",
		"**Memory:** " + lesson:                         "**Memory:**",
		"**Memory**: " + lesson:                         "**Memory**:",
		"* **Memory:** " + lesson:                       "* **Memory:**",
		"## Memory\n\n- " + lesson:                      "## Memory",
		"### Memory:\n" + lesson:                        "### Memory:",
		"**Memory**\n" + lesson:                         "**Memory**",
		"- Memory: 缓存会话导致故障":                            "- Memory:",
		"Memory:\n- " + lesson + "\n\nNetwork:\n- More": "Memory:",

		"- Memory: 200 MB → 120 MB\n- CPU: unchanged":        "",
		"- Memory: reduced from 2 GB to 1 GB":                "",
		"- Memory: O(n) in the clients":                      "",
		"**Memory:** 40% less at the peak":                   "",
		"## Memory\n\n- Before: 200 MB":                      "",
		"- Memory: add an index to it\n- Gateway: add a log": "",
		"- Memory: notes/a-file.md":                          "",
		"- Memory\n- Swap is another limit":                  "",
		"## Memory\n\nNothing to record.":                    "",
		"- Memory: " + lesson + "\n\nMemory: " + lesson:      "",
		"```\n- Memory: " + lesson + "\n```":                 "",
	} {
		got := NearMisses("S\n\n"+body, extra)
		if want == "" && got != nil || want != "" && (len(got) != 1 || !strings.HasPrefix(got[0], `"`+want+`" is not captured`)) {
			t.Errorf("%q gives %q, want a warning of %q", body, got, want)
		}
	}
}

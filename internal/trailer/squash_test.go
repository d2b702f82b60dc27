package trailer

import (
	"slices"
	"strings"
	"testing"

	"ctxjournal/internal/gittest"
)

// outline writes each body as "subject|prose|entries".
func outline(t *testing.T, message string) []string {
	t.Helper()
	bodies, err := Parse(message, nil)
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for _, body := range bodies {
		line := body.Subject + "|" + body.Prose + "|"
		for _, trailer := range body.Trailers {
			line += trailer.Text
		}
		lines = append(lines, line)
	}
	return lines
}

var squashCases = map[string][]string{
	"T (#1)\n\n* A\n\nWhy.\n\nDecision: a\n\n* B\n\n- x\n- y\n\nMemory: b\n\n---------\n\nCo-authored-by: T\nMemory: c": {"A|Why.|a", "B|- x\n- y|b", "T (#1)||c"},
	"T (#1)\r\n\r\n* A\r\n\r\nMemory: a\r\n\r\n* B":                                                                     {"A||a", "B||", "T (#1)||"},
	"T (#1)\n\nMemory: none\n\n* A\n\n* Revert \"A\"":                                                                   {"A||", `Revert "A"||`, "T (#1)||none"},
	"T (#1)\n\n* x\n* y\n\nDecision: a":                                                                                 {"T (#1)|* x\n* y|a"},
	"T (#1)\n\nWhy:\n\n* x\n\n* y\n\nDecision: a":                                                                       {"T (#1)|Why:\n\n* x\n\n* y|a"},
	"T\n\n* x\n\n* y\n\nDecision: a":                                                                                    {"T|* x\n\n* y|a"},
	"A\n\nWhy.\n\nDecision: a\n\nB\n\nHow.\n\nDecision: b":                                                              {"A|Why.|a", "B|How.|b"},
	"A\n\nDecision: a\n\nIt is smaller.\n\nMemory: b":                                                                   {"A|It is smaller.|ab"},
	"A\n\nMemory: a\n\nRevert \"A\"\n\nThis reverts commit 1234567.":                                                    {"A||a", `Revert "A"|This reverts commit 1234567.|`},
	"# This is a combination of 2 commits.\n# This is the 1st commit message:\n\nA\n\n# This is the commit message #2:\n\nB\n\nMemory: b": {"A||", "B||b"},
}

func TestSquashMessages(t *testing.T) {
	for message, want := range squashCases {
		if got := outline(t, message); !slices.Equal(got, want) {
			t.Errorf("%q gives %q, want %q", message, got, want)
		}
	}
}

func TestMergeSquash(t *testing.T) {
	r := gittest.New(t)
	r.Commit("Start")
	r.Git("switch", "-qc", "topic")
	r.Write("a", "a")
	r.Commit("A\n\nWhy.\n\n    Memory: quoted\n\nDecision: a")
	r.Commit("B\n\nMemory: b\nwrapped")
	r.Git("switch", "-q", "main")
	r.Git("merge", "--squash", "topic")
	r.Git("commit", "-q", "--no-edit", "--trailer", "Memory: c")
	message := r.Git("log", "-1", "--format=%B")

	inner := []string{"A|Why.\n\n    Memory: quoted|a", "B||b wrapped"}
	for _, title := range []string{"", "Title\n\n"} {
		got := outline(t, title+message)
		if len(got) != 3 || !slices.Equal(got[:2], inner) || !strings.HasSuffix(got[2], "||c") {
			t.Errorf("with title %q: %q", title, got)
		}
	}
}

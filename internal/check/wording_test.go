package check

import (
	"fmt"
	"strings"
	"testing"
)

// outcomes lists each finding's severity and fix.
func outcomes(result Result) string {
	var lines []string
	for _, f := range result.Findings {
		lines = append(lines, strings.TrimSpace(fmt.Sprint(f.Severity, " ", f.Replacement)))
	}
	return strings.Join(lines, "; ")
}

const fixed, warned, silent = "error lib/user.ts", "warning", ""

func TestWordingAndAMove(t *testing.T) {
	const plain = "Read `src/user.ts`."
	for _, c := range []struct{ file, before, after, want string }{
		{"AGENTS.md", "Sessions are dropped in `src/user.ts`.", "", fixed},
		{"AGENTS.md", "There is no ORM; see `src/user.ts`.", "", fixed},
		{"AGENTS.md", "Never create users outside [it](src/user.ts).", "", fixed},
		{"AGENTS.md", "`src/user.ts` lists who was removed.", "", fixed},
		{"AGENTS.md", "The legacy `src/user.ts` logs in.", "", fixed},
		{"AGENTS.md", "会话不存在时看 `src/user.ts`", "", fixed},
		{"AGENTS.md", "Old rows were in `src/user.ts`.\nBe brief.", "Old rows were in `src/user.ts`.\nBe kind.", fixed},
		{"AGENTS.md", "We removed `src/user.ts` in March.", "", warned},
		{"AGENTS.md", "Do not add `src/user.ts` back.", "", warned},
		{"AGENTS.md", "`src/user.ts` should not be reintroduced.", "", warned},
		{"AGENTS.md", "| Old path |\n|---|\n| `src/user.ts` |", "", warned},
		{"AGENTS.md", "## History\n\n- Visits are kept by `src/user.ts`", "", "warning lib/user.ts"},
		{"AGENTS.md", plain, "Idle sessions are dropped in `src/user.ts`.", warned},
		{"AGENTS.md", plain, "`pay/old.ts` was removed; see `src/user.ts`.", warned},
		{"AGENTS.md", "The legacy `src/user.ts` logs in.", "The legacy `src/user.ts` logs people in.", warned},
		{"AGENTS.md", plain, "`src/user.ts` was moved in March.", silent},
		{"AGENTS.md", plain, "We removed `pay/old.ts` and `src/user.ts`.", silent},
		{"AGENTS.md", plain, "Logins (formerly in `src/user.ts`) are a library.", silent},
		{"AGENTS.md", plain, "Do not add `src/user.ts` back.", silent},
		{"AGENTS.md", plain, "`src/user.ts` 已删除", silent},
		{"AGENTS.md", "## Files\n\n- `src/user.ts`", "## Removed files\n\n- `src/user.ts`", silent},
	} {
		t.Run(c.before+c.after, func(t *testing.T) {
			t.Parallel()
			s := newShop(t, "")
			s.Write(c.file, c.before+"\n")
			s.Commit("Write")
			s.move("src/user.ts", "lib/user.ts")
			s.Commit("Move")
			if c.after != "" {
				s.Write(c.file, c.after+"\n")
			}
			if got := outcomes(s.check()); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestOlderWordsSilenceOnlyADeletionThatTheyAskFor(t *testing.T) {
	s := newShop(t, "Sessions are dropped in `src/user.ts`.\n\nDo not create `src/user.ts`.\n\n"+
		"Rows are deleted by `npm run wipe`.\n\nThere is no `npm run wipe`.\n\nThere is no ORM; see [why](orm.md).\n")
	s.Write("package.json", `{"scripts": {"wipe": "x"}}`)
	s.Commit("Add")
	s.replace("src/user.ts", "package.json", "{}")
	var lines []int
	for _, f := range s.check().Findings {
		lines = append(lines, f.Line)
	}
	if fmt.Sprint(lines) != "[1 5 9]" {
		t.Errorf("got findings on lines %v", lines)
	}
}

func TestPlannedPathsHideNoMove(t *testing.T) {
	s := newShop(t, "")
	notes := "Users are in `../src/user.ts`, or `src/user.ts`. See [the plan](plan.md).\n"
	for i := range 30 {
		notes += fmt.Sprintf("- `pages/p%d/view.tsx`\n", i)
	}
	s.Write("web/AGENTS.md", notes)
	s.Commit("Plan")
	s.move("src/user.ts", "lib/user.ts")
	result := s.check()
	if got := outcomes(result); got != "error ../lib/user.ts; warning" {
		t.Errorf("got %q", got)
	}
	if got := fmt.Sprint(result.PassedOver); got != "[{checked only for what git shows to have moved or gone, since most of its paths were never in this repository [web/AGENTS.md]}]" {
		t.Errorf("passed over %s", got)
	}
}

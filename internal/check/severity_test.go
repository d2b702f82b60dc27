package check

import (
	"testing"

	"ctxjournal/internal/report"
)

// Each doubtful text gets a warning once src/user.ts has moved and src/cart.ts is deleted, while its plain twin gets an error.
var doubts = []struct{ name, file, doubtful, plain string }{
	{"example", "AGENTS.md", "Use nouns, such as `src/cart.ts`.", "For nouns, see such files as `src/cart.ts`."},
	{"list of examples", "AGENTS.md", "例：\n\n- `src/cart.ts`", "一覧：\n\n- `src/cart.ts`"},
	{"column of examples", "AGENTS.md", "| Example |\n|---|\n| `src/cart.ts` |", "| File |\n|---|\n| `src/cart.ts` |"},
	{"layout to copy", "AGENTS.md", "Suggested layout:\n\n```\nsrc/\n└── cart.ts\n```", "Layout:\n\n```\nsrc/\n└── cart.ts\n```"},
	{"sample code", ".claude/rules/a.md", "```ts\n// src/user.ts\n```", "```sh\nnode src/user.ts\n```"},
	{"letter case beyond a skill", skill, "Read `mail/Index.ts`.", "Read [it](../../../mail/Index.ts)."},
}

func TestAnErrorNeedsAPlainStatement(t *testing.T) {
	for _, c := range doubts {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			for words, want := range map[string]report.Severity{c.doubtful: report.Warning, c.plain: report.Error} {
				s := newShop(t, "")
				s.Write(c.file, words+"\n")
				s.Commit("Write")
				s.replace("src/cart.ts")
				s.move("src/user.ts", "src/person.ts")
				s.Commit("Change")
				if found := s.check().Findings; len(found) != 1 || found[0].Severity != want {
					t.Errorf("%q: got %+v, want one %v", words, found, want)
				}
			}
		})
	}
}

func TestDiagramTitledLikeAFormerFolder(t *testing.T) {
	s := newShop(t, "```\nshop/\n├── mail/\n├── pay/\n└── src/\n    └── user.ts\n```\n")
	s.Write("shop/main.py", code("main", 9))
	s.Commit("Add")
	s.replace("shop")
	s.move("src/user.ts", "src/person.ts")
	s.Commit("Change")
	if found := s.check().Findings; len(found) != 1 || found[0].Target != "src/user.ts" {
		t.Errorf("got %+v", found)
	}
}

func TestStateFileThatNeverExistedMayBeWrittenLater(t *testing.T) {
	s := newShop(t, "State is in `app/jobs/state.json`, and code in `app/jobs/queue.ts`.\n")
	s.Write("app/jobs/plan.json", "{}")
	s.Write("app/jobs/run.ts", code("run", 9))
	s.Commit("Add")
	if found := s.check().Findings; len(found) != 1 || found[0].Target != "app/jobs/queue.ts" {
		t.Errorf("got %+v", found)
	}
}

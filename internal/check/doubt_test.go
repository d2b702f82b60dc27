package check

import (
	"testing"

	"ctxjournal/internal/report"
)

// Each doubtful text gets a warning once src/user.ts has moved and src/cart.ts is deleted, while its plain twin gets an error.
var doubts = []struct{ name, file, doubtful, plain string }{
	{"end of a path", "AGENTS.md", "Read `user.ts`.", "Read `src/user.ts`."},
	{"example", "AGENTS.md", "Use nouns, such as `src/cart.ts`.", "Use nouns, such as `src/user.ts`."},
	{"example to look up", "AGENTS.md", "Name it like `src/cart.ts`.", "For example, see `src/cart.ts`."},
	{"list of examples", "AGENTS.md", "例：\n\n- `src/cart.ts`", "一覧：\n\n- `src/cart.ts`"},
	{"column of examples", "AGENTS.md", "| Example |\n|---|\n| `src/cart.ts` |", "| File |\n|---|\n| `src/cart.ts` |"},
	{"layout to copy", "AGENTS.md", "Suggested layout:\n\n```\nsrc/\n└── cart.ts\n```", "Layout:\n\n```\nsrc/\n└── cart.ts\n```"},
	{"past tense", "AGENTS.md", "The leak was in `src/cart.ts`.", "The leak is in `src/cart.ts`."},
	{"sample code", ".claude/rules/a.md", "```ts\n// src/user.ts\n```", "```sh\nnode src/user.ts\n```"},
	{"name in a folder named before", "AGENTS.md", "In `src/`, read `cart.ts`.", "In `src/`:\n\n- `cart.ts`: totals"},
	{"skill from past work", skill, "Edit `src/user.ts`.\n\n## Failed attempts\n\nNone.", "Edit `src/user.ts`.\n\n## Checks\n\nNone."},
	{"skill's sample link", skill, "Link each page, e.g. as in [Setup](setup.md).", "Read [Setup](setup.md)."},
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

func TestSlashBetweenTwoFilesIsNoPath(t *testing.T) {
	s := newShop(t, "Update cart.ts/user.ts and mail/user.ts.\n")
	if found := s.check().Findings; len(found) != 1 || found[0].Target != "mail/user.ts" {
		t.Errorf("got %+v", found)
	}
}

func TestFileThatASkillMakesMayBeAbsent(t *testing.T) {
	s := newShop(t, "")
	s.Write(skill, "It creates `mail/index.ts`.\n\nCheck `mail/index.ts` and `pay/stripe_v1.ts`.\n")
	s.Commit("Write")
	s.Git("rm", "-rq", "mail", "pay")
	if found := s.check().Findings; len(found) != 1 || found[0].Target != "pay/stripe_v1.ts" {
		t.Errorf("got %+v", found)
	}
}

func TestNameWrittenAfterAMoveIsShorthand(t *testing.T) {
	for words, want := range map[string]int{"Mail is in `mail/`.\n": 1, "Queues sit beside `mail/`.\n": 0} {
		s := newShop(t, "Mail is in `mail/`.\n")
		s.move("mail", "src/mail")
		s.Commit("Move")
		s.Write("AGENTS.md", words)
		if found := s.check().Findings; len(found) != want {
			t.Errorf("%q: got %+v, want %d", words, found, want)
		}
	}
}

func TestPublishedSkillHasNoShorthandForThisRepository(t *testing.T) {
	s := newShop(t, "")
	s.Write("web/src/client.ts", code("client", 9))
	s.Write("skills/pay/SKILL.md", "Edit `src/client.ts`.\n")
	s.Write(skill, "Edit `src/client.ts`.\n")
	s.Commit("Write")
	s.move("web/src/client.ts", "web/src/api.ts")
	if found := s.check().Findings; len(found) != 1 || found[0].File != skill {
		t.Errorf("got %+v", found)
	}
}

func TestDoubtfulNameThatAnotherFileStillHasIsShorthand(t *testing.T) {
	s := newShop(t, "In `src/`, read `cart.ts` and `user.ts`.\n")
	s.replace("src/user.ts")
	s.replace("src/cart.ts", "v1/cart.ts", code("one", 9), "v2/cart.ts", code("two", 9))
	if found := s.check().Findings; len(found) != 1 || found[0].Target != "user.ts" {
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

package check

import (
	"strings"
	"testing"

	"ctxjournal/internal/report"
)

const skill = ".claude/skills/pay/SKILL.md"

// Each quiet text gets no finding once src/user.ts has moved, while its loud twin gets one on the target.
var twins = []struct{ name, file, quiet, loud, target string }{
	{"graph of imports", "AGENTS.md", "```\nmail/index.ts\n└── cart.ts\n```", "```\nmail/\n└── cart.ts\n```", "mail/cart.ts"},
	{"label in a diagram", "AGENTS.md", "```\nlib/\n└── [User files]\n    └── user.ts\n```", "```\nsrc/\n└── [User files]\n    └── user.ts\n```", "src/user.ts"},
	{"glob in a diagram", "AGENTS.md", "```\nlib/\n└── *ser.ts\n```", "```\nlib/\n└── ser.ts\n```", "lib/ser.ts"},
	{"list of examples", "AGENTS.md", "Examples:\n\n- `src/pay/cart.ts`", "Carts:\n\n- `src/pay/cart.ts`", "src/pay/cart.ts"},
	{"string in a program", "AGENTS.md", "```ts\nexpect(open('src/user.ts'))\n```", "```ts\nimport u from 'src/user.ts'\n```", "src/user.ts"},
	{"comment in a program", "AGENTS.md", "```py\nname = \"src/user.ts\"\n```", "```py\n# src/user.ts\n```", "src/user.ts"},
	{"Cursor's bare name", ".cursor/rules/a.mdc", "Follow @cart.ts here.", "Follow @./cart.ts here.", "./cart.ts"},
	{"files changed", skill, "## Files changed\n\n- `src/user.ts`", "## Files to change\n\n- `src/user.ts`", "src/user.ts"},
	{"sample with a bare fence inside", "AGENTS.md", "```md\nPlan:\n```\n[a](step.md)\n```\n\nDone\n```", "```md\nPlan:\n```\n[a](step.md)\n```\nls\n```", "step.md"},
	{"sample whose inner block is closed badly", "AGENTS.md", "```md\n```sh\nls\n```\n[a](step.md)\n```", "```md\n```sh\nls\n```sh <!-- ``` -->\n```\n[a](step.md)", "step.md"},
	{"sample with a fence inside", "AGENTS.md", "```md\n```sh\nls\n```\n[a](step.md)\n```", "````md\n```sh\nls\n```\n````\n[a](step.md)", "step.md"},
}

func TestOnlyTheLoudTwinIsReported(t *testing.T) {
	for _, c := range twins {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			check := func(words string) Result {
				s := newShop(t, "")
				s.Write(c.file, words+"\n")
				s.Commit("Write")
				s.move("src/user.ts", "lib/user.ts")
				s.Commit("Move")
				return s.check()
			}
			if found := check(c.quiet).Findings; len(found) > 0 {
				t.Errorf("%q: got %+v", c.quiet, found)
			}
			if f := onlyFinding(t, check(c.loud)); f.File != c.file || f.Target != c.target {
				t.Errorf("%q: got %+v, want one on %s", c.loud, f, c.target)
			}
		})
	}
}

func TestPackageIsNoPath(t *testing.T) {
	s := newShop(t, "`npm i -g chart.js`\n\n`pip install -r needs.txt`\n")
	s.Write("chart.js", code("chart", 9))
	s.Write("needs.txt", code("needs", 9))
	s.Commit("Add")
	s.Git("rm", "-q", "chart.js", "needs.txt")
	if found := s.check().Findings; len(found) != 1 || found[0].Target != "needs.txt" {
		t.Errorf("got %+v", found)
	}
}

func TestArchivedInstructionsAreLeftAlone(t *testing.T) {
	s := newShop(t, "")
	for _, dir := range []string{"docs/archive/v1", ".agents/archive", "_archived", ".github/skills-deprecated/pay", "rules.bak", "docs/old", "kit/retired", "pkg/archive", "pkg/backup", "no-deprecated"} {
		s.Write(dir+"/AGENTS.md", "[a](gone.md)\n")
	}
	s.Commit("Write")
	var files []string
	for _, f := range s.check().Findings {
		files = append(files, f.File)
	}
	if got := strings.Join(files, " "); got != "no-deprecated/AGENTS.md pkg/archive/AGENTS.md pkg/backup/AGENTS.md" {
		t.Errorf("got findings in %s", got)
	}
}

func TestTwinRenamedInPlaceIsNoHeir(t *testing.T) {
	s := newShop(t, "Read `src/user.ts`.\n")
	s.Write("kit/user.ts", code("user", 18))
	s.Commit("Copy")
	s.replace("src/user.ts")
	s.replace("kit/user.ts", "kit/person.ts", code("user", 19))
	s.Commit("Rename one, delete the other")
	if found := s.check().Findings; len(found) != 1 || found[0].Replacement != "" {
		t.Errorf("got %+v", found)
	}
}

func TestRouteWrittenAndBrokenOnOneBranch(t *testing.T) {
	s := newShop(t, "# Notes\n")
	s.Git("switch", "-qc", "topic")
	s.Write("src/tax.ts", code("tax", 20))
	s.Write("AGENTS.md", "# Notes\nRead `src/tax.ts`.\n")
	s.Commit("Add")
	s.move("src/tax.ts", "src/duty.ts")
	moved := s.Commit("Rename")
	s.Git("switch", "-q", "main")
	s.Git("merge", "--no-ff", "-m", "Merge", "topic")
	s.move("src", "lib")
	s.Write("src/new.ts", "")
	s.Commit("Move")
	if found := s.check().Findings; len(found) != 1 || found[0].Replacement != "lib/duty.ts" || found[0].Commit != moved || found[0].Severity != report.Error {
		t.Errorf("got %+v", found)
	}
}

func TestFixRewritesALabelWithSpaces(t *testing.T) {
	s := newShop(t, "[docs/My Guide.md](docs/My%20Guide.md)\n")
	s.Write("docs/My Guide.md", code("guide", 9))
	s.Commit("Add")
	s.move("docs/My Guide.md", "help/Our Guide.md")
	if edits := s.check().Edits; len(edits) != 1 || strings.TrimSpace(edits[0].After) != "[help/Our Guide.md](help/Our%20Guide.md)" {
		t.Errorf("got %+v", edits)
	}
}

func TestTheTextOfAWorkingLinkMayBeTheEndOfItsPath(t *testing.T) {
	if found := checkNote(t, top("Read [mail/send.ts](app/mail/send.ts).")).Findings; len(found) > 0 {
		t.Errorf("got %+v", found)
	}
}

func TestRecipeOfAModule(t *testing.T) {
	s := newShop(t, "Run `just ci::lint` and `just cd::ship`.\n")
	s.Write("justfile", "mod ci 'tools/ci.just'\n")
	if f := onlyFinding(t, s.check()); f.Target != "cd" {
		t.Errorf("got %+v", f)
	}
}

func TestTitleThatKeepsItsFilesOldNameIsAWarning(t *testing.T) {
	s := newShop(t, "")
	s.Write("web/CLAUDE.md", "# CLAUDE.md\n\n"+code("web", 9))
	s.Commit("Write")
	s.move("web/CLAUDE.md", "web/AGENTS.md")
	s.Commit("Rename")
	if got := outcomes(s.check()); got != "warning AGENTS.md" {
		t.Errorf("got %q", got)
	}
}

func TestNoAgentStartsInASkill(t *testing.T) {
	s := newShop(t, "Be brief.\n")
	s.Write("guides/AGENTS.md", strings.Repeat("Keep each view small.\n", 2000))
	if f := onlyFinding(t, s.check()); f.Rule != report.Budget {
		t.Errorf("got %+v", f)
	}
	s.Write("guides/SKILL.md", "Read AGENTS.md.\n")
	if found := s.check().Findings; len(found) > 0 {
		t.Errorf("got %+v", found)
	}
}

func TestBannedNameIsNoRouteToItsNamesake(t *testing.T) {
	for notes, want := range map[string]string{"No `sundries.ts` grab bags.\n": "", "Read `sundries.ts`.\n": "warning tools.ts"} {
		s := newShop(t, notes)
		s.Write("web/sundries.ts", code("help", 9))
		s.Commit("Add")
		s.move("web/sundries.ts", "web/tools.ts")
		s.Commit("Rename")
		if got := outcomes(s.check()); got != want {
			t.Errorf("%q: got %q, want %q", notes, got, want)
		}
	}
}

func TestLabelInBracketsIsNoFolder(t *testing.T) {
	n := top(fenced("", "pay/\n└── [Core rules]\n    └── tax.ts")).deleting("pay/Core/a.ts", 1)
	if found := checkNote(t, n).Findings; len(found) > 0 {
		t.Errorf("got %+v", found)
	}
}

func TestNearerPathCountsOnlyIfItWasThereWhenTheRouteWasWritten(t *testing.T) {
	if found := checkNote(t, web("Read `pay/tax.ts`.").deleting("web/pay/tax.ts", 1)).Findings; len(found) > 0 {
		t.Errorf("added later: got %+v", found)
	}
	s := newShop(t, "")
	s.Write("web/AGENTS.md", "Read `src/user.ts`.\n")
	s.Write("web/src/user.ts", code("web", 9))
	s.Commit("Write")
	s.Git("rm", "-q", "web/src/user.ts")
	s.Commit("Delete")
	if f := onlyFinding(t, s.check()); f.Rule != report.RouteDeleted {
		t.Errorf("there from the start: got %+v", f)
	}
}

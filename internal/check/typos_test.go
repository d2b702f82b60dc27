package check

import (
	"strings"
	"testing"

	"ctxjournal/internal/config"
	"ctxjournal/internal/gittest"
)

// TestPathsThatNeverExisted writes each note in a repository that does not change afterwards. want is its findings' messages.
func TestPathsThatNeverExisted(t *testing.T) {
	const rule = ".claude/rules/pay.md"
	for _, c := range []struct {
		note
		want string
	}{
		{top(fenced("", "shop/\n├── soecification/\n└── src/")), "soecification/ does not exist; did you mean specification?"},
		{top("Drafts go to `specifications/`."), ""},
		{top("Lint by `.golangci.yml`."), ".golangci.yml does not exist; did you mean .golangci.yaml?"},
		{skilled("Lint by `.golangci.yml`."), ""},
		{top("Set `server.address`."), ""},

		{top("Follow contributing.md."), "contributing.md does not exist; did you mean docs/CONTRIBUTING.md?"},
		{top("Start from `userCard.tsx`."), "userCard.tsx does not exist; did you mean src/ui/cards/UserCard.tsx?"},
		{top("Maps use Leaflet.js."), ""},

		{top("Keep `memory/progress.md` true."), "memory/progress.md does not exist; did you mean memory-bank/progress.md?"},
		{top("Start from `src/ui/cards/user-card.tsx`.").at(rule), "src/ui/cards/user-card.tsx does not exist; did you mean src/ui/cards/UserCard.tsx?"},
		{top("Start from `src/UserCard.tsx`.").at(rule), "src/UserCard.tsx does not exist; did you mean src/ui/cards/UserCard.tsx?"},
		{top("Tables are in `docs/erd.md`.").at(rule), "docs/erd.md does not exist; did you mean prisma/ERD.md?"},
		{top("Start from `docs/private/maps/leaflet.js`."), ""},

		{top(fenced("", "src/\n└── Map libraries: # one file each\n    └── leaflet.js")), ""},
		{skilled("Start from `src/ui/UserCard.tsx`."), ""},
		{skilled("Start from `src/ui/cards/UserCrad.tsx`."), "src/ui/cards/UserCrad.tsx does not exist; did you mean src/ui/cards/UserCard.tsx?"},
		{skilled("Write `release-note.md`, and send release-note.md.").at(".claude/skills/release-note/SKILL.md"), ""},
		{top("See `docs/N.Title.md`."), ""},
		{top("See `docs/SOMETHING.md`."), ""},
		{top("Users are in `app/models/user`."), ""},
		{top("See `docs/rollout.md` for flags, stages, etc."), "docs/rollout.md does not exist"},
		{top("Run `./Foo.ps1`."), ""},
		{top("先运行./scripts/build.sh, 再提交"), ""},
		{top("Call `src/ui.New()` or `src/ui/cards.NewList`."), ""},
		{top("Read `golangci.yaml`."), ""},
		{top("Name them well: `./tools/cart-panel.sh`, `./tools/pay-panel.sh`, etc."), ""},
		{top("待开发：\n\n- `src/ui/cards/List.tsx`"), ""},
		{web("Read [it](../../docs/CONTRIBUTING.md)."), "../../docs/CONTRIBUTING.md does not exist; did you mean docs/CONTRIBUTING.md?"},
		{web("Read [it](../../server.json) and [that](../../other/README.md)."), ""},
		{top("Cards are in `src/ui/cardz`."), "src/ui/cardz does not exist; did you mean src/ui/cards?"},
		{top("Name the branch `src/ui/restyle`."), ""},
		{top("Maps are in `src/leaflet2.js`."), "src/leaflet2.js does not exist; did you mean src/leaflet.js?"},
		{top("Import it from `./src/__tests__/pay.js`."), ""},
		{top("Follow @cards/UserCard.tsx").at(".cursor/rules/a.mdc"), ""},
		{top("Read [it](.kiro/Specs/a.md)."), ".kiro/Specs/a.md differs in letter case from .kiro/specs/a.md"},
		{top("- `src/ui`\n- `src/Cart`\n- `src/__tests__`\n- `src/leaflet.js`"), ""},
		{top("| `.env` file | For |\n|---|---|\n| `server.json` | a |\n| `docs/` | b |\n| `tools/` | c |"), ""},
		{top("---\nglobs: notes/**\n---\nBe brief.").at(".cursor/rules/a.mdc"), "notes/** matches no file, so this rule never applies"},
		{top("---\nglobs: notes/**\nalwaysApply: true\n---\nBe brief.").at(".cursor/rules/a.mdc"), ""},

		{top("See `docs/rollout.md`."), "docs/rollout.md does not exist"},
		{top("See HOOKS.md for the protocol."), "HOOKS.md does not exist"},
		{top("Read proposal.md first."), ""},
		{top("Read `docs/state.json`."), ""},
		{top("See `upstream/docs/rollout.md`."), ""},

		{top("Commands are in `.Codex/commands/`."), ".Codex/commands/ does not exist; did you mean .claude/commands?"},
		{top("Cursor's are in `.cursor/commands/`."), ""},

		{top("- **src/ui**: views\n- **src/store**: state\n- **src/__tests__**: tests\n- **src/leaflet.js**: maps"), "src/store does not exist"},
		{top("- `server.json`\n- `ROUTES.md`\n- `docs/`\n- `tools/`"), "ROUTES.md does not exist"},
		{top("- `server.json`\n- `ROUTES.md`\n- `PLAN.md`\n- `docs/`\n- `tools/`"), ""},
		{top("- `server.json`\n- `ROUTES.md`, if present\n- `docs/`\n- `tools/`"), ""},
		{top("- `server.json`\n- `ROUTES.md`\n- `docs/`\n- `tools/`").at(rule), ""},

		{top("Run `python tools/seed.py`."), "tools/seed.py does not exist"},
		{top(fenced("sh", "./tools/format --all")), "./tools/format does not exist"},
		{top("Run `node build/index.js`."), ""},

		{top("Take names from `src/ui/cards/List.tsx` (e.g. `Row`)."), "src/ui/cards/List.tsx does not exist"},
		{top("Add a row to `src/ui/cards/List.tsx`."), "src/ui/cards/List.tsx does not exist"},
		{top("Do not edit the output, instead edit `src/ui/cards/List.tsx`."), "src/ui/cards/List.tsx does not exist"},
		{top("When testing:\n\n- Use `src/ui/cards/List.tsx`"), "src/ui/cards/List.tsx does not exist"},
		{top("Add a card, e.g. `src/ui/cards/List.tsx`."), ""},

		{top("The guides are RELEASE.md and others."), "RELEASE.md was deleted in COMMIT, before this was written"},
		{top("Never commit `yarn.lock`."), ""},

		{top("Open `/Users/ann/code/shop/src/ui/cards/UserCrad.tsx`."), "/Users/ann/code/shop/src/ui/cards/UserCrad.tsx does not exist; did you mean src/ui/cards/UserCard.tsx?"},
		{top("Open `/Users/ann/code/shop/src/ui/cards/UserCard.tsx`."), ""},
		{top("Open [it](/Users/ann/shop/src/leaflet.js)."), "/Users/ann/shop/src/leaflet.js works on one machine only; did you mean src/leaflet.js?"},
		{top("Open `/home/ann/other/src/main.ts`."), ""},

		{top(fenced("", "src\n└── __tests__\n    └── pay.ts")), ""},
		{top("See `docs/rollout.md`.").at("Shop.Template/AGENTS.md"), ""},
	} {
		t.Run(c.text, func(t *testing.T) {
			t.Parallel()
			s := shop{gittest.New(t), t}
			for _, name := range []string{
				"specification/api.md", ".golangci.yaml", "server.json", "docs/CONTRIBUTING.md", "src/ui/cards/UserCard.tsx", "src/leaflet.js", "src/Cart.php", "app/models/user.rb", "scripts/build.sh",
				"src/__tests__/pay.ts", "memory-bank/progress.md", "prisma/ERD.md", "tools/lint.py", "tools/setup", "RELEASE.md", "yarn.lock", ".claude/commands/run.txt",
			} {
				s.Write(name, name+"\n")
			}
			s.Write(".gitignore", ".kiro/\n")
			s.Write(".kiro/specs/a.md", "Added by force.\n")
			s.Git("add", "-f", ".kiro")
			s.Commit("Start")
			s.Git("rm", "-q", "RELEASE.md", "yarn.lock")
			s.Commit("Delete")
			s.Write(c.file, c.text+"\n")
			s.Commit("Write")
			var got []string
			for _, f := range s.check().Findings {
				if f.Commit != "" {
					f.Message = strings.Replace(f.Message, f.Commit[:7], "COMMIT", 1)
				}
				got = append(got, f.Message)
			}
			if strings.Join(got, "\n") != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestPathOnTheWritersMachineFollowsAMove(t *testing.T) {
	got, _ := fixedText(t, "AGENTS.md", "Open `/Users/ann/code/shop/src/user.ts`.\n", "lib")
	if want := "Open `/Users/ann/code/shop/lib/user.ts`.\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEachChoiceOfAScopeIsChecked(t *testing.T) {
	got, _ := fixedText(t, ".github/instructions/a.instructions.md", "---\napplyTo: '{src/**/*.ts,*.{md,txt}}'\n---\n", "lib")
	if want := "---\napplyTo: '{lib/**/*.ts,*.{md,txt}}'\n---\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEmphasisIsNoPartOfAPath(t *testing.T) {
	const notes = "- **src/**: code\n- *src/user.ts*: users\n- **All of src/user.ts**\n- Match `src/**`\n"
	if got, _ := fixedText(t, "AGENTS.md", notes, "lib"); got != strings.ReplaceAll(notes, "src", "lib") {
		t.Errorf("got %q", got)
	}
}

func TestAUsersFileIsTheirsThroughoutTheText(t *testing.T) {
	if got := checkNote(t, top("Read `src/cart.ts`.\n\nUsers can add `src/cart.ts` to change totals.")); len(got.Findings) != 0 || len(got.Silenced) != 2 {
		t.Errorf("got %+v, and silenced %+v", got.Findings, got.Silenced)
	}
}

func TestOnlyANewLinkThatNeverWorkedCountsSinceABase(t *testing.T) {
	const old = "Read [it](/Users/ann/shop/src/user.ts) and [it](../src/user.ts).\n"
	s := newShop(t, old)
	s.Write("AGENTS.md", old+"\nRead [it](/Users/bob/shop/src/user.ts) and [it](../../src/user.ts).\n")
	result, err := Run(s.Open(), Options{Config: config.Default(), Base: "HEAD"})
	if found := result.Findings; err != nil || len(found) != 2 || found[0].Line != 3 {
		t.Errorf("got %+v, %v", found, err)
	}
}

package check

import (
	"fmt"
	"strings"
	"testing"

	"ctxjournal/internal/gittest"
)

const pluginSkill = "kit/skills/pay/SKILL.md"

// Each note is committed before the changes in TestShapesOfRoutes. want is its findings: a rule, a severity and any replacement.
var shapes = []struct {
	note
	want string
}{
	{top("```md\nA sample.\n```text\n\nRead [it](src/mail/send.ts)."), "route-moved error src/post/send.ts"},
	{top("```sh\nls\n\n## Mail\n\nRead [it](gone.md)."), "route-missing error"},
	{top("~~~\nls\n```\n\nRead [it](gone.md)."), "route-missing error"},

	{top("Mail is in `/src/mail/`."), "route-moved error /src/post/"},
	{top("Mail is in /src/mail."), "route-moved error /src/post"},
	{top(fenced("", "Layers\n└── Mail layer (/src/mail/)")), "route-moved error /src/post/"},
	{top("Read `/src/pay/taz.ts`."), "route-missing warning"},
	{top("Call `/api/v1/`."), ""},
	{top("Type `/plans` to plan."), ""},
	{top(fenced("ts", "// fetch /src/mail/")), ""},
	{top("Read `/etc/shop/tax.ts`."), ""},

	{top("Read `readme.md` in this repo."), "route-missing error README.md"},
	{top("If in doubt, read Readme.md first."), "route-missing error README.md"},
	{top("Read `readme.md` in the upstream repo."), ""},
	{top("This is an Agents.md file."), ""},

	{top("Update `src/pay/early.ts` for new prices."), "route-missing warning"},
	{top("When prices change, read `lib/early.ts`."), "route-missing warning"},
	{top("If `lib/early.ts` fails, stop."), ""},
	{top("Add a new `src/pay/refund.ts`."), ""},
	{top("`src/pay/refund.ts` is not written by hand."), ""},
	{top("Read `src/pay/refund.ts`.").at(".claude/rules/pay.md"), "route-missing warning"},

	{top("Run `./tools/logs.sh`."), "route-missing warning"},
	{top("Release with `scripts/ship`."), "route-missing warning"},
	{top(fenced("sh", "python scripts/seed.py --all")), "route-missing warning"},
	{top("Run `./bin/shop`."), ""},
	{top("Run `./build.sh`."), ""},
	{top("Name the script/command well."), ""},
	{top(fenced("sh", "scripts/charge.sh")).at(pluginSkill), "route-missing warning"},

	{top("Run `${CLAUDE_PLUGIN_ROOT}/lint.sh`.").at(pluginSkill), "route-moved error skills/pay/lint.sh"},
	{top(fenced("sh", `bash "$CLAUDE_PLUGIN_ROOT/skills/pay.sh"`)).at(pluginSkill), "route-missing warning"},
	{top("Run `${CLAUDE_SKILL_DIR}/scripts/pay.sh`.").at(pluginSkill), ""},
	{top(fenced("sh", "uv run {baseDir}/scripts/start.py")), ""},
	{top("A plugin runs `${CLAUDE_PLUGIN_ROOT}/scripts/start.sh`."), ""},

	{top("Read `src/Clock.m`."), "route-moved error src/Clock.swift"},
	{top("Read `src/theme.css`."), "route-deleted error"},

	{top("Read `src/cli.rs`."), "route-moved error src/cli/mod.rs"},
	{top("Read `src/config.rs`."), "route-moved error src/config/"},
	{top("Read `src/config.rs:12`."), "route-moved error"},
	{top("| File | Job |\n|---|---|\n| config.rs | Settings |"), "route-moved warning config/"},

	{top("Keep README.md/AGENTS.md short."), ""},
	{top("Read [first.md](out/first.md).").at("plans/AGENTS.md"), ""},
	{top("Do not add `drafts/`, `plans/` or `notes/`."), ""},
	{top("Do not add `plans/` to the bundle."), "route-deleted error"},
	{top("Read `plans/` (optional)."), ""},
	{top("The optional `plans/` holds drafts."), ""},
	{top("If `plans/` exists, read it."), ""},
	{top("Optionally, put your drafts in `plans/`."), ""},
	{top("Check `plans/` (may not exist)."), ""},
	{top("Projects that use this tool add a `plans/first.md`."), ""},
	{top("If `plans/first.md` is wrong, say so."), "route-deleted error"},
	{top("Optional files:\n\n- `plans/first.md`: a draft"), ""},
	{top("If present, read `plans/first.md`."), ""},
	{top("`plans/first.md` lists the optional flags."), "route-deleted error"},
	{top("Users create:\n\n- `plans/first.md`: a draft"), ""},
	{top("Put `plans/first.md` in your project."), ""},
	{top("When a user adds an item, `src/mail/send.ts` writes to them."), "route-moved error src/post/send.ts"},
	{top("The mail that users write goes through `src/mail/send.ts`."), "route-moved error src/post/send.ts"},
	{top("It reads `plans/first.md` in the user's project."), ""},
}

func TestShapesOfRoutes(t *testing.T) {
	for _, c := range shapes {
		t.Run(c.text, func(t *testing.T) {
			t.Parallel()
			s := shop{gittest.New(t), t}
			for _, name := range []string{
				"README.md", "src/mail/send.ts", "src/pay/tax.ts", "src/Clock.m", "src/theme.css", "lib/early.ts", "api/v1/list.go", "plans/first.md",
				"scripts/build.sh", "kit/.claude-plugin/plugin.json", "kit/lint.sh", "kit/skills/pay/scripts/pay.sh",
			} {
				s.Write(name, code(strings.NewReplacer("/", "", ".", "").Replace(name), 9))
			}
			s.Write(".gitignore", "out/\n")
			s.Write("src/cli.rs", code("run", 20)+code("flags", 9))
			s.Write("src/config.rs", code("load", 9)+code("save", 9))
			s.Commit("Start")
			s.replace("lib/early.ts")
			s.Commit("Delete early")
			s.Write(c.file, c.text+"\n")
			s.Commit("Write")
			s.move("src/mail", "src/post")
			s.move("api/v1", "api/first")
			s.move("kit/lint.sh", "kit/skills/pay/lint.sh")
			s.replace("plans/first.md")
			s.replace("src/Clock.m", "src/Clock.swift", code("tick", 9))
			s.replace("src/theme.css", "src/theme.vue", code("paint", 9))
			s.replace("src/cli.rs", "src/cli/mod.rs", code("run", 20), "src/cli/flags.rs", code("flags", 9))
			s.replace("src/config.rs", "src/config/load.rs", code("load", 9), "src/config/save.rs", code("save", 9))
			s.Commit("Change")
			var got []string
			for _, f := range s.check().Findings {
				got = append(got, strings.TrimSpace(fmt.Sprint(f.Rule, " ", f.Severity, " ", f.Replacement)))
			}
			if strings.Join(got, "; ") != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

package check

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"ctxjournal/internal/check/policy"
	"ctxjournal/internal/config"
	"ctxjournal/internal/gittest"
	"ctxjournal/internal/report"
)

// note is a context file that is committed before the changes in checkNote, and may be edited after them.
type note struct {
	file, text, edited string
	passing            []string // files that are added and then deleted, in turn, after the changes
}

func top(text string) note      { return note{file: "AGENTS.md", text: text} }
func web(text string) note      { return note{file: "web/AGENTS.md", text: text} }
func skilled(text string) note  { return note{file: skill, text: text} }
func prompted(text string) note { return note{file: ".claude/commands/pay.md", text: text} }

// copied is a note among many paths that were never here.
func copied(text string) note {
	for i := range 30 {
		text += fmt.Sprintf("\n\n`pages/p%d/view.tsx`", i)
	}
	return web(text)
}

func (n note) at(file string) note   { return note{file, n.text, n.edited, n.passing} }
func (n note) then(text string) note { return note{n.file, n.text, text, n.passing} }

func (n note) deleting(file string, times int) note {
	return note{n.file, n.text, n.edited, slices.Repeat([]string{file}, times)}
}

func fenced(language, code string) string { return "```" + language + "\n" + code + "\n```" }

const (
	readMoved   = "Read `src/user.ts`."
	readDeleted = "Read `src/cart.ts`."
	callGone    = "Call `listJobs()`."
	tale        = "Totals were split out of `src/cart.ts`."
	deadLink    = "Read [it](gone.md)."
)

// examples has, for each exception, a note in which it applies and a close one in which it does not.
var examples = map[string]struct{ applies, not note }{
	"vendored": {top(deadLink).at("vendor/a/AGENTS.md"), top(deadLink).at("vendors/a/AGENTS.md")},
	"record":   {top(deadLink).at(".claude/rules/CHANGELOG.md"), top(deadLink).at(".claude/rules/changes.md")},
	"archived": {top(deadLink).at("docs/archive/AGENTS.md"), top(deadLink).at("pkg/archive/AGENTS.md")},

	"name-not-own":        {top("Call `debounceAll()`."), top(callGone)},
	"name-only-used":      {top("Call `fetchRows()`."), top("Call `addTask()`.")},
	"name-to-library":     {top("Call `slugOf()`."), top(callGone)},
	"name-out-of-git":     {top("Call `getOrder()`."), top(callGone)},
	"name-built":          {top("Set `APP_PORT`."), top("Set `QUEUE_SIZE`.")},
	"name-other-project":  {top(callGone).at("templates/a/AGENTS.md"), top(callGone).at("apps/a/AGENTS.md")},
	"name-in-skill":       {skilled("Set `QUEUE_SIZE`."), skilled(callGone)},
	"name-of-tool":        {top("Set `GITHUB_TOKEN`."), top("Set `QUEUE_SIZE`.")},
	"name-in-record":      {top("## Changelog\n\n- " + callGone), top("## Jobs\n\n- " + callGone)},
	"name-said-gone":      {top("Never call `jobs.listJobs()`."), top("Never call it before `jobs.listJobs()`.")},
	"name-change-told":    {top(callGone).then("The queue replaced what `listJobs()` does."), top(callGone).then("Always call `listJobs()`.")},
	"name-example":        {top("Use verbs, such as `listJobs`."), top("Use verbs, such as `addTask`.")},
	"name-in-dated-entry": {top("- 2026-01-05: Call `addTask()`.").at("MEMORY.md"), top("- Call `addTask()`.").at("MEMORY.md")},

	"ignore-setting": {top("Read [it](secret/a.md)."), top("Read [it](public/a.md).")},
	"git-ignored":    {top("Read [it](out/a.md)."), top("Read [it](in/a.md).")},

	"template":           {top(readMoved).at("templates/a/AGENTS.md"), top(readMoved).at("apps/a/AGENTS.md")},
	"installed-template": {top("Read `plans/`.").at(".claude/rules/shared.md"), top("Read `plans/`.").at(".claude/rules/own.md")},
	"shipped":            {top(readMoved).at("assets/AGENTS.md"), top("Read `../src/user.ts`.").at("assets/AGENTS.md")},
	"copied":             {copied(deadLink), web(deadLink)},
	"copied-deleted":     {copied(readDeleted), copied("Read `../src/cart.ts`.")},
	"copied-sample":      {copied(fenced("ts", "// src/user.ts")), web(fenced("ts", "// src/user.ts"))},
	"copied-moved":       {copied(readMoved), copied("Read `../src/user.ts`.")},
	"users-file":         {top("Users can add `src/cart.ts` to change totals."), top("Totals for users are in `src/cart.ts`.")},
	"other-repository":   {top("## Carts (a separate repository)\n\n" + readDeleted), top("## Carts (a separate package)\n\n" + readDeleted)},
	"scoped-package":     {top("# @old/theme"), top("# @src/cart.ts")},
	"url-path":           {top("Prices are served at `/plans/`."), top("Plans are in `/plans/`.")},
	"other-folder":       {top(fenced("sh", "cd /srv && cat pay/taz.ts")), top(fenced("sh", "cd web && cat pay/taz.ts"))},
	"other-site":         {top("See [types](/language/types.md)."), top("See [types](/src/types.md).")},

	"reads-as-new-path":  {web("Run `tools/run.sh`."), web("Run [it](tools/run.sh).")},
	"still-shorthand":    {top("In `web/`, read `ui/view.ts`."), top("In `web/`, read `api/client.ts`.")},
	"heading-shorthand":  {top("## Mail (`mail/`)"), top("## Mail (`mail/send.ts`)")},
	"namesake":           {top("In `web/api/`, read `card.ts`."), top("In `web/api/`, read `old.ts`.")},
	"context-file-name":  {top("Add this to GEMINI.md when asked."), top("Read `GEMINI.md` first.")},
	"stated-folder":      {top("Paths are relative to `app/`.\n\n## Mail\n\nRead `mail/send.ts`."), top("Paths are relative to `pay/`.\n\n## Mail\n\nRead `mail/send.ts`.")},
	"package-name":       {top("Models are in `Shop.Core`."), top("Models are in `Shop.Core/`.")},
	"both-spellings":     {top("It skips `site.md` and `SITE.md`.").at("docs/AGENTS.md"), top("It skips `SITE.md`.").at("docs/AGENTS.md")},
	"convention-deleted": {top("Read each package's `plans/`."), top("Read the `plans/`.")},
	"convention-moved":   {top("Read each package's `mail/`."), top("Read the `mail/`.")},

	"skill-any-project":       {skilled("Read `mail/`."), skilled("Read `mail/send.ts`.")},
	"shared-link":             {skilled("Read [it](../gone.md)."), skilled(deadLink)},
	"skill-sketch":            {skilled(fenced("", "pay/\n└── taz.ts")), skilled("Read `pay/taz.ts`.")},
	"skill-deleted-kind":      {skilled("Read `web/api/o*.ts`."), skilled("Read `plans/first.md`.")},
	"skill-installs":          {skilled(readMoved + "\n\n" + fenced("sh", "cp $KIT/a.ts src/user.ts")), skilled(readMoved + "\n\n" + fenced("sh", "cp $KIT/a.ts src/b.ts"))},
	"skill-output-folder":     {skilled("Save it in [plans](/plans/)."), skilled("Read [plans](/plans/).")},
	"skill-former-path":       {skilled("Pay.").then(readDeleted), top("Pay.").then(readDeleted)},
	"skill-past-work":         {skilled("## Failed attempts\n\n" + readMoved), skilled("## Steps\n\n" + readMoved)},
	"skill-past-work-missing": {skilled("## Results\n\nRead `pay/taz.ts`."), skilled("## Steps\n\nRead `pay/taz.ts`.")},

	"dated":             {top("- 2026-01-05: " + readMoved), top("- " + readMoved)},
	"dated-deleted":     {top("- 2026-01-05: " + readDeleted), top("- 2026-01-05: " + readDeleted).at("MEMORY.md")},
	"dated-missing":     {top("- 2026-01-05: " + deadLink), top("- " + deadLink)},
	"changelog":         {top("## Changelog\n\n- " + readDeleted), top("## Changelog\n\n- " + readMoved)},
	"changelog-moved":   {top("## Recent changes\n\n### 1.2\n\n" + readMoved), top("## Changelog\n\n" + readMoved)},
	"called-former":     {top(readMoved).then("Logins (formerly in `src/user.ts`) are a library."), top("The legacy `src/user.ts` logs in.")},
	"beside-new-path":   {top(readMoved).then("Read `lib/user.ts`. Under `src/user.ts` it is skipped."), top(readMoved).then("Under `src/user.ts` it is skipped.")},
	"said-absent":       {top("Do not create `src/cart.ts`."), top("Sessions are dropped in `src/cart.ts`.")},
	"said-absent-moved": {top("Do not create `src/user.ts`."), top("Sessions are dropped in `src/user.ts`.")},
	"change-told":       {top(readDeleted).then("Totals were split, see `src/cart.ts`."), top("Totals were split, see `src/cart.ts`.")},
	"change-nearby":     {top(readMoved).then("Totals were split, see `src/user.ts`."), top(readMoved).then("For logins, see `src/user.ts`.")},

	"output":             {top("The build writes `src/cart.ts`."), top("The build reads `src/cart.ts`.")},
	"sample-comment":     {top(fenced("ts", "// Add this to src/cart.ts")), top(fenced("ts", "import cart from 'src/cart.ts'"))},
	"comes-and-goes":     {top("Read `NEXT.md`.").deleting("NEXT.md", 4), top("Read `NEXT.md`.").deleting("NEXT.md", 2)},
	"format-example":     {top("Cite files in this format, e.g. `src/user.ts:4`."), top("Users have a format, e.g. see `src/user.ts:4`.")},
	"tool-state":         {prompted("Read [it](.planner/state.md)."), top("Read [it](.planner/state.md).")},
	"sketch":             {top(fenced("", "src/\n├── ant.ts\n├── bee.ts\n├── cow.ts\n├── doe.ts\n├── elk.ts\n└── cart.ts")), top(fenced("", "src/\n├── ant.ts\n└── cart.ts"))},
	"temporary-folder":   {top("Keep temporary notes in `plans/`.\n\nRead `plans/first.md`."), top("`plans/` has a temporary fix.")},
	"optional-place":     {top("Read `plans/` if it exists."), top("Read `plans/` if tests fail.")},
	"script-in-passing":  {top("Each shop has a hook at `scripts/audit.sh`."), top("Run `scripts/audit.sh`.")},
	"placeholder-folder": {top("Read `plans/<name>.md`."), top("Read `plans/`.")},
	"placeholder-name":   {top("Read [it](docs/my-page.md)."), top("Read [it](docs/front-page.md).")},
	"typo-on-purpose":    {top("Write tax, not `pay/taz.ts`."), top("If in doubt, read `pay/taz.ts`.")},
	"not-claimed":        {top("We will read `web/api/routes.ts`."), top("Read `web/api/routes.ts`.")},

	"shared-command":   {skilled("Run `npm run sweep`."), top("Run `npm run sweep`.")},
	"other-manifest":   {top("Run `npm run serve`."), top("Run `npm run sweep`.")},
	"partial-manifest": {top("Run `make sweep`."), top("Run `just sweep`.")},

	"line-of-the-past":     {top("- 2026-01-05: Read `src/main.ts:500`."), top("- Read `src/main.ts:500`.")},
	"line-example":         {top("Cite lines like `src/main.ts:500`."), top("For example, see `src/main.ts:500`.")},
	"line-of-another-file": {skilled("Read `src/main.ts:500`."), top("Read `src/main.ts:500`.")},
	"skill-anchor":         {skilled("# A & B\n\n[It](#a-b)"), top("# A & B\n\n[It](#a-b)")},
	"site-anchor":          {top("[It](docs/site.md#a-b)"), top("# A & B\n\n[It](#a-b)")},

	"prompt-example": {prompted(fenced("sh", "cat pay/taz.ts")), prompted("Read `pay/taz.ts`.")},

	"partial-path":  {top("Read `cart.ts`."), top(readDeleted)},
	"example":       {top("Name it like `src/cart.ts`."), top("For example, see `src/cart.ts`.")},
	"shared-file":   {skilled(readDeleted), skilled(readMoved)},
	"edited-since":  {top(readDeleted).then("For totals, see `src/cart.ts`."), top(readDeleted).then("Be brief.\n\n" + readDeleted)},
	"past-tense":    {top("The leak was in `src/cart.ts`."), top("The leak is in `src/cart.ts`.")},
	"may-be-absent": {top("Put new plans in `plans/`."), top("Put new totals in `src/cart.ts`.")},
	"two-doubts":    {top("Use nouns, such as `cart.ts`."), top("Use nouns, such as `src/cart.ts`.")},

	"place-for-new-files": {top("- Add a provider → `pay/`"), top("- Change a provider → `pay/`")},
	"folder-of-records":   {top("- Learn why → `docs/decisions/`"), top("- Learn why → `pay/`")},
}

// namedBefore and namedAfter are the code whose names the change in checkNote takes out.
var (
	namedBefore = tree{
		"src/jobs.ts":  "export function listJobs() {\n  return debounceAll(process.env.APP_PORT)\n}\nexport function slugOf() {}\n",
		"src/queue.ts": "export function addTask() {\n  run()\n}\nuse(process.env.QUEUE_SIZE, process.env.GITHUB_TOKEN)\n",
		"src/list.ts":  "const rows = await fetchRows(table, limit)\nshow(rows)\nconst more = await fetchRows(other, limit)\n",
		"out/api.ts":   "export function getOrder() {}\n",
	}
	namedAfter = tree{
		"src/jobs.ts":  "import { slugOf } from 'slugs'\nconst settings = load('APP_')\n",
		"src/list.ts":  "const rows = await loadRows(table, limit)\nshow(rows)\nconst more = await loadRows(other, limit)\n",
		"src/queue.ts": "export function pushTask() {\n  run()\n}\n",
	}
)

// checkNote commits a note in a small repository, then moves some files and deletes others, and checks the result.
func checkNote(t *testing.T, n note) Result {
	s := shop{gittest.New(t), t}
	moves := tree{
		"src/user.ts": "lib/user.ts", "mail/send.ts": "app/mail/send.ts", "web/api/client.ts": "web/api/http.ts",
		"web/ui/view.ts": "web/next/ui/view.ts", "web/tools/run.sh": "tools/run.sh", "web/notes.md": "web/docs/notes.md", "GUIDE.md": "docs/GUIDE.md",
		"Shop.Core/Order.cs": "app/Shop.Core/Order.cs",
	}
	deleted := []string{"GEMINI.md", "src/index.ts", "src/cart.ts", "web/api/card.ts", "web/api/old.ts", "plans/first.md", "old/theme/main.ts"}
	kept := []string{"src/main.ts", "kit/src/index.ts", "pay/card.ts", "pay/tax.ts", "docs/decisions/1.md", "docs/decisions/2.md", "templates/.claude/rules/shared.md"}
	for _, name := range slices.Concat(slices.Collect(maps.Keys(moves)), deleted, kept) {
		s.Write(name, code(strings.NewReplacer("/", "", ".", "").Replace(name), 9))
	}
	for name, content := range (tree{
		".gitignore": "out/\n", "package.json": "{}", "web/package.json": `{"scripts": {"serve": "x"}}`,
		"kit/theme/package.json": `{"name": "@old/theme"}`, "Makefile": "include $(RULES)\n", "justfile": "build:\n", "docs/site.md": "---\ntitle: Site\n---\n# A & B\n", n.file: n.text + "\n",
	}) {
		s.Write(name, content)
	}
	for name, content := range namedBefore {
		s.Write(name, content)
	}
	s.Git("add", "-f", "out/api.ts")
	s.Commit("Start")
	for name, content := range namedAfter {
		s.Write(name, content)
	}
	s.Git("rm", "-q", "out/api.ts")
	for from, to := range moves {
		s.move(from, to)
	}
	s.Git(append([]string{"rm", "-q"}, deleted...)...)
	s.Commit("Change")
	s.Write("src/jobs.ts", "const settings = load('APP_')\n")
	s.Commit("Drop the import")
	for _, name := range n.passing {
		s.Write(name, "Soon gone.\n")
		s.Commit("Add")
		s.Git("rm", "-q", name)
		s.Commit("Delete")
	}
	if n.edited != "" {
		s.Write(n.file, n.edited+"\n")
	}
	settings := config.Default()
	settings.Ignore = []string{"secret"}
	result, err := Run(s.Open(), Options{Config: settings})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestEveryExceptionHasBothExamples(t *testing.T) {
	var ids []string
	for _, e := range policy.FileExceptions() {
		ids = append(ids, e.ID)
	}
	for _, e := range policy.Exceptions() {
		ids = append(ids, e.ID)
	}
	for _, id := range ids {
		if pair := examples[id]; pair.applies.text == "" || pair.not.text == "" {
			t.Errorf("%s needs an example in which it applies, and one in which it does not", id)
		}
	}
	if slices.Sort(ids); !slices.Equal(ids, slices.Sorted(maps.Keys(examples))) {
		t.Errorf("an id is repeated, or an example has no exception: %v", ids)
	}
}

func TestExceptions(t *testing.T) {
	for _, e := range policy.Exceptions() {
		isMine := func(f report.Finding) bool { return f.Exception == e.ID }
		t.Run(e.ID+"/applies", func(t *testing.T) {
			t.Parallel()
			result := checkNote(t, examples[e.ID].applies)
			if e.Effect == policy.Silence {
				if len(result.Findings) > 0 || !slices.ContainsFunc(result.Silenced, isMine) {
					t.Errorf("got %+v, and silenced %+v", result.Findings, result.Silenced)
				}
				return
			}
			f := onlyFinding(t, result)
			wantFix := e.Effect == policy.Lower && (f.Rule == report.RouteMoved || f.Rule == report.NameGone)
			if !isMine(f) || f.Severity != report.Warning || wantFix != (f.Replacement != "") {
				t.Errorf("got %+v", f)
			}
		})
		t.Run(e.ID+"/does not", func(t *testing.T) {
			t.Parallel()
			f := onlyFinding(t, checkNote(t, examples[e.ID].not))
			if isMine(f) || e.Effect != policy.Silence && f.Severity != report.Error {
				t.Errorf("got %+v", f)
			}
		})
	}
}

func TestFileExceptions(t *testing.T) {
	for _, e := range policy.FileExceptions() {
		t.Run(e.ID, func(t *testing.T) {
			t.Parallel()
			pair := examples[e.ID]
			result := checkNote(t, pair.applies)
			want := PassedOver{e.Note, []string{pair.applies.file}}
			if len(result.Findings) > 0 || !reflect.DeepEqual(result.PassedOver[0], want) {
				t.Errorf("got %+v, and passed over %v", result.Findings, result.PassedOver)
			}
			if f := onlyFinding(t, checkNote(t, pair.not)); f.File != pair.not.file {
				t.Errorf("got %+v", f)
			}
		})
	}
}

func onlyFinding(t *testing.T, result Result) report.Finding {
	t.Helper()
	if len(result.Findings) != 1 {
		t.Fatalf("got %+v, and silenced %+v; want one finding", result.Findings, result.Silenced)
	}
	return result.Findings[0]
}

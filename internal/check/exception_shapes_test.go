package check

import (
	"slices"
	"testing"

	"ctxjournal/internal/config"
	"ctxjournal/internal/gittest"
	"ctxjournal/internal/report"
)

// TestOtherShapesOfExceptions tries the ways to say a thing that an exception's own pair of examples leaves out.
func TestOtherShapesOfExceptions(t *testing.T) {
	for name, c := range map[string]struct {
		note      note
		exception string
	}{
		"a column of users' paths":      {top("| Ours | Consumer path |\n|---|---|\n| `pay/tax.ts` | `src/cart.ts` |"), "users-file"},
		"the user's copy":               {top("Read the guide (consumer copy: `src/cart.ts`)."), "users-file"},
		"no longer in a place":          {top("Carts no longer live in `src/cart.ts`."), "said-absent"},
		"a redirection":                 {skilled(readDeleted + "\n\n" + fenced("sh", "git show kit:a.ts > src/cart.ts")), "skill-installs"},
		"a test for the file":           {skilled("Check if `src/user.ts` exists."), "skill-installs"},
		"a list of conditions":          {skilled("Stop if all of these hold:\n\n- `src/cart.ts` exists"), "skill-installs"},
		"a glob of a top folder":        {skilled("Read `mail/*`."), "skill-any-project"},
		"the end of a far path":         {top("Edit `api/client.ts`.").at("skills/pay/SKILL.md"), "skill-any-project"},
		"a file in every package":       {skilled("Read `src/index.ts`."), "skill-deleted-kind"},
		"a skill's diagram":             {skilled(fenced("", "src/\n└── cart.ts")), "skill-deleted-kind"},
		"a file like a folder":          {skilled("Read `web/next.ts`."), "skill-sketch"},
		"a name in its own folder":      {web("Read `notes.md`."), "still-shorthand"},
		"a name kept in an edit":        {top("Mail is in `mail/`.").then("Queues sit beside `mail/`."), "still-shorthand"},
		"two types of file":             {top("Read `pay/tax.js` or `pay/tax.ts`."), "both-spellings"},
		"a link's text":                 {top("Read [Pay/tax.ts](pay/tax.ts)."), "both-spellings"},
		"the syntax of a link":          {top("Example: [it](gone.md)"), "format-example"},
		"a way to write paths":          {web("Link with relative paths (`./notes.md`)."), "format-example"},
		"a place for overrides":         {top("You may put overrides in `plans/`."), "optional-place"},
		"an empty folder":               {top("Plans are in `plans/`. Currently empty."), "optional-place"},
		"a folder that is not in git":   {top(fenced("", "src/\nplans/ # of the week (downloaded)\n└── a")), "optional-place"},
		"a row for local folders":       {top("| Folder | For |\n|---|---|\n| `plans/` | Drafts, not committed |"), "optional-place"},
		"a forbidden folder":            {top("- `plans/`: forbidden; use the tracker"), "said-absent"},
		"a tool's own file":             {top("The setup writes `.kiosk/mcp.json`.").deleting(".kiosk/mcp.json", 1), "output"},
		"two spellings":                 {top("Read `pay/taz.ts` or `pay/tax.ts`."), "both-spellings"},
		"a prompt's name in lower case": {prompted("Call it `Package.json`."), "prompt-example"},
		"an example with an arrow":      {top("Example: a fix → `docs/a_fix.md`"), "not-claimed"},
		"a name under a heading":        {top("## Naming\n\nMethods are verbs: `listJobs`."), "name-example"},
		"a ban in Chinese":              {top("不要用 `listJobs()`"), "name-said-gone"},
		"a package's old folder":        {top("Import `@old/theme`."), "scoped-package"},
		"a file that lives with users":  {top("`src/cart.ts` lives in the consuming project."), "users-file"},
		"a log of fixes":                {top("## Recent theme fixes applied\n\n- " + readDeleted), "changelog"},
		"a path in another repository":  {top("`src/cart.ts` lives in a separate repo."), "other-repository"},
		"a made-up word":                {top("Edit `web/api/mycommand.ts`."), "placeholder-name"},
		"another checkout":              {web(fenced("sh", "../kiosk/scripts/audit.sh")), "other-folder"},
		"a cache in a forge's folder":   {top("Read [it](/.github/cache/a.md).").at(".github/instructions/a.instructions.md"), "tool-state"},

		"an edited name":              {top("Read `cart.ts`.").then("Totals are in `cart.ts`."), "two-doubts"},
		"a common name in a rule":     {top("Update `CHANGELOG.md`.").at(".claude/rules/a.md").deleting("CHANGELOG.md", 1), "two-doubts"},
		"an edited common leaf":       {top(fenced("", "src/\n└── index.ts # exports")).then(fenced("", "src/\n└── index.ts # barrel")), "two-doubts"},
		"a skill's example":           {skilled("Use nouns, such as `src/cart.ts`."), "two-doubts"},
		"a tale that an editor kept":  {top(tale + "\nBe brief.").then(tale + "\nBe kind."), "two-doubts"},
		"an example that still works": {top("Use capitals, such as `GUIDE.md`."), "two-doubts"},
		"a folder as subject":         {top("The `plans/` folder is for scratch work."), "temporary-folder"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			result := checkNote(t, c.note)
			if len(result.Findings) > 0 || len(result.Silenced) != 1 || result.Silenced[0].Exception != c.exception {
				t.Errorf("got %+v, and silenced %+v", result.Findings, result.Silenced)
			}
		})
	}
}

// TestOtherShapesOfDoubts wants a warning for each, with a fix if the path moved.
func TestOtherShapesOfDoubts(t *testing.T) {
	leaf := func(remark string) string { return fenced("", "web/api/\n└── client.ts # "+remark) }
	for name, c := range map[string]struct {
		note       note
		doubt, fix string
	}{
		"the end of a path":       {top("Read `api/old.ts`."), "partial-path", ""},
		"an inferred folder":      {top("In `src/`, read `cart.ts`."), "partial-path", ""},
		"a name that still works": {top("Read `GUIDE.md`."), "partial-path", "docs/GUIDE.md"},
		"a moved example":         {top("Use nouns, such as `src/user.ts`."), "example", "lib/user.ts"},
		"an example in a skill":   {skilled("Use nouns, such as `src/user.ts`."), "example", "lib/user.ts"},
		"a skill's deleted model": {skilled("See `src/cart.ts` for an example."), "shared-file", ""},
		"a write-up":              {skilled(readMoved + "\n\n## Failed attempts\n\nNone."), "shared-file", "lib/user.ts"},
		"a sample dialogue":       {skilled(fenced("", "Agent reads src/user.ts")), "shared-file", "lib/user.ts"},
		"a prompt's link":         {prompted(deadLink), "shared-link", ""},
		"a skill's sample link":   {skilled("Link each page, e.g. as in [it](gone.md)."), "shared-link", ""},
		"an edited leaf":          {top(leaf("calls")).then(leaf("asks")), "edited-since", "web/api/http.ts"},
		"an edited end of a path": {top("Read `mail/send.ts`.").then("Mail leaves by `mail/send.ts`."), "edited-since", "app/mail/send.ts"},
		"a new parent":            {top("Read `mail/send.ts`.").then("Read `mail/send.ts`.\n\n## Layout\n\nAll code is in `app/`."), "edited-since", "app/mail/send.ts"},
		"a stock name":            {top("Give each package a `tsconfig.json`.").deleting("tsconfig.json", 1), "partial-path", ""},
		"a model of good style":   {top("- Good: `src/user.ts`"), "example", "lib/user.ts"},
		"a hedge":                 {top("Totals may be in `src/cart.ts`."), "may-be-absent", ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := onlyFinding(t, checkNote(t, c.note))
			if f.Severity != report.Warning || f.Exception != c.doubt || f.Replacement != c.fix {
				t.Errorf("got %+v", f)
			}
		})
	}
}

func TestPlainBreakageIsAnError(t *testing.T) {
	for name, n := range map[string]note{
		"a move into a subfolder":       top("Read `mail/send.ts`."),
		"a folder that moved":           top("Mail is in `mail/`."),
		"a deleted folder":              top("Plans are in `plans/`."),
		"a prohibition on editing":      top("Never edit `src/cart.ts`."),
		"a name in a command":           top(fenced("sh", "cat GUIDE.md")),
		"a link among examples":         top("Use capitals, such as [it](GUIDE.md)."),
		"a leaf":                        top(fenced("", "src/\n└── cart.ts")),
		"a dead link":                   top(deadLink),
		"a rule's path":                 top(readDeleted).at(".claude/rules/a.md"),
		"a skill's command":             skilled(fenced("sh", "node src/user.ts")),
		"a prompt's path":               prompted(readMoved),
		"a route for making things":     top("- Create a page → `PAGES.md`").deleting("PAGES.md", 1),
		"a purpose":                     top("`src/cart.ts` is used to add up prices."),
		"a reader of an ignored file":   top("`src/cart.ts` reads `.env`, which is gitignored."),
		"a link's old text":             top("Read [src/user.ts](lib/user.ts)."),
		"a folder named like a symbol":  top("Tests are in `web/api.Tests`.").deleting("web/api.Tests/a.cs", 1),
		"another repository in passing": top("Totals are in `src/cart.ts`; the app is in a separate repo."),
		"a maker of an ignored file":    top("- `src/cart.ts` fills the cache (gitignored)."),
		"italics over two lines":        top("*src/cart.ts is\nimportant*"),
		"a ban with may":                top("You may not edit `src/cart.ts`."),
		"upkeep beside a task":          top("Update `CHANGES.txt` when you create a page.").deleting("CHANGES.txt", 1),
		"a skill's model to read":       skilled("For an example, see `src/user.ts`."),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if f := onlyFinding(t, checkNote(t, n)); f.Severity != report.Error {
				t.Errorf("got %+v", f)
			}
		})
	}
}

func TestBareNameOfPageWithOneSlip(t *testing.T) {
	s := shop{gittest.New(t), t}
	s.Write("ARCHITECTURE.md", "# Layers\n")
	s.Write("PLANS.md", "# Plans\n")
	s.Write("release-notes/SKILL.md", "# Notes\n")
	s.Write("AGENTS.md", "- Read ARCHITECTUR.md first\n- `release-notes.md`\n- `PLAN.md`\n- `DEVELOPMENT.md`\n")
	s.Commit("Start")
	result, err := Run(s.Open(), Options{Config: config.Default()})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, f := range result.Findings {
		got = append(got, f.Message)
	}
	want := []string{
		"ARCHITECTUR.md does not exist; did you mean ARCHITECTURE.md?",
		"release-notes.md does not exist; did you mean release-notes/SKILL.md?",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

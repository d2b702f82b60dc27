package check

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ctxjournal/internal/config"
	"ctxjournal/internal/gittest"
	"ctxjournal/internal/report"
)

// code is some lines that no other topic shares.
func code(topic string, lines int) string {
	var out strings.Builder
	for i := range lines {
		fmt.Fprintf(&out, "export const %s%d = compute(%q, %d)\n", topic, i, topic, i)
	}
	return out.String()
}

// shop is a repository in the middle of a test.
type shop struct {
	*gittest.Repo
	t *testing.T
}

func newShop(t *testing.T, notes string) shop {
	s := shop{gittest.New(t), t}
	s.Write("AGENTS.md", notes)
	s.Write("pay/stripe_v1.ts", code("stripe", 20))
	s.Write("mail/index.ts", code("mail", 20))
	s.Write("src/cart.ts", code("add", 10)+code("total", 10))
	s.Write("src/user.ts", code("user", 20))
	s.Write("src/__init__.py", "")
	s.Write("bin/Sync-Users.ps1", code("powershell", 20))
	s.Commit("Start")
	return s
}

func (s shop) move(from, to string) {
	s.t.Helper()
	if err := os.MkdirAll(filepath.Dir(filepath.Join(s.Dir, to)), 0o777); err != nil {
		s.t.Fatal(err)
	}
	if err := os.Rename(filepath.Join(s.Dir, from), filepath.Join(s.Dir, to)); err != nil {
		s.t.Fatal(err)
	}
}

func (s shop) replace(gone string, files ...string) {
	s.Git("rm", "-rq", gone)
	for i := 0; i < len(files); i += 2 {
		s.Write(files[i], files[i+1])
	}
}

func (s shop) check() Result {
	s.t.Helper()
	result, err := Run(s.Open(), Options{Config: config.Default()})
	if err != nil {
		s.t.Fatal(err)
	}
	return result
}

// Each change returns the commit that the finding must name.
var fates = []struct {
	name, route, want string
	change            func(s shop) string
}{
	{"chain", "src/user.ts", "moved lib/person.ts", func(s shop) string {
		s.move("src/user.ts", "src/person.ts")
		first := s.Commit("Rename")
		s.move("src", "lib")
		s.Commit("Move")
		return first
	}},
	{"chain that ends in a deletion", "src/user.ts", "deleted", func(s shop) string {
		s.move("src/user.ts", "src/person.ts")
		first := s.Commit("Rename")
		s.replace("src/person.ts")
		s.Commit("Delete")
		return first
	}},
	{"next version", "pay/stripe_v1.ts", "deleted", func(s shop) string {
		s.replace("pay/stripe_v1.ts", "pay/stripe_v2.ts", code("stripe", 12)+code("intent", 8))
		return s.Commit("Upgrade")
	}},
	{"next version, made ahead", "pay/stripe_v1.ts", "deleted", func(s shop) string {
		s.Write("pay/stripe_v2.ts", code("stripe", 18)+code("intent", 2))
		s.Commit("Add")
		s.replace("pay/stripe_v1.ts")
		return s.Commit("Drop")
	}},
	{"next version, begun as a copy", "pay/stripe_v1.ts", "deleted", func(s shop) string {
		s.Write("pay/stripe_v2.ts", code("stripe", 20))
		s.Commit("Copy")
		s.replace("pay/stripe_v1.ts")
		return s.Commit("Drop")
	}},
	{"copy that became something else", "src/user.ts", "deleted", func(s shop) string {
		s.Write("src/admin.ts", code("user", 20))
		s.Commit("Copy")
		s.Write("src/admin.ts", code("admin", 20))
		s.Commit("Adapt")
		s.replace("src/user.ts")
		return s.Commit("Drop")
	}},
	{"another index", "mail/index.ts", "deleted", func(s shop) string {
		s.replace("mail", "sms/index.ts", code("mail", 7)+code("sms", 13))
		return s.Commit("Text instead")
	}},
	{"split", "src/cart.ts", "deleted [src/total.ts src/add.ts]", func(s shop) string {
		s.replace("src/cart.ts", "src/add.ts", code("add", 10), "src/total.ts", code("total", 10))
		return s.Commit("Split")
	}},
	{"two equal copies", "src/user.ts", "deleted [a/user.ts b/user.ts]", func(s shop) string {
		s.replace("src/user.ts", "a/user.ts", code("user", 20), "b/user.ts", code("user", 20))
		return s.Commit("Copy")
	}},
	{"edited, with a backup", "src/user.ts", "moved lib/user.ts", func(s shop) string {
		s.replace("src/user.ts", "backup/user.ts", code("user", 20), "lib/user.ts", code("user", 15))
		return s.Commit("Move")
	}},
	{"copy, then delete", "src/user.ts", "moved lib/person.ts", func(s shop) string {
		s.Write("lib/person.ts", code("user", 20))
		s.Commit("Copy")
		s.replace("src/user.ts")
		return s.Commit("Delete")
	}},
	{"delete, then add", "src/user.ts", "moved lib/user.ts", func(s shop) string {
		s.replace("src/user.ts")
		first := s.Commit("Delete")
		s.Write("lib/user.ts", code("user", 19))
		s.Commit("Add")
		return first
	}},
	{"renamed and rewritten on a branch", "src/user.ts", "moved lib/person.ts", func(s shop) string {
		s.Git("switch", "-qc", "topic")
		s.move("src/user.ts", "lib/person.ts")
		first := s.Commit("Rename")
		s.Write("lib/person.ts", code("person", 20))
		s.Commit("Rewrite")
		s.Git("switch", "-q", "main")
		s.Git("merge", "--no-ff", "-m", "Merge", "topic")
		return first
	}},
	{"ported", "bin/Sync-Users.ps1", "moved bin/sync_users.py", func(s shop) string {
		s.replace("bin/Sync-Users.ps1", "bin/sync_users.py", code("python", 20))
		return s.Commit("Port")
	}},
	{"empty file in a moved folder", "src/__init__.py", "moved lib/__init__.py", func(s shop) string {
		s.move("src", "lib")
		s.Write("other/__init__.py", "")
		return s.Commit("Move")
	}},
	{"empty file and a stranger", "src/__init__.py", "deleted", func(s shop) string {
		s.replace("src/__init__.py", "other/__init__.py", "")
		return s.Commit("Swap")
	}},
	{"folder that became a tail", "src/", "moved apps/web/src/", func(s shop) string {
		s.move("src", "apps/web/src")
		return s.Commit("Nest")
	}},
	{"scattered folder", "src/", "deleted [a b]", func(s shop) string {
		s.move("src/cart.ts", "a/cart.ts")
		s.move("src/user.ts", "b/user.ts")
		s.replace("src/__init__.py")
		return s.Commit("Scatter")
	}},
	{"on disk only", "src/*.ts", "moved lib/*.ts", func(s shop) string {
		s.move("src", "lib")
		return ""
	}},
	{"staged, then moved on disk", "src/user.ts", "moved lib/person.ts", func(s shop) string {
		s.Git("mv", "src/user.ts", "src/person.ts")
		s.move("src/person.ts", "lib/person.ts")
		return ""
	}},
	{"moved before the notes were renamed", "src/user.ts", "moved lib/user.ts", func(s shop) string {
		s.move("src", "lib")
		first := s.Commit("Move")
		s.move("AGENTS.md", "CLAUDE.md")
		s.Commit("Rename the notes")
		return first
	}},
}

func TestFates(t *testing.T) {
	for _, c := range fates {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			s := newShop(t, "Read `"+c.route+"` first.\n")
			commit := c.change(s)
			findings := s.check().Findings
			if len(findings) != 1 {
				t.Fatalf("got %+v, want one finding", findings)
			}
			f := findings[0]
			got := strings.TrimSpace(strings.TrimPrefix(string(f.Rule), "route-") + " " + f.Replacement)
			if f.Candidates != nil {
				got += fmt.Sprint(" ", f.Candidates)
			}
			if got != c.want || f.Commit != commit || f.Severity != report.Error {
				t.Errorf("got %s %q in %q, want error %q in %q", f.Severity, got, f.Commit, c.want, commit)
			}
		})
	}
}

func TestRouteWrittenOnABranchWhileItsFileMoved(t *testing.T) {
	s := newShop(t, "# Notes\n")
	s.Git("switch", "-qc", "topic")
	s.Write("AGENTS.md", "# Notes\nRead `src/user.ts`.\n")
	s.Commit("Add a route")
	s.Git("switch", "-q", "main")
	s.move("src", "lib")
	moved := s.Commit("Move")
	s.Git("merge", "-m", "Merge", "topic")
	if found := s.check().Findings; len(found) != 1 || found[0].Rule != report.RouteMoved || found[0].Commit != moved {
		t.Errorf("got %+v", found)
	}
}

func TestSparseCheckoutHidesNothing(t *testing.T) {
	s := newShop(t, "`src/user.ts` and [mail](mail/index.ts)\n")
	s.Git("sparse-checkout", "set", "pay")
	if found := s.check().Findings; len(found) > 0 {
		t.Errorf("got %+v", found)
	}
}

func TestLargeFileIsRefused(t *testing.T) {
	s := newShop(t, "")
	s.Write("web/AGENTS.md", strings.Repeat("x", 4<<20+1))
	found := s.check().Findings
	if len(found) == 0 || !strings.Contains(fmt.Sprint(found), "over the limit of 4 MiB") {
		t.Errorf("got %+v", found)
	}
}

// Words that excuse a missing path elsewhere must not hide a route that names a task.
func TestTaskWordsHideNothing(t *testing.T) {
	lines := []string{
		"- Create a user → `src/user.ts`", "- Write queries as `src/user.ts` does", "- Remove old accounts: src/user.ts",
		"- The team's `src/user.ts`", "| Legacy users | src/user.ts |", "- For example, see `src/user.ts`", "- If it was renamed in the API, update the mapping in `src/user.ts`",
	}
	s := newShop(t, strings.Join(lines, "\n\n")+"\n")
	s.replace("src/user.ts")
	s.Commit("Delete")
	if found := s.check().Findings; report.Count(found).Errors != len(lines) {
		t.Errorf("got %+v, want an error on each line", found)
	}
}

func TestFixLeavesItsNeighboursErrors(t *testing.T) {
	s := newShop(t, "The old flow is in `src/user.ts` and `mail/index.ts`.\n")
	s.move("src", "lib")
	s.replace("mail")
	s.Commit("Change")
	s.Write("AGENTS.md", s.check().Edits[0].After)
	if found := s.check().Findings; len(found) != 1 || found[0].Target != "mail/index.ts" || found[0].Severity != report.Error {
		t.Errorf("got %+v", found)
	}
}

func TestDamagedHistoryIsNoCleanResult(t *testing.T) {
	s := newShop(t, "Read `src/user.ts`.\n")
	s.move("src", "lib")
	moved := s.Commit("Move")
	s.Write("a", "")
	s.Commit("More")
	s.Write("b", "")
	s.Commit("Yet more")
	if err := os.Remove(filepath.Join(s.Dir, ".git", "objects", moved[:2], moved[2:])); err != nil {
		t.Fatal(err)
	}
	if result, err := Run(s.Open(), Options{Config: config.Default()}); err == nil || !strings.Contains(err.Error(), moved) {
		t.Errorf("got %+v and %v, want an error that names the lost commit", result, err)
	}
}

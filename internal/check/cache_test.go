package check

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"sync"
	"testing"

	"ctxjournal/internal/config"
)

// story is a repository that changes at random.
type story struct {
	shop
	random *rand.Rand
	count  int // of the names made so far
}

func (s *story) newName() string {
	s.count++
	return fmt.Sprintf("part%c%c", 'A'+s.count/26, 'a'+s.count%26)
}

func (s *story) anyOf(lines string) string {
	all := strings.Fields(lines)
	if len(all) == 0 {
		return ""
	}
	return all[s.random.IntN(len(all))]
}

func (s *story) anyCommit() string { return s.anyOf(s.Git("rev-list", "--max-count=6", "HEAD")) }

func (s *story) writeCode(file, function string) {
	s.Write(file, "export function "+function+"() {}\n"+code(path.Base(path.Dir(file)), 12))
}

// edit changes the work tree in one of the ways that make or break a route, a command or a name.
func (s *story) edit() {
	file, name := s.anyOf(s.Git("ls-files", "app")), s.newName()
	_, absent := os.Stat(filepath.Join(s.Dir, file))
	switch kind := s.random.IntN(7); {
	case kind == 0 || file == "" || absent != nil:
		file = "app/" + name + "/" + name + ".ts"
		s.writeCode(file, name+"Loader")
		s.Write("package.json", `{"scripts": {"`+name+`": "true"}}`)
		s.Write("AGENTS.md", s.Read("AGENTS.md")+fmt.Sprintf("\nSee `%sLoader()` in `%s`, and `%s/`. Run `npm run %s`.\n", name, file, path.Dir(file), name))
	case kind == 1:
		s.Git("rm", "-qf", file)
	case kind == 2:
		s.writeCode(file, name+"Reader")
	case kind == 3:
		s.move(path.Dir(file), "app/"+name)
	case kind == 4:
		s.Write(".claude/rules/"+name+".md", s.Read("AGENTS.md"))
	default:
		s.Write(file, s.Read(file)+"// Edited\n")
		s.move(file, path.Dir(file)+"/"+name+".ts")
	}
}

func (s *story) commitEdit(options ...string) {
	s.edit()
	s.Git("add", "-A")
	s.Git(append([]string{"commit", "-q", "--allow-empty", "-m", s.newName()}, options...)...)
}

// tryOrAbort runs a merge or a rebase, and gives it up at a conflict.
func (s *story) tryOrAbort(command string, args ...string) {
	if _, err := s.Try("git", append([]string{command, "-q", "-Xtheirs"}, args...)...); err != nil {
		_, _ = s.Try("git", command, "--abort")
	}
}

func (s *story) setGitFile(name, content string) {
	if s.random.IntN(3) == 0 {
		_ = os.Remove(filepath.Join(s.Dir, ".git", name))
	} else {
		s.Write(".git/"+name, content+"\n")
	}
}

// turns are the things that may happen between two checks.
var turns = []struct {
	name string
	do   func(s *story)
}{
	{"commit", func(s *story) { s.commitEdit() }},
	{"commits", func(s *story) { s.commitEdit(); s.commitEdit(); s.commitEdit() }},
	{"amend", func(s *story) { s.commitEdit("--amend") }},
	{"unstaged edit", (*story).edit},
	{"staged edit", func(s *story) { s.edit(); s.Git("add", "-A") }},
	{"reset", func(s *story) { s.Git("reset", "-q", "--hard", s.anyCommit()) }},
	{"switch", func(s *story) {
		s.Git("checkout", "-qfB", s.newName(), s.anyOf(s.Git("for-each-ref", "--format=%(refname)", "refs/heads")+" "+s.anyCommit()))
	}},
	{"rebase", func(s *story) { s.tryOrAbort("rebase", "--onto", s.anyCommit(), s.anyCommit()) }},
	{"merge", func(s *story) {
		s.commitEdit()
		fork := s.Git("rev-parse", "HEAD")
		s.commitEdit()
		s.commitEdit()
		side := s.Git("rev-parse", "HEAD")
		s.Git("reset", "-q", "--hard", fork)
		s.tryOrAbort("merge", "--no-ff", "--no-edit", side)
	}},
	{"move the shallow edge", func(s *story) { s.setGitFile("shallow", s.anyCommit()) }},
	{"graft", func(s *story) { s.setGitFile("info/grafts", s.anyCommit()) }},
	{"replace a commit", func(s *story) { _, _ = s.Try("git", "replace", "-f", "--graft", s.anyCommit()) }},
	{"replace a blob", func(s *story) {
		s.Write(".git/stub", s.newName())
		_, _ = s.Try("git", "replace", "-f", s.anyCommit()+":package.json", s.Git("hash-object", "-w", ".git/stub"))
	}},
	{"turn replacing on or off", func(s *story) { s.Git("config", "core.useReplaceRefs", s.anyOf("true false")) }},
	{"tear the cache", func(s *story) {
		content := s.Read(".git/ctxjournal-cache")
		s.Write(".git/ctxjournal-cache", content[:s.random.IntN(len(content)+1)])
	}},
}

// checkAfresh runs a check that knows nothing, and then puts the cache back as it was.
func (s *story) checkAfresh() Result {
	s.move(".git/ctxjournal-cache", ".git/set-aside")
	defer s.move(".git/set-aside", ".git/ctxjournal-cache")
	return s.check()
}

func TestCacheChangesNoResult(t *testing.T) {
	seeds, _ := strconv.Atoi(cmp.Or(os.Getenv("HISTORIES"), "3"))
	for seed := range uint64(seeds) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			s := &story{shop: newShop(t, "# Notes\n"), random: rand.New(rand.NewPCG(seed, 0))}
			s.Git("config", "advice.graftFileDeprecated", "false")
			for range 8 {
				s.commitEdit()
			}
			found, trail := len(s.check().Findings), []string(nil)
			for _, i := range s.random.Perm(2 * len(turns)) {
				turn := turns[i%len(turns)]
				turn.do(s)
				trail = append(trail, turn.name)
				cached, fresh := s.check(), s.checkAfresh()
				if !reflect.DeepEqual(cached, fresh) {
					t.Fatalf("after %s:\nwith the cache: %+v\nwithout: %+v", strings.Join(trail, ", "), cached, fresh)
				}
				found += len(fresh.Findings)
			}
			if found == 0 {
				t.Error("no route ever broke, so nothing was compared")
			}
		})
	}
}

// movedShop has one route to a file that was then edited and moved. It returns the commit that moved it.
func movedShop(t *testing.T) (shop, string) {
	s := newShop(t, "See `src/user.ts`.\n")
	s.replace("src/user.ts", "lib/person.ts", code("user", 19))
	return s, s.Commit("Move")
}

func (s shop) wantReplacement(result Result, want string) {
	s.t.Helper()
	if len(result.Findings) != 1 || result.Findings[0].Replacement != want {
		s.t.Errorf("got %+v; want one finding with the replacement %q", result.Findings, want)
	}
}

// hideObject takes a loose object away, and returns a function that puts it back.
func (s shop) hideObject(name string) (restore func()) {
	id := s.Git("rev-parse", name)
	file := ".git/objects/" + id[:2] + "/" + id[2:]
	s.move(file, ".git/"+id)
	return func() { s.move(".git/"+id, file) }
}

func TestRepeatedCheckReadsNoOldHistory(t *testing.T) {
	s, moved := movedShop(t)
	s.wantReplacement(s.check(), "lib/person.ts")
	s.Write("src/new.ts", code("new", 3))
	s.Commit("One more")
	s.hideObject(moved + "^:src/user.ts")
	s.hideObject(moved + "^:src")
	s.wantReplacement(s.check(), "lib/person.ts")
}

func TestCacheKeepsNoAnswerFromAMissingBlob(t *testing.T) {
	s, moved := movedShop(t)
	restore := s.hideObject(moved + "^:src/user.ts")
	s.wantReplacement(s.check(), "")
	restore()
	s.wantReplacement(s.check(), "lib/person.ts")
}

func TestChecksAtOnceShareTheCache(t *testing.T) {
	s, _ := movedShop(t)
	var checks sync.WaitGroup
	for range 4 {
		repo := s.Open()
		checks.Go(func() {
			result, _ := Run(repo, Options{Config: config.Default()})
			s.wantReplacement(result, "lib/person.ts")
		})
	}
	checks.Wait()
	s.wantReplacement(s.check(), "lib/person.ts")
}

func TestCheckGoesOnWhereTheCacheCannotBeWritten(t *testing.T) {
	s, _ := movedShop(t)
	s.Write(".git/ctxjournal-cache/in-the-way", "") // unlike a mode, that stops root too
	result := s.check()
	s.wantReplacement(result, "lib/person.ts")
	if len(result.Notes) > 0 {
		t.Errorf("notes: %q", result.Notes)
	}
}

func TestCacheFollowsTheCodeThatHasAName(t *testing.T) {
	const declaration = "export function loadUser() {}\n"
	s := newShop(t, "Call `loadUser()`.\n")
	expect := func(when string, findings int) {
		t.Helper()
		if got := s.check().Findings; len(got) != findings {
			t.Errorf("%s: got %+v; want %d findings", when, got, findings)
		}
	}
	s.Write("src/user.ts", declaration)
	s.Commit("Add the function")
	expect("while the code has it", 0)
	s.Write("src/user.ts", "")
	s.Commit("Remove the function")
	expect("once it is removed", 1)
	s.Write("src/cart.ts", declaration)
	expect("while an unstaged edit has it", 0)
	s.Git("checkout", "src/cart.ts")
	expect("once that is undone", 1)
	s.Git("update-index", "--assume-unchanged", "src/cart.ts")
	s.Write("src/cart.ts", declaration)
	expect("while an edit that git overlooks has it", 0)
	s.Git("update-index", "--no-assume-unchanged", "src/cart.ts")
	s.Commit("Bring the function back")
	expect("once it is back", 0)

	s.Git("rm", "-q", "src/cart.ts")
	s.Commit("Remove the function again")
	s.Write("src/draft.ts", declaration)
	s.Git("add", "--intent-to-add", "src/draft.ts") // the index gives it the blob of every empty file
	expect("while a file that is not added yet has it", 0)
	s.Git("rm", "-qf", "src/draft.ts")
	expect("once that file is gone", 1)
	s.Git("sparse-checkout", "set", "pay")
	expect("in a sparse checkout", 1)
}

package git_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"ctxjournal/internal/git"
	"ctxjournal/internal/gittest"
)

// walked prints a walk as `git log --raw` would.
func walked(repo *git.Repo, selection ...string) ([]string, error) {
	return printed(repo.Walk(everyEdit, selection...))
}

func everyEdit(string) bool { return true }

func printed(w git.Steps) (lines []string, err error) {
	defer w.Close()
	for step, more := w.Next(); more; step, more = w.Next() {
		lines = append(lines, step.Commit)
		for _, d := range step.Changes {
			lines = append(lines, fmt.Sprintf(":%s %s %s %s %c\t%s", d.OldMode, d.NewMode, d.Old, d.New, d.Status, d.Path))
		}
	}
	return lines, w.Err()
}

// longHistory makes a branch named long, with empty commits, and files that become folders.
func longHistory(t *testing.T, commits int) *gittest.Repo {
	t.Helper()
	var script strings.Builder
	for i := range commits {
		fmt.Fprintf(&script, "commit refs/heads/long\ncommitter A <a@example.com> %d +0000\ndata 0\n", 1700000000+i)
		if name := []string{"a", "a/b", "c/d", "c/e/f"}[i%4]; i%7 != 1 {
			fmt.Fprintf(&script, "M 100644 inline %s\ndata 4\n%04d\nD c/%c\n", name, i, "deg"[i%3])
		}
	}
	r := gittest.New(t)
	r.Write("script", script.String())
	r.Git("-c", "alias.load=!git fast-import --quiet <script", "load")
	return r
}

func TestWalkAgreesWithLog(t *testing.T) {
	r := longHistory(t, 1100)
	for _, selection := range [][]string{{"long"}, {"long", "--max-count=512"}, {"long", "^long~600"}, {"--no-walk=unsorted", "long~9", "long~2", "long~3"}} {
		logged := r.Git(append([]string{"-c", "log.showRoot=false", "log", "--format=%H", "--raw", "-t", "--no-abbrev", "--no-renames"}, selection...)...)
		want := slices.DeleteFunc(strings.Split(logged, "\n"), func(line string) bool {
			return line == "" || strings.HasPrefix(line, ":040000 040000")
		})
		if got, err := walked(r.Open(), selection...); err != nil || !slices.Equal(got, want) {
			t.Errorf("%v: %d lines and error %v; git log has %d", selection, len(got), err, len(want))
		}
	}
}

func TestWalkInPartsAgreesWithOneWalk(t *testing.T) {
	r := longHistory(t, 3200)
	for _, tip := range []string{"long", "long~1151", "long~1152", "long~2176", "long~3199"} { // on and beside the end of a part
		want, _ := walked(r.Open(), tip)
		got, err := printed(r.Open().CachedWalk(nil, everyEdit, r.Git("rev-parse", tip), -1))
		if err != nil || len(got) == 0 || !slices.Equal(got, want) {
			t.Errorf("from %s: %d lines and error %v; one walk has %d", tip, len(got), err, len(want))
		}
	}
}

func TestWalkIgnoresSettingsForPeople(t *testing.T) {
	r := longHistory(t, 20)
	r.Write("first", "text")
	r.Commit("Start")
	r.Git("merge", "-q", "--no-ff", "--allow-unrelated-histories", "long")
	r.Git("notes", "add", "-m", "A note", "long")
	want, _ := walked(r.Open(), "HEAD")
	for key, value := range map[string]string{
		"log.diffMerges": "off", "log.decorate": "full", "log.abbrevCommit": "true", "log.showRoot": "true", "core.abbrev": "8", "color.diff": "always",
		"diff.renames": "copies", "diff.relative": "true", "diff.noprefix": "true", "format.pretty": "fuller", "notes.displayRef": "refs/notes/*",
	} {
		r.Git("config", key, value)
	}
	if got, err := walked(r.Open(), "HEAD"); err != nil || len(got) < 2 || !slices.Equal(got, want) {
		t.Errorf("got %q and error %v; want %q", got, err, want)
	}
}

func TestWalkEndsAtAMissingTree(t *testing.T) {
	for _, tree := range []string{"HEAD~2^{tree}", "HEAD~2:docs"} {
		r := gittest.New(t)
		for i := range 5 {
			r.Write("docs/a.md", fmt.Sprint(i))
			r.Commit("Edit")
		}
		whole, _ := walked(r.Open(), "HEAD")
		id := r.Git("rev-parse", tree)
		if err := os.Remove(filepath.Join(r.Open().GitDir, "objects", id[:2], id[2:])); err != nil {
			t.Fatal(err)
		}
		if got, err := walked(r.Open(), "HEAD"); err == nil || !slices.Equal(got, whole[:2]) {
			t.Errorf("without %s: got %q and error %v; want the newest step and an error", tree, got, err)
		}
	}
}

func TestWhenAdded(t *testing.T) {
	r := gittest.New(t)
	days := map[string]string{}
	for _, name := range []string{"first.md", "docs/a [b].md", "again.md", "again.md"} {
		if days[name] != "" {
			r.Git("rm", "-q", name)
			r.Commit("Delete it")
		}
		r.Now = r.Now.AddDate(0, 0, 1)
		r.Write(name, name)
		r.Write("first.md", "edited with "+name)
		r.Commit("Add " + name)
		days[name] = r.Now.Format(time.DateOnly)
	}
	added, err := r.Open().WhenAdded("HEAD", []string{"first.md", "docs/a [b].md", "again.md", "never.md"})
	if err != nil || len(added) != len(days) {
		t.Fatalf("got %v, %v; want %v", added, err, days)
	}
	for name, want := range days {
		if got := added[name].Format(time.DateOnly); got != want {
			t.Errorf("%s was added on %s, want %s", name, got, want)
		}
	}
}

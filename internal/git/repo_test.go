package git_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"ctxjournal/internal/git"
	"ctxjournal/internal/gittest"
)

func TestObjectsFollowTheIndexAndHead(t *testing.T) {
	for name, env := range map[string][]string{"the usual index": nil, "another index": {"GIT_INDEX_FILE=.git/other-index"}} {
		t.Run(name, func(t *testing.T) {
			r := gittest.New(t)
			r.Env = append(r.Env, env...)
			repo := r.Open()
			expectAbsent := func() {
				t.Helper()
				if _, err := repo.Object(":notes.md"); !errors.Is(err, fs.ErrNotExist) {
					t.Errorf("got %v, want absence", err)
				}
			}
			expectAbsent()
			for _, content := range []string{"one\n", "two\n", "six\n"} { // the index keeps its size
				r.Write("notes.md", content)
				r.Commit("Edit")
				for _, name := range []string{":notes.md", ":0:notes.md", "HEAD:notes.md"} {
					if got, err := repo.Object(name); got.Data != content {
						t.Errorf("%s is %q (%v), want %q", name, got.Data, err, content)
					}
				}
			}
			r.Git("rm", "-q", "notes.md")
			expectAbsent()
		})
	}
}

func TestEachRepoLooksForGitAnew(t *testing.T) {
	r, path := gittest.New(t), os.Getenv("PATH")
	r.Open()
	t.Setenv("PATH", t.TempDir())
	if _, err := git.Open(t.Context(), r.Dir, r.Env); !errors.Is(err, exec.ErrNotFound) {
		t.Errorf("with no git on the PATH, got %v", err)
	}
	t.Setenv("PATH", path)
	r.Open()
}

func TestChangesAreRememberedUpToALimit(t *testing.T) {
	const files = git.MaxCachedChanges/3 + 1
	r := gittest.New(t)
	r.Write("empty", "")
	blob := r.Git("hash-object", "-w", "empty")
	var script strings.Builder
	for commit := range 3 {
		fmt.Fprintf(&script, "commit refs/heads/wide\ncommitter A <a@example.com> %d +0000\ndata 0\n", 1700000000+commit)
		for i := range files {
			fmt.Fprintf(&script, "M 100644 %s %d/%d/%d\n", blob, commit, i/100, i)
		}
	}
	r.Write("script", script.String())
	r.Git("-c", "alias.load=!git fast-import --quiet <script", "load")
	repo := r.Open()
	commits, err := repo.Log("wide")
	if err != nil {
		t.Fatal(err)
	}
	for range 2 {
		changes, err := repo.Changes(commits)
		remembered := 0
		for _, c := range commits {
			if len(changes[c.ID]) != files {
				t.Fatalf("got %d changes and error %v, want %d", len(changes[c.ID]), err, files)
			}
			if repo.RemembersChangesOf(c.ID) {
				remembered++
			}
		}
		if remembered != 2 {
			t.Errorf("the changes of %d commits are remembered, want the 2 that fit", remembered)
		}
	}
}

func TestARepoCanBeReadConcurrently(t *testing.T) {
	r := gittest.New(t)
	for i := range 4 {
		r.Write(filepath.Join("docs", fmt.Sprint(i)), fmt.Sprint(i))
		r.Commit("Add a file")
	}
	repo := r.Open()
	commits, err := repo.Log("--reverse", "HEAD")
	if err != nil {
		t.Fatal(err)
	}
	var readers sync.WaitGroup
	for i, c := range commits {
		readers.Go(func() {
			name, want := fmt.Sprint("docs/", i), fmt.Sprint(i)
			repo.ReadAhead(commits)
			if changes, err := repo.Changes(commits); len(changes[c.ID]) != 1 || changes[c.ID][0].Path != name {
				t.Errorf("commit %d changed %v (%v), want %s", i, changes[c.ID], err, name)
			}
			if got, err := repo.At(c.ID).Read(name); got != want {
				t.Errorf("%s is %q (%v) in its commit", name, got, err)
			}
			if got, err := repo.Object(":" + name); got.Data != want {
				t.Errorf("%s is %q (%v) in the index", name, got.Data, err)
			}
		})
	}
	readers.Wait()
}

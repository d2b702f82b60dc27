package git_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ctxjournal/internal/files"
	"ctxjournal/internal/gittest"
)

// A folder that passed for absent would be rewritten with only the edited file in it.
func TestAMissingTreeIsNotAnAbsentFolder(t *testing.T) {
	r := gittest.New(t)
	r.Write("docs/guide.md", "Guide\n")
	commit, tree := r.Commit("Start"), r.Git("rev-parse", "HEAD:docs")
	if err := os.Remove(filepath.Join(r.Dir, ".git", "objects", tree[:2], tree[2:])); err != nil {
		t.Fatal(err)
	}
	repo := r.Open()
	if _, err := repo.At(commit).Read("docs/guide.md"); err == nil || errors.Is(err, fs.ErrNotExist) {
		t.Errorf("reading gave %v, want an error other than absence", err)
	}
	if _, err := repo.WriteTree(commit, []files.Edit{{Path: "docs/new.md", After: "New\n", Create: true}}); err == nil {
		t.Error("the folder was written without its files")
	}
}

func TestAScratchRepositoryLeavesLFSFilesAlone(t *testing.T) {
	r := gittest.New(t)
	r.Write(".gitattributes", "*.md filter=lfs\n")
	r.Write("log.md", "version https://git-lfs.github.com/spec/v1\n")
	commit := r.Commit("Start")
	scratch, err := r.Open().Scratch(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer scratch.Close()
	_, unread := scratch.At(commit).Read("log.md")
	_, unwritten := scratch.WriteTree(commit, []files.Edit{{Path: "new.md", After: "New\n", Create: true}})
	for _, err := range []error{unread, unwritten} {
		if err == nil || !strings.Contains(err.Error(), "stored through the lfs filter") {
			t.Errorf("got %v, want a refusal that names the filter", err)
		}
	}
}

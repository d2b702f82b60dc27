package git_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ctxjournal/internal/git"
	"ctxjournal/internal/gittest"
)

func TestFailedDownloadGivesGitsReason(t *testing.T) {
	remote := gittest.New(t)
	remote.Git("config", "uploadpack.allowFilter", "true")
	remote.Write("old.txt", strings.Repeat("A line that stays.\n", 20))
	first := remote.Commit("Add")
	remote.Git("mv", "old.txt", "new.txt")
	remote.Write("new.txt", remote.Read("new.txt")+"One more.\n")
	second := remote.Commit("Rename and edit")
	dir := filepath.Join(t.TempDir(), "clone")
	remote.Git("clone", "-q", "--filter=blob:none", "--no-checkout", "file://"+filepath.ToSlash(remote.Dir), dir)
	clone := *remote
	clone.Dir = dir
	scratch, err := clone.Open().Scratch(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer scratch.Close()
	if err := os.RemoveAll(filepath.Join(remote.Dir, ".git")); err != nil {
		t.Fatal(err)
	}

	_, readErr := scratch.At(second).Read("new.txt")
	for _, err := range []error{readErr, scratch.FetchRenamed(first, second)} {
		if err == nil || errors.Is(err, git.ErrMissingContent) || !strings.Contains(err.Error(), "does not appear to be a git repository") {
			t.Errorf("got %v, want git's reason", err)
		}
	}
	if _, err := scratch.Object(second + ":absent.txt"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v for a file that the commit does not have", err)
	}
}

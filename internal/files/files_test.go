package files

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// contents is the text of some files, by path.
type contents = map[string]string

func treeWith(t *testing.T, all contents) Tree {
	t.Helper()
	dir := t.TempDir()
	for name, content := range all {
		must(t, WriteFile(filepath.Join(dir, name), content, 0o666))
	}
	return Tree(dir)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expectFiles(t *testing.T, tree Tree, want contents) {
	t.Helper()
	got, disk := contents{}, os.DirFS(string(tree))
	must(t, fs.WalkDir(disk, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(disk, name)
		got[name] = string(content)
		return err
	}))
	if !maps.Equal(got, want) {
		t.Errorf("the files are %q, want %q", got, want)
	}
}

func TestInside(t *testing.T) {
	for name, want := range map[string]bool{
		"docs/a.md": true, ".github/x": true, "a/../b": true,
		"../a": false, "/a": false, "": false, ".git/config": false, "a/.GIT/hooks": false, `a\.git. \b`: false, "GIT~1/config": false,
	} {
		if Inside(name) != want {
			t.Errorf("Inside(%q) = %v", name, !want)
		}
	}
}

func TestResolve(t *testing.T) {
	tree := treeWith(t, contents{"docs/a.md": "", ".git/config": ""})
	for link, target := range map[string]string{"alias": "docs", "out": t.TempDir(), "settings": ".git/config", "broken": "absent"} {
		if err := os.Symlink(target, filepath.Join(string(tree), link)); err != nil {
			t.Skip(err)
		}
	}
	for _, c := range []struct {
		name, want string
		err        error
	}{
		{"alias/a.md", "docs/a.md", nil},
		{"alias/new/b.md", "docs/new/b.md", nil},
		{"out/a.md", "", ErrOutside},
		{"settings", "", ErrOutside},
		{"broken/a.md", "", ErrDangling},
	} {
		if got, err := tree.Resolve(c.name); got != c.want || !errors.Is(err, c.err) {
			t.Errorf("Resolve(%q) = %q, %v; want %q, %v", c.name, got, err, c.want, c.err)
		}
	}
}

func TestADraftListsOnlyItsRealChanges(t *testing.T) {
	draft := NewDraft(treeWith(t, contents{"same": "1", "edited": "1", "removed": "1"}))
	must(t, errors.Join(draft.Write("new/file", ""), draft.Write("edited", "2"), draft.Write("same", "1"),
		draft.Remove("removed"), draft.Write("brief", "1"), draft.Remove("brief"), draft.Write("edited", "3")))
	want := []Edit{{Path: "new/file", Create: true}, {Path: "edited", Before: "1", After: "3"}, {Path: "removed", Before: "1", Delete: true}}
	if got := draft.Edits(); !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if names, err := draft.List("."); !slices.Equal(names, []string{"edited", "new", "same"}) {
		t.Errorf("it lists %q, with error %v", names, err)
	}
	if _, err := draft.Read("removed"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("reading a removed file gave %v", err)
	}
}

var (
	beforeBatch = contents{"page": "old", "gone": "text"}
	batch       = []Edit{
		{Path: "docs/log", After: "new", Create: true},
		{Path: "gone", Before: "text", Delete: true},
		{Path: "page", Before: "old", Interim: "old new", After: "new"},
	}
)

func TestUndoTakesBackAsMuchAsWasWritten(t *testing.T) {
	tree := treeWith(t, beforeBatch)
	must(t, tree.Apply(batch))
	expectFiles(t, tree, contents{"page": "new", "docs/log": "new"})
	must(t, tree.Undo(batch))
	expectFiles(t, tree, beforeBatch)

	interrupted := treeWith(t, contents{"page": "old new", "gone": "text", "docs/log": "new"})
	must(t, interrupted.Undo(batch))
	expectFiles(t, interrupted, beforeBatch)
}

func TestApplyWritesNothingOnceAFileHasChanged(t *testing.T) {
	for _, now := range []contents{
		{"page": "edited", "gone": "text"},
		{"page": "old"},
		{"page": "old", "gone": "text", "docs/log": ""},
	} {
		tree := treeWith(t, now)
		if err := tree.Apply(batch); !errors.Is(err, ErrChanged) {
			t.Errorf("with %q: got %v, want ErrChanged", now, err)
		}
		expectFiles(t, tree, now)
	}
}

func TestBackupRestoresFilesAndTheirAbsence(t *testing.T) {
	tree := treeWith(t, beforeBatch)
	var backup Backup
	for _, edit := range batch {
		must(t, backup.Add(filepath.Join(string(tree), edit.Path)))
	}
	must(t, tree.Apply(batch))
	must(t, backup.Restore())
	expectFiles(t, tree, beforeBatch)
	if _, err := tree.List("docs"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the new folder is still there: %v", err)
	}
}

func TestLimited(t *testing.T) {
	draft := NewDraft(treeWith(t, contents{"fits": "123", "large": "1234"}))
	must(t, draft.Write("drafted", "1234"))
	for name, want := range map[string]error{"fits": nil, "large": ErrTooLarge, "drafted": ErrTooLarge, "absent": fs.ErrNotExist} {
		if _, err := Limited(draft, 3).Read(name); !errors.Is(err, want) {
			t.Errorf("reading %s gave %v, want %v", name, err, want)
		}
	}
}

func TestOtherCaseAmong(t *testing.T) {
	for name, want := range map[string]string{"MEMORY.md": "Memory.md", "Memory.md": "", "a": "", "other": ""} {
		if got := OtherCaseAmong([]string{"A", "Memory.md", "a"}, name); got != want {
			t.Errorf("for %s: got %q, want %q", name, got, want)
		}
	}
}

func TestLockHasOneHolder(t *testing.T) {
	dir := t.TempDir()
	unlock, err := Lock(t.Context(), dir)
	must(t, err)
	impatient, cancel := context.WithTimeout(t.Context(), lockWait/200)
	defer cancel()
	if _, err := Lock(impatient, dir); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("while it was held, got %v", err)
	}
	unlock()
	unlock, err = Lock(t.Context(), dir)
	must(t, err)
	unlock()
}

func TestWriteDiff(t *testing.T) {
	var out strings.Builder
	must(t, WriteDiff(&out, []Edit{{Path: "a.md", Before: "one\ntwo\n", After: "one\nsix\n"}}))
	if want := "--- a/a.md\n+++ b/a.md\n@@ -1,2 +1,2 @@\n one\n-two\n+six\n"; !strings.HasSuffix(out.String(), want) {
		t.Errorf("got\n%s\nwant it to end with\n%s", out.String(), want)
	}
}

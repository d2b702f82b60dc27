package agents

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ctxjournal/internal/files"
)

// layout gives files by their paths from the work tree, which is ../../work/repo of a made-up machine.
// "~/" is the user's home there, and content that starts with "-> " makes a symlink.
type layout map[string]string

// world is a layout on disk.
type world struct {
	Machine
	tree files.Tree
}

func newWorld(t testing.TB, contents layout) world {
	t.Helper()
	base, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	root, home := filepath.Join(base, "work", "repo"), filepath.Join(base, "home")
	must(t, os.MkdirAll(root, 0o777))
	for name, content := range contents {
		location := filepath.Join(root, name)
		if rest, inHome := strings.CutPrefix(name, "~/"); inHome {
			location = filepath.Join(home, rest)
		}
		must(t, os.MkdirAll(filepath.Dir(location), 0o777))
		if target, isLink := strings.CutPrefix(content, "-> "); isLink {
			must(t, os.Symlink(target, location))
		} else {
			must(t, os.WriteFile(location, []byte(strings.ReplaceAll(content, "$ROOT", filepath.ToSlash(root))), 0o666))
		}
	}
	return world{tree: files.Tree(root), Machine: Machine{
		Root: root, Project: "/src/my.app", Home: home, Managed: filepath.Join(base, "etc"),
		ClaudeHome: filepath.Join(home, ".claude"), CodexHome: filepath.Join(home, ".codex"),
	}}
}

func (w world) paths(t testing.TB) (paths []string) {
	t.Helper()
	must(t, fs.WalkDir(os.DirFS(w.Root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			paths = append(paths, name)
		}
		return err
	}))
	return paths
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

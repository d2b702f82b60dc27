package files

import (
	"os"
	"path/filepath"
	"testing"
)

func TestPathOf(t *testing.T) {
	dir := t.TempDir()
	top := filepath.Join(dir, "Café")
	if err := os.MkdirAll(filepath.Join(top, "Docs"), 0o777); err != nil {
		t.Fatal(err)
	}
	cases := map[string]string{top: ".", top + "/Docs/new.md": "Docs/new.md", dir: "", top + "-other/Docs": ""}
	// Where the file system tells spellings apart, a symlink gives the folder a second one.
	for _, spelling := range []string{"café", "Cafe\u0301"} {
		other := filepath.Join(dir, spelling)
		if _, err := os.Stat(other); err == nil || os.Symlink(top, other) == nil {
			cases[other+"/Docs"] = "Docs"
		}
	}
	if _, err := os.Stat(top + "/docs"); err == nil {
		cases[top+"/docs/new.md"] = "Docs/new.md"
	}
	for location, want := range cases {
		if got, inside := Tree(top).PathOf(location); got != want || inside != (want != "") {
			t.Errorf("PathOf(%q) = %q, %v; want %q", location, got, inside, want)
		}
	}
}

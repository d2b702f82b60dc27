package agenthook

import (
	"path/filepath"
	"strings"
	"testing"
)

func isFile(name string) bool {
	return filepath.Ext(name) != "" && filepath.ToSlash(name) != "src/lib/c.go"
}

func TestShellFiles(t *testing.T) {
	for script, want := range map[string]string{
		`cat a.go|head -n 5`:                            "a.go",
		`cat "my file.go" it\ is.go 'app/(x)/[id].ts'`:  "my file.go,it is.go,app/(x)/[id].ts",
		`cd src; cat ../a.go >b.go # not c.go`:          "a.go,src/b.go",
		"cat <<'END' >a.go\ncat b.go\nEND\ncat c.go":    "a.go,c.go",
		`bash -lc 'nl a.go'`:                            "a.go",
		`git add a.go && git commit -m show a.go`:       "",
		`git show HEAD:a.go; pytest t.py::test_a`:       "a.go,t.py",
		`(cd src && cat b.go); cat lib/c.go`:            "src/b.go,lib/c.go",
		`git -C src diff b.go; cat b.go`:                "src/b.go,b.go",
		"apply_patch <<E\n*** Update File: a.go\n+x\nE": "a.go",
	} {
		if got := filepath.ToSlash(strings.Join(Event{Commands: []string{script}}.ShellFiles(isFile), ",")); got != want {
			t.Errorf("%s: got %q, want %q", script, got, want)
		}
	}
}

func TestMayHaveCommitted(t *testing.T) {
	for script, want := range map[string]bool{
		"make && git -C . commit -m 'a; b'": true, "/usr/bin/git revert HEAD": true,
		"git status; echo commit": false, "echo 'git commit'": false, "CTXJOURNAL=0 git commit": false,
	} {
		if got := (Event{Commands: []string{script}}).MayHaveCommitted(); got != want {
			t.Errorf("%s: got %t", script, got)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(`{"tool_input":{"command":"cd a && cat 'b' <<E\nx\nE"}}`)
	f.Add(`{"toolArgs":"*** Begin Patch\n*** Add File: a","tool_result":{"input":{"commands":["sh -c \"a\\"]}}}`)
	f.Fuzz(func(t *testing.T, input string) {
		for _, c := range All() {
			e, err := c.Read(strings.NewReader(input), func(string) string { return "" })
			if err == nil && e.Moment != Tool && len(e.Files)+len(e.ShellFiles(isFile)) > 0 {
				t.Errorf("%s: %q names files, but uses no tool", c.Name, input)
			}
		}
	})
}

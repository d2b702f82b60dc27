package clienttest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// tree gives files by their paths from the top of the repository.
// "~/" is the user's home, and content that starts with "-> " makes a symlink.
type tree map[string]string

// project is a new git repository, and a new home for the user who works in it.
type project struct {
	t         *testing.T
	top, home string
	searched  string // the value of PATH

	conversations int
}

func newProject(t *testing.T, contents tree) *project {
	t.Helper()
	base, err := os.MkdirTemp("", "") // t.TempDir would put the test's name in each request
	must(t, err)
	t.Cleanup(func() { must(t, os.RemoveAll(base)) })
	p := &project{t: t, top: filepath.Join(base, "work", "repo"), home: filepath.Join(base, "home"), searched: pathWithProgram}
	p.write(tree{"~/.gitconfig": "[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n", "web/app.ts": "export {}\n"})
	p.write(contents)
	p.run("git", "init", "--quiet")
	p.commit("Start")
	return p
}

// path returns the full path of a file of a tree.
func (p *project) path(name string) string {
	if rest, inHome := strings.CutPrefix(name, "~/"); inHome {
		return filepath.Join(p.home, rest)
	}
	return filepath.Join(p.top, name)
}

func (p *project) write(contents tree) {
	p.t.Helper()
	for name, content := range contents {
		must(p.t, os.MkdirAll(filepath.Dir(p.path(name)), 0o777))
		if target, isLink := strings.CutPrefix(content, "-> "); isLink {
			must(p.t, os.Symlink(target, p.path(name)))
		} else {
			must(p.t, os.WriteFile(p.path(name), []byte(strings.ReplaceAll(content, "$TOP", p.top)), 0o666))
		}
	}
}

func (p *project) read(name string) string {
	p.t.Helper()
	content, err := os.ReadFile(p.path(name))
	must(p.t, err)
	return string(content)
}

func (p *project) env() []string {
	return []string{"HOME=" + p.home, "PATH=" + p.searched, "SHELL=/bin/bash", "LANG=C.UTF-8"}
}

// run runs git or ctxjournal at the top of the repository, and returns its standard output.
func (p *project) run(program string, args ...string) string {
	p.t.Helper()
	var stderr strings.Builder
	process := exec.Command(program, args...)
	process.Dir, process.Env, process.Stderr = p.top, p.env(), &stderr
	out, err := process.Output()
	if err != nil {
		p.t.Fatalf("%s %q: %v\n%s%s", program, args, err, out, &stderr)
	}
	return string(out)
}

func (p *project) commit(message string, flags ...string) {
	p.t.Helper()
	p.run("git", "add", "--all")
	p.run("git", append([]string{"commit", "--quiet", "--allow-empty", "--message", message}, flags...)...)
}

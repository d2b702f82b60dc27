package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"ctxjournal/internal/gittest"
)

// lab is a temporary folder with a fresh build of the program, an empty home and the generated repositories.
type lab struct {
	dir       string
	env       []string
	generated map[string]repo // by size
}

func newLab() *lab {
	dir, err := os.MkdirTemp("", "ctxjournal-bench-")
	must(err)
	l := &lab{dir: dir, generated: map[string]repo{}}
	bin, home := filepath.Join(dir, "bin"), filepath.Join(dir, "home")
	must(gittest.WriteHome(home))
	repo{".", append(os.Environ(), "CGO_ENABLED=0")}.run("go", "build", "-trimpath", "-o", bin+string(filepath.Separator), "ctxjournal/cmd/ctxjournal")
	must(os.Setenv("PATH", bin+string(filepath.ListSeparator)+os.Getenv("PATH")))
	// Commits are made at the real time, after all of the generated history.
	l.env = append(append(os.Environ(), gittest.Env(home)...), "GIT_AUTHOR_DATE=", "GIT_COMMITTER_DATE=")
	return l
}

func (l *lab) close(keep bool) {
	if keep {
		fmt.Fprintln(os.Stderr, "bench: the repositories are in", l.dir)
	} else if err := os.RemoveAll(l.dir); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
	}
}

// unadopted is the generated repository of a size, which has never seen init. Cases must not change it.
func (l *lab) unadopted(s size) repo {
	return l.once(s.name, func(r repo) {
		fmt.Fprintf(os.Stderr, "bench: generating %s\n", s)
		generate(r, s)
	})
}

// adopted has run init and captured its whole history. Cases must not change it.
func (l *lab) adopted(s size) repo {
	return l.once(s.name+"-adopted", func(r repo) {
		r.git("clone", "-q", l.unadopted(s).dir, ".")
		r.run("ctxjournal", "init")
		r.run("ctxjournal", "sync", "--all")
		r.git("add", "-A")
		r.git("commit", "-q", "-m", "Adopt ctxjournal")
	})
}

func (l *lab) once(name string, build func(repo)) repo {
	r, done := l.generated[name]
	if !done {
		r = l.emptyDir("generated")
		build(r)
		l.generated[name] = r
	}
	return r
}

// clone is a copy, without hooks, that a case may change. It lasts until the case ends.
func (l *lab) clone(from repo) repo {
	r := l.emptyDir("clones")
	r.git("clone", "-q", from.dir, ".")
	return r
}

// hooked is a clone of the adopted repository in which init has run.
func (l *lab) hooked(s size) repo {
	r := l.clone(l.adopted(s))
	r.run("ctxjournal", "init")
	return r
}

func (l *lab) emptyDir(group string) repo {
	must(os.MkdirAll(filepath.Join(l.dir, group), 0o777))
	dir, err := os.MkdirTemp(filepath.Join(l.dir, group), "")
	must(err)
	return repo{dir, l.env}
}

func (l *lab) dropClones() { _ = os.RemoveAll(filepath.Join(l.dir, "clones")) } // close reports what is left

func onPath(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

// repo is a folder to run programs in.
type repo struct {
	dir string
	env []string
}

func (r repo) command(args ...string) *exec.Cmd {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir, cmd.Env = r.dir, r.env
	return cmd
}

// run returns all that a program printed. It must succeed.
func (r repo) run(args ...string) string {
	out, err := r.command(args...).CombinedOutput()
	if err != nil {
		must(fmt.Errorf("%s: %w\n%s", strings.Join(args, " "), err, out))
	}
	return strings.TrimSpace(string(out))
}

func (r repo) git(args ...string) string { return r.run(append([]string{"git"}, args...)...) }

func (r repo) write(path, content string) {
	location := filepath.Join(r.dir, path)
	must(os.MkdirAll(filepath.Dir(location), 0o777))
	must(os.WriteFile(location, []byte(content), 0o666))
}

// expect fails the case unless text holds want exactly n times.
func expect(text, want string, n int) {
	if got := strings.Count(text, want); got != n {
		must(fmt.Errorf("found %q %d times, want %d, in:\n%.600s", want, got, n, text))
	}
}

// expectSome fails the case unless text holds want.
func expectSome(text, want string) { expect(text, want, max(1, strings.Count(text, want))) }

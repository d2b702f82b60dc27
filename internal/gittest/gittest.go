// Package gittest makes real, isolated repositories for tests.
package gittest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"ctxjournal/internal/git"
)

// Start is the date of a test's first commit.
const Start = "2026-04-22T12:00:00Z"

// Env hides the machine's git settings behind those in home, and fixes the author and the date.
func Env(home string) []string {
	return []string{
		"HOME=" + home, "USERPROFILE=" + home, "XDG_CONFIG_HOME=" + filepath.Join(home, ".config"),
		"GIT_CONFIG_NOSYSTEM=1", "GIT_EDITOR=true", "GIT_PAGER=cat",
		"GIT_AUTHOR_DATE=" + Start, "GIT_COMMITTER_DATE=" + Start,
	}
}

// WriteHome makes the home folder that Env points to.
func WriteHome(home string) error {
	if err := os.MkdirAll(home, 0o777); err != nil {
		return err
	}
	const settings = "[user]\nname = Test\nemail = test@example.invalid\n[init]\ndefaultBranch = main\n" +
		"[gc]\nauto = 0\n[maintenance]\nauto = false\n"
	return os.WriteFile(filepath.Join(home, ".gitconfig"), []byte(settings), 0o666)
}

// Repo is a repository in a temporary folder.
type Repo struct {
	Dir string
	Env []string
	Now time.Time // the date of the next git command; each one adds a second

	t testing.TB
}

// New runs `git init` with the given options.
func New(t testing.TB, options ...string) *Repo {
	t.Helper()
	home := t.TempDir()
	r := &Repo{Dir: t.TempDir(), Env: Env(home), t: t}
	for _, name := range []string{"PATH", "SYSTEMROOT", "GOCOVERDIR"} { // without the last, a program built with -cover prints a warning
		r.Env = append(r.Env, name+"="+os.Getenv(name))
	}
	r.Now, _ = time.Parse(time.RFC3339, Start)
	r.check(WriteHome(home))
	r.Git(append([]string{"init", "-q"}, options...)...)
	return r
}

// Try runs a program in the repository, and returns its trimmed stdout and stderr together.
func (r *Repo) Try(program string, args ...string) (string, error) {
	date := r.Now.Format(time.RFC3339)
	r.Now = r.Now.Add(time.Second)
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = r.Dir, append([]string{}, r.Env...)
	cmd.Env = append(cmd.Env, "GIT_AUTHOR_DATE="+date, "GIT_COMMITTER_DATE="+date)
	out, err := cmd.CombinedOutput()
	return strings.TrimSpace(string(out)), err
}

// Run is Try for a program that must succeed.
func (r *Repo) Run(program string, args ...string) string {
	r.t.Helper()
	out, err := r.Try(program, args...)
	if err != nil {
		r.t.Fatalf("%s %s: %v\n%s", program, strings.Join(args, " "), err, out)
	}
	return out
}

// Git runs git, which must succeed.
func (r *Repo) Git(args ...string) string {
	r.t.Helper()
	return r.Run("git", args...)
}

// Write sets a file's content.
func (r *Repo) Write(path, content string) {
	r.t.Helper()
	location := filepath.Join(r.Dir, path)
	r.check(os.MkdirAll(filepath.Dir(location), 0o777))
	r.check(os.WriteFile(location, []byte(content), 0o666))
}

// Read returns a file's content.
func (r *Repo) Read(path string) string {
	r.t.Helper()
	content, err := os.ReadFile(filepath.Join(r.Dir, path))
	r.check(err)
	return string(content)
}

// Commit commits everything in the work tree, and returns the id of HEAD.
func (r *Repo) Commit(message string) string {
	r.t.Helper()
	r.Git("add", "-A")
	r.Git("commit", "-q", "--allow-empty", "-m", message)
	return r.Git("rev-parse", "HEAD")
}

// Open returns the repository as the product sees it.
func (r *Repo) Open() *git.Repo {
	r.t.Helper()
	repo, err := git.Open(r.t.Context(), r.Dir, r.Env)
	r.check(err)
	r.t.Cleanup(repo.Close)
	return repo
}

func (r *Repo) check(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

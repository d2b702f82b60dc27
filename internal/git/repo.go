// Package git is the only package that runs the git program.
package git

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// ErrNoRepository means that a folder is not inside a git work tree.
var ErrNoRepository = errors.New("not inside a git work tree")

// Repo is one work tree of a repository. Its methods may be called concurrently.
type Repo struct {
	Root      string // top of the work tree
	GitDir    string // this work tree's own git directory
	CommonDir string // the git directory that all work trees share
	Shallow   bool

	env      []string
	objects  objectReader
	diffs    objectReader
	compared map[string][]Change // what diffs has answered, under its lock
	ahead    sync.WaitGroup
	onDemand bool // it may download content that it lacks; see Scratch
}

// Open finds the repository that holds dir. Every git process gets env.
// The caller closes the result.
func Open(dir string, env []string) (*Repo, error) {
	r := newRepo(dir, env)
	out, err := r.run("rev-parse", "--path-format=absolute", "--show-toplevel", "--git-dir", "--git-common-dir", "--is-shallow-repository")
	var failure *Error
	if errors.As(err, &failure) && (strings.Contains(failure.Stderr, "not a git repository") || strings.Contains(failure.Stderr, "must be run in a work tree")) {
		return nil, fmt.Errorf("%s: %w", dir, ErrNoRepository)
	}
	if err != nil {
		return nil, err
	}
	answers := lines(out)
	if len(answers) != 4 {
		return nil, fmt.Errorf("git rev-parse gave an unexpected answer: %q", out)
	}
	r.Root, r.GitDir, r.CommonDir = filepath.Clean(answers[0]), filepath.Clean(answers[1]), filepath.Clean(answers[2])
	r.Shallow = answers[3] == "true"
	return r, nil
}

// OpenForHook is Open for a hook, which git starts at the top of the work tree. Unless the
// environment says otherwise, a .git folder there is the repository, and no process is needed to find that out.
func OpenForHook(top string, env []string) (*Repo, error) {
	redirected := slices.ContainsFunc(env, func(pair string) bool {
		name, _, _ := strings.Cut(pair, "=")
		return name == "GIT_DIR" || name == "GIT_WORK_TREE" || name == "GIT_COMMON_DIR"
	})
	root, err := filepath.Abs(top)
	gitDir := filepath.Join(root, ".git")
	if _, absent := os.Stat(filepath.Join(gitDir, "objects")); redirected || err != nil || absent != nil {
		return Open(top, env)
	}
	if root, err = filepath.EvalSymlinks(root); err != nil {
		return nil, err
	}
	r := newRepo(root, env)
	r.GitDir = filepath.Join(root, ".git")
	_, absent := os.Stat(filepath.Join(gitDir, "shallow"))
	r.CommonDir, r.Shallow = r.GitDir, absent == nil
	return r, nil
}

func newRepo(root string, env []string) *Repo {
	return &Repo{Root: root, env: append(slices.Clip(env), "GIT_NO_LAZY_FETCH=1", "GIT_OPTIONAL_LOCKS=0", "GIT_TERMINAL_PROMPT=0", "LC_ALL=C")}
}

// Close ends the processes that read objects and changes, if they were started.
func (r *Repo) Close() {
	r.objects.close()
	r.ahead.Wait()
	r.diffs.close()
	r.compared = nil
}

// StateDir is where ctxjournal keeps what belongs to this clone and is never committed.
func (r *Repo) StateDir() string { return filepath.Join(r.CommonDir, "ctxjournal") }

// Error is a git command that failed.
type Error struct {
	Command string
	Status  int
	Stderr  string
}

func (e *Error) Error() string {
	if e.Stderr == "" {
		return fmt.Sprintf("git %s: exit status %d", e.Command, e.Status)
	}
	return fmt.Sprintf("git %s: %s", e.Command, e.Stderr)
}

// exited reports whether err is git ending with the given status.
func exited(err error, status int) bool {
	var failure *Error
	return errors.As(err, &failure) && failure.Status == status
}

var program = sync.OnceValues(func() (string, error) { return exec.LookPath("git") })

// command prepares git to run at the top of the work tree.
func (r *Repo) command(args ...string) *exec.Cmd {
	path, err := program()
	return &exec.Cmd{Path: path, Args: append([]string{"git"}, args...), Dir: r.Root, Env: r.env, Err: err}
}

// run returns what git printed.
func (r *Repo) run(args ...string) (string, error) { return output(r.command(args...)) }

// feed is run with text on standard input.
func (r *Repo) feed(input string, args ...string) (string, error) {
	cmd := r.command(args...)
	cmd.Stdin = strings.NewReader(input)
	return output(cmd)
}

func output(cmd *exec.Cmd) (string, error) {
	var stdout strings.Builder
	err := stream(cmd, func(out io.Reader) error {
		_, err := io.Copy(&stdout, out)
		return err
	})
	return stdout.String(), err
}

// errStop lets a reader of git's output end the command early.
var errStop = errors.New("enough was read")

// stream runs cmd while read consumes its output.
func stream(cmd *exec.Cmd, read func(io.Reader) error) error {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return fmt.Errorf("starting git: %w", err)
	}
	if err := read(stdout); err != nil {
		_ = cmd.Process.Signal(os.Kill) // it may have ended already
		_ = cmd.Wait()
		if errors.Is(err, errStop) {
			return nil
		}
		return err
	}
	var exit *exec.ExitError
	if err = cmd.Wait(); errors.As(err, &exit) {
		return &Error{Command: subcommand(cmd.Args[1:]), Status: exit.ExitCode(), Stderr: strings.TrimSpace(stderr.String())}
	}
	return err
}

// subcommand skips git's own options, such as "-c key=value".
func subcommand(args []string) string {
	i := slices.IndexFunc(args, func(arg string) bool { return !strings.HasPrefix(arg, "-") && !strings.Contains(arg, "=") })
	return args[max(i, 0)]
}

func lines(out string) []string {
	return strings.FieldsFunc(out, func(c rune) bool { return c == '\n' })
}

// records splits the output of a command that was given -z.
func records(out string) []string {
	if out == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(out, "\x00"), "\x00")
}

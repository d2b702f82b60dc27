package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"
)

// command prepares git to run at the top of the work tree.
func (r *Repo) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(r.ctx, "git", args...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = r.Root, slices.Clip(r.env), timeToEnd
	cmd.Cancel = func() error {
		if cmd.Process.Signal(syscall.SIGTERM) == nil { // which lets git remove its lock files
			return nil
		}
		return cmd.Process.Kill() // Windows has no such signal
	}
	return cmd
}

// timeToEnd is how long a git that was told to end may take, and how long its children may keep its pipes open.
const timeToEnd = time.Second

// offline is command for work that meets objects which a partial clone may lack. Git before 2.39.4
// ignores GIT_NO_LAZY_FETCH, so every transport is forbidden too.
func (r *Repo) offline(args ...string) *exec.Cmd {
	cmd := r.command(args...)
	cmd.Env = append(cmd.Env, "GIT_ALLOW_PROTOCOL=")
	return cmd
}

// AsUser runs a git command as a person would, hooks and all, with everything that it prints going to out.
func AsUser(ctx context.Context, dir string, env []string, out io.Writer, args ...string) error {
	cmd := (&Repo{Root: dir, ctx: ctx, env: env}).command(args...)
	cmd.Stdout, cmd.Stderr = out, out
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("git %s: %w", subcommand(args), err)
	}
	return nil
}

// run returns what git printed.
func (r *Repo) run(args ...string) (string, error) { return output(r.command(args...)) }

// feed is run with text on standard input.
func (r *Repo) feed(input string, args ...string) (string, error) {
	cmd := r.command(args...)
	cmd.Stdin = strings.NewReader(input)
	return output(cmd)
}

// output runs cmd, and returns what it printed.
func output(cmd *exec.Cmd) (string, error) {
	var stdout []byte
	err := stream(cmd, func(out io.Reader) (err error) {
		stdout, err = io.ReadAll(out)
		return err
	})
	return string(stdout), err
}

// errStop lets a reader of git's output end the command early.
var errStop = errors.New("enough was read")

// stream runs cmd while read consumes its output.
func stream(cmd *exec.Cmd, read func(io.Reader) error) error {
	return streamUntil(context.Background(), cmd, read)
}

// streamUntil is stream for a command that is stopped once ctx is done.
func streamUntil(ctx context.Context, cmd *exec.Cmd, read func(io.Reader) error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := startReading(cmd)
	if err != nil {
		return err
	}
	defer context.AfterFunc(ctx, func() { _ = stdout.Close() })() // which makes read fail
	if err := read(stdout); err != nil {
		stop(cmd, stdout)
		if errors.Is(err, errStop) {
			return nil
		}
		if said := strings.TrimSpace(stderr.String()); said != "" {
			return fmt.Errorf("%w: %w", err, &Error{Command: subcommand(cmd.Args[1:]), Stderr: said})
		}
		return err
	}
	err = cmd.Wait()
	if errors.Is(err, exec.ErrWaitDelay) { // git succeeded, and left a child running, such as ssh
		return nil
	}
	if exit, failed := errors.AsType[*exec.ExitError](err); failed {
		return &Error{Command: subcommand(cmd.Args[1:]), Status: exit.ExitCode(), Stderr: strings.TrimSpace(stderr.String())}
	}
	return err
}

// startReading starts cmd, and returns its output.
func startReading(cmd *exec.Cmd) (io.ReadCloser, error) {
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("starting git: %w", err)
	}
	return stdout, nil
}

// stop ends a process whose output is no longer wanted. Where git is a launcher, as on Windows, killing it leaves
// the real git running. So its pipe is closed, which ends it at its next write, and it is not waited for until then.
func stop(cmd *exec.Cmd, stdout io.Closer) {
	_ = stdout.Close()
	_ = cmd.Process.Kill() // it may have ended already
	_ = cmd.Wait()
}

// subcommand skips git's own options, such as "-c key=value".
func subcommand(args []string) string {
	i := slices.IndexFunc(args, func(arg string) bool { return !strings.HasPrefix(arg, "-") && !strings.Contains(arg, "=") })
	return args[max(i, 0)]
}

// lines splits the output of a command, and drops empty lines.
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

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
	"sync"
	"syscall"
	"time"

	"ctxjournal/internal/text"
)

// Error is a git command that failed.
type Error struct {
	Command string
	Status  int
	Stderr  string
}

// partialCloneRemedy ends an error about an object that a partial clone has not downloaded.
const partialCloneRemedy = "`git fetch --refetch --no-filter` brings it"

// lacksObject reports whether git stopped at an object that a partial clone has not downloaded.
func (e *Error) lacksObject() bool {
	return strings.Contains(e.Stderr, "from promisor remote") || strings.Contains(e.Stderr, "lazy fetching disabled")
}

var unreadObject = text.Pattern(`(?i)(unable to|cannot) read (tree |blob )?\(?[0-9a-f]{40,}\)?`)

func (e *Error) Error() string {
	if e.lacksObject() {
		return fmt.Sprintf("this partial clone lacks history that git %s needs; %s", e.Command, partialCloneRemedy)
	}
	if missing := unreadObject().FindString(e.Stderr); missing != "" { // newer versions of git do not say why
		return fmt.Sprintf("git %s: %s; if this is a partial clone, %s", e.Command, missing, partialCloneRemedy)
	}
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
	cmd := exec.CommandContext(r.ctx, path, args...)
	cmd.Args[0], cmd.Dir, cmd.Env, cmd.Err = "git", r.Root, r.env, err
	cmd.WaitDelay = timeToEnd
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
	return streamUntil(context.Background(), cmd, read)
}

// streamUntil is stream for a command that is stopped once ctx is done.
func streamUntil(ctx context.Context, cmd *exec.Cmd, read func(io.Reader) error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return fmt.Errorf("starting git: %w", err)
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

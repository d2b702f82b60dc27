package app_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"ctxjournal/internal/app"
)

// No test of this package is parallel, since these count what the whole process holds.

func TestCancellingEndsACallAndItsGitProcesses(t *testing.T) {
	p := newProject(t)
	settings := filepath.Join(t.TempDir(), "gitconfig")
	calls := p.everyUseCase()
	p.env.Vars = append(slices.Clone(p.env.Vars), "GIT_CONFIG_SYSTEM="+settings, "GIT_CONFIG_NOSYSTEM=0")
	for name, useCase := range calls {
		t.Run(name+"/while opening", func(t *testing.T) {
			cancelOnceGitHangs(t, settings, func(ctx context.Context, makeGitHang func()) error {
				makeGitHang()
				return useCase(ctx)
			})
		})
	}
	t.Run("Status/while its parts run", func(t *testing.T) {
		cancelOnceGitHangs(t, settings, func(ctx context.Context, makeGitHang func()) error {
			status := func(w *app.Workspace, o app.StatusOptions) (*app.StatusResult, error) {
				makeGitHang()
				return w.Status(o)
			}
			return method(p, status, app.StatusOptions{})(ctx)
		})
	})
}

// cancelOnceGitHangs runs work, and cancels it when a git process waits for its settings, which have become a pipe that stays silent.
func cancelOnceGitHangs(t *testing.T, settings string, work func(ctx context.Context, makeGitHang func()) error) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	silent := make(chan *os.File, 1)
	err := work(ctx, func() {
		if err := syscall.Mkfifo(settings, 0o600); err != nil {
			t.Fatal(err)
		}
		go func() {
			writer, _ := os.OpenFile(settings, os.O_WRONLY, 0) // it returns once git has opened the other end
			cancel()
			silent <- writer
		}()
	})
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	if left := childProcesses(t); len(left) > 0 {
		t.Errorf("still running: %v", left)
	}
	if err := errors.Join((<-silent).Close(), os.Remove(settings)); err != nil {
		t.Fatal(err)
	}
}

func TestManyCallsLeakNothing(t *testing.T) {
	calls := newProject(t).everyUseCase()
	callEach := func() {
		for name, useCase := range calls {
			if err := useCase(t.Context()); err != nil {
				t.Fatalf("%s: %v", name, err)
			}
		}
	}
	callEach()                                       // the runtime opens some files of its own on first use
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // a collection would close what was left open
	before := countHeld(t)
	for made := 0; made < 200; made += len(calls) {
		callEach()
	}
	after := countHeld(t)
	for tries := 0; after.exceeds(before) && tries < 500; tries++ { // a goroutine whose work is done may not have ended yet
		time.Sleep(10 * time.Millisecond)
		after = countHeld(t)
	}
	if after.exceeds(before) || after.children > 0 {
		t.Errorf("before: %+v; after: %+v", before, after)
	}
}

// held is what the process holds.
type held struct{ goroutines, files, children int }

func (h held) exceeds(other held) bool {
	return h.goroutines > other.goroutines || h.files > other.files
}

func countHeld(t *testing.T) held {
	open, err := os.ReadDir("/proc/self/fd")
	if err != nil {
		t.Fatal(err)
	}
	return held{goroutines: runtime.NumGoroutine(), files: len(open), children: len(childProcesses(t))}
}

// childProcesses lists this process's children, and those that have ended and were not waited for.
func childProcesses(t *testing.T) (children []string) {
	all, err := filepath.Glob("/proc/[0-9]*/stat")
	if err != nil || len(all) == 0 {
		t.Fatalf("cannot list the processes: %v", err)
	}
	for _, file := range all {
		content, _ := os.ReadFile(file) // it may have ended
		name, rest, _ := strings.Cut(string(content), ") ")
		if fields := strings.Fields(rest); len(fields) > 1 && fields[1] == strconv.Itoa(os.Getpid()) {
			children = append(children, name+")")
		}
	}
	return children
}

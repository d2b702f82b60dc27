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
	trace := filepath.Join(t.TempDir(), "trace")
	calls := p.everyUseCase()
	p.env.Vars = append(slices.Clone(p.env.Vars), "GIT_TRACE="+trace)
	for name, useCase := range calls {
		t.Run(name+"/while opening", func(t *testing.T) {
			cancelOnceGitHangs(t, trace, func(ctx context.Context, makeGitHang func()) error {
				makeGitHang()
				return useCase(ctx)
			})
		})
	}
	t.Run("Status/while its parts run", func(t *testing.T) {
		cancelOnceGitHangs(t, trace, func(ctx context.Context, makeGitHang func()) error {
			status := func(w *app.Workspace, o app.StatusOptions) (*app.StatusResult, error) {
				makeGitHang()
				return w.Status(o)
			}
			return method(p, status, app.StatusOptions{})(ctx)
		})
	})
}

// cancelOnceGitHangs runs work, and cancels it once a git process has started that would never end:
// its trace file has become a pipe that nobody reads.
func cancelOnceGitHangs(t *testing.T, trace string, work func(ctx context.Context, makeGitHang func()) error) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := work(ctx, func() {
		if err := errors.Join(os.RemoveAll(trace), syscall.Mkfifo(trace, 0o600)); err != nil {
			t.Fatal(err)
		}
		earlier := len(childProcesses())
		go func() {
			for ctx.Err() == nil && len(childProcesses()) <= earlier {
				time.Sleep(time.Millisecond)
			}
			cancel()
		}()
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	if left := childProcesses(); len(left) > 0 {
		t.Errorf("still running: %v", left)
	}
	if err := os.Remove(trace); err != nil {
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
	return held{goroutines: runtime.NumGoroutine(), files: len(open), children: len(childProcesses())}
}

// childProcesses lists this process's children, and those that have ended and were not waited for.
func childProcesses() (children []string) {
	all, _ := filepath.Glob("/proc/[0-9]*/stat") // the pattern is valid
	for _, file := range all {
		content, _ := os.ReadFile(file) // it may have ended
		name, rest, _ := strings.Cut(string(content), ") ")
		if fields := strings.Fields(rest); len(fields) > 1 && fields[1] == strconv.Itoa(os.Getpid()) {
			children = append(children, name+")")
		}
	}
	return children
}

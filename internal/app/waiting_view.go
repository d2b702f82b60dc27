package app

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"ctxjournal/internal/cache"
	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/journal"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/statement"
	"ctxjournal/journal/waiting"
)

// Two things are known before the journal's files hold them: the waiting lessons and, where the Action writes,
// what the commits of an unmerged branch state. A search sees both.

// journalWithWaiting reads the journal in the work tree as it will be once all that waits is written.
func (w *Workspace) journalWithWaiting() (*journal.Journal, error) {
	j, err := w.journal()
	if err != nil || !j.Exists() {
		return j, err
	}
	lessons := w.WaitingLessons()
	if len(lessons) == 0 && w.Config.Writer == config.WriterHook {
		return j, nil
	}
	lines, err := w.waitingLines(lessons)
	return j.WithWaiting(lines), err
}

// beginWithWaiting starts a transaction that has taken in all that waits. Its edits are never made.
func (w *Workspace) beginWithWaiting(lessons []waiting.Lesson) (*journal.Transaction, error) {
	tx, err := w.begin()
	if err != nil {
		return nil, err
	}
	return tx, tx.RememberAround(lessons, func() error {
		if w.Config.Writer == config.WriterHook {
			return nil
		}
		unmerged, err := w.unmergedHistory()
		if err != nil {
			return err
		}
		return tx.AddStatements(unmerged)
	})
}

// unmergedReach is the most commits of a branch that a search reads.
const unmergedReach = 200

// unmergedHistory reads the commits of HEAD that no remote's default branch has. The Action has captured the others.
func (w *Workspace) unmergedHistory() (*statement.History, error) {
	commits, err := w.Repo.Log("-n", strconv.Itoa(unmergedReach), "--ignore-missing", "HEAD",
		"--not", "--remotes=*/HEAD", "--remotes=*/main", "--remotes=*/master", "--")
	if err != nil {
		return nil, err
	}
	// A commit from before adoption was not written for the journal.
	commits = slices.DeleteFunc(commits, func(c *git.Commit) bool { return statement.MayState(c, w.Config) && !w.HasLog(c.ID) })
	return statement.Read(w.Repo, w.Config, git.ParentsLast(commits))
}

// waitingCacheFile, in the git directory, holds the answer of waitingLines.
// An agent's hook asks at each tool call, and has no time to start git.
const (
	waitingCacheFile  = "ctxjournal-waiting-events"
	waitingCacheLimit = 4 << 20
)

// waitingLines returns the lines that the log will gain.
func (w *Workspace) waitingLines(lessons []waiting.Lesson) ([]string, error) {
	var known *cache.File
	if stamp, canCache := w.waitingStamp(lessons); canCache {
		known = cache.Open(filepath.Join(w.Repo.GitDir, waitingCacheFile), stamp, waitingCacheLimit)
	}
	if saved, found := known.Get("lines"); found {
		return strings.FieldsFunc(saved, func(c rune) bool { return c == '\n' }), nil
	}
	tx, err := w.beginWithWaiting(lessons)
	if err != nil {
		return nil, err
	}
	lines := tx.AddedLines()
	if w.ctx.Err() == nil {
		known.Put("lines", strings.Join(lines, "\n"))
		known.Save()
	}
	return lines, nil
}

// waitingStamp changes when HEAD moves, or the settings, the journal or a lesson change.
// Without a reflog a move of HEAD does not show, so nothing can be cached.
func (w *Workspace) waitingStamp(lessons []waiting.Lesson) (stamp string, canCache bool) {
	reflog := filepath.Join(w.Repo.GitDir, "logs", "HEAD")
	watched := []string{reflog}
	for _, file := range []string{config.File, w.Config.Log, w.Config.Memory} {
		watched = append(watched, filepath.Join(w.Repo.Root, file))
	}
	var state strings.Builder
	for _, file := range watched {
		if info, err := os.Stat(file); err == nil {
			fmt.Fprintln(&state, info.Size(), info.ModTime().UnixNano())
		}
	}
	for _, l := range lessons {
		state.WriteString(l.Content)
	}
	const digits = 32
	return eventlog.Digest(state.String(), digits), files.OnDisk(reflog)
}

// dropWaitingCache deletes the cache, which may hold text that has been forgotten.
func (w *Workspace) dropWaitingCache() { _ = os.Remove(filepath.Join(w.Repo.GitDir, waitingCacheFile)) }

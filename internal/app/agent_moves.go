package app

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"ctxjournal/internal/agenthook"
	"ctxjournal/internal/check/snapshot"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/pathhistory"
	"ctxjournal/journal/recall"
)

// How far back, and for how long, history is searched for a file's new path.
const (
	renameReach = 5000 // commits
	renameTime  = 4 * time.Second
)

// subjectsToday finds what each hit is about, under the names that the files have now.
func (w *Workspace) subjectsToday(hits []recall.Hit, now *snapshot.Snapshot, index *agenthook.Index) []recall.Subject {
	subjects := recall.Subjects(hits, now)
	w.updateMoves(index, subjects, now)
	for _, s := range subjects {
		for _, names := range [][]string{s.Named, s.Touched} {
			for i, name := range names {
				names[i] = cmp.Or(index.Moves[name], name)
			}
		}
	}
	return subjects
}

// updateMoves works out where the subjects' absent files went. It reads history only for those that the index does not account for yet.
func (w *Workspace) updateMoves(index *agenthook.Index, subjects []recall.Subject, now *snapshot.Snapshot) {
	isThere := func(name string) bool { return now.Has(strings.TrimSuffix(name, "/")) }
	maps.DeleteFunc(index.Moves, func(from, to string) bool { return isThere(from) || to != "" && !isThere(to) })
	var gone []string
	for _, s := range subjects {
		for _, name := range slices.Concat(s.Named, s.Touched) {
			_, known := index.Moves[name]
			if known || isThere(name) || files.OnDisk(filepath.Join(w.Repo.Root, name)) { // it may be new, and untracked
				continue
			}
			if isInHead, _ := w.Repo.Has("HEAD:" + name); isInHead {
				index.Names = "" // its move is only staged, so the next commit must make the index anew
			} else {
				index.Moves[name], gone = "", append(gone, name)
			}
		}
	}
	if len(gone) > 0 {
		maps.Copy(index.Moves, w.findMoves(gone, now))
	}
}

// findMoves says where absent files went, as far as history tells in good time. A client would stop a hook that took much longer,
// and then wait for it again at each call.
func (w *Workspace) findMoves(absent []string, now *snapshot.Snapshot) map[string]string {
	ctx, cancel := context.WithTimeout(w.ctx, renameTime)
	defer cancel()
	repo, err := git.OpenForHook(ctx, w.Repo.Root, w.env.Vars)
	if err != nil {
		return nil
	}
	defer repo.Close()
	moves, _ := pathhistory.Moves(repo, absent, now.Has, renameReach) // the notes on other files need no history
	return moves
}

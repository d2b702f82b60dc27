package reland

import (
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"ctxjournal/internal/git"
)

// Trace is a revert among the searched commits, and what became of its change.
type Trace struct {
	Revert  *git.Commit
	Changes []git.Change  // its diff
	Undoes  []*git.Commit // the commits that first made the change, if they are known

	// WasRestored says that the change has come back once, and was taken out again. It then counts only if the tip has it.
	WasRestored bool

	Sample    Sample
	MadeAgain *git.Commit // nil if the change stayed out
}

// Many reverts are shared among workers, each with its own git processes. A worker is worth starting for so many.
const (
	maxWorkers      = 4
	tracesPerWorker = 16
)

// Trace fills in each revert's Sample and MadeAgain.
func (s *Search) Trace(traces []*Trace) error {
	workers := min(maxWorkers, 2*runtime.GOMAXPROCS(0), len(traces)/tracesPerWorker)
	if workers < 2 {
		return s.traceEach(traces)
	}
	var group errgroup.Group
	for share := range slices.Chunk(traces, len(traces)/workers+1) { // neighbours in history share most of what git unpacks
		worker := *s
		worker.repo = s.repo.Twin()
		group.Go(func() error {
			defer worker.repo.Close()
			return worker.traceEach(share)
		})
	}
	return group.Wait()
}

func (s *Search) traceEach(traces []*Trace) error {
	for _, t := range traces {
		undone, err := take(s.repo, t.Revert, t.Changes)
		if err != nil {
			return err
		}
		t.Sample = undone.Sample
		if t.WasRestored {
			if isBack, err := s.isIn(s.graph.Commits[0], undone); err != nil {
				return err
			} else if !isBack {
				continue
			}
		}
		if t.MadeAgain, err = s.since(t.Revert, t.Undoes, undone); err != nil {
			return err
		}
	}
	return nil
}

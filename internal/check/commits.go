package check

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"

	"ctxjournal/internal/check/evidence"
	"ctxjournal/internal/check/resolve"
	"ctxjournal/internal/check/snapshot"
	"ctxjournal/internal/git"
	"ctxjournal/internal/markdown"
)

// commitRange is the commits that can have broken a route.
type commitRange struct {
	walk *git.Walk      // nil if there are none
	base *evidence.Base // where they start; nil for the first commit
}

// startReading has git start on the commits that a check needs.
func startReading(repo *git.Repo, options Options) (commitRange, error) {
	mayBeEvidence := func(name string) bool {
		isDocument := markdown.IsFile(name) || resolve.IsContext(name) || snapshot.MatchesAny(options.Config.Include, name)
		return isDocument || resolve.IsManifest(name)
	}
	depth := fmt.Sprintf("--max-count=%d", cmp.Or(options.Depth, -1))
	if options.Base == "" && options.Commit == "" { // the usual case need not wait to learn whether anything is committed
		return commitRange{walk: repo.Walk(mayBeEvidence, depth, "--ignore-missing", "HEAD")}, nil
	}
	onlyUncommitted := options.Base == "HEAD" && options.Commit == ""
	tip, err := repo.Commit(cmp.Or(options.Commit, "HEAD"))
	switch {
	case onlyUncommitted && errors.Is(err, fs.ErrNotExist): // nothing is committed yet
		return commitRange{}, nil
	case err != nil:
		return commitRange{}, fmt.Errorf("reading the commit to check: %w", err)
	case onlyUncommitted:
		return commitRange{base: &evidence.Base{Repo: repo, Commit: tip.ID}}, nil
	case options.Base == "":
		return commitRange{walk: repo.Walk(mayBeEvidence, depth, tip.ID)}, nil
	}
	fork, err := repo.ForkPoint(options.Base, tip.ID)
	if err != nil {
		return commitRange{}, err
	}
	return commitRange{repo.Walk(mayBeEvidence, tip.ID, "^"+fork), &evidence.Base{Repo: repo, Commit: fork}}, nil
}

func (c commitRange) close() {
	if c.walk != nil {
		c.walk.Close()
	}
}

package check

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"ctxjournal/internal/cache"
	"ctxjournal/internal/check/evidence"
	"ctxjournal/internal/check/resolve"
	"ctxjournal/internal/check/snapshot"
	"ctxjournal/internal/codename"
	"ctxjournal/internal/git"
	"ctxjournal/internal/markdown"
)

// commitRange is the commits that can have broken a route.
type commitRange struct {
	walk  git.Steps      // nil if there are none
	base  *evidence.Base // where they start; nil for the first commit
	cache *cache.File    // what earlier checks learned; nil with a base, since few commits are then read
}

// startReading has git start on the commits that a check needs.
func startReading(repo *git.Repo, options Options) (commitRange, error) {
	mayBeEvidence := func(name string) bool {
		if codename.MayDefine(name) || resolve.IsManifest(name) {
			return true
		}
		return markdown.IsFile(name) || resolve.IsContext(name) || snapshot.MatchesAny(options.Config.Include, name)
	}
	var known func() *cache.File
	if options.Base == "" {
		known = inBackground(func() *cache.File { return repo.OpenCache(strings.Join(options.Config.Include, "\n")) })
		defer known() // so that its process has ended
	}
	tip, err := repo.Commit(cmp.Or(options.Commit, "HEAD"))
	onlyUncommitted := options.Base == "HEAD" && options.Commit == ""
	mayBeFirst := onlyUncommitted || options.Base == "" && options.Commit == ""
	switch {
	case mayBeFirst && errors.Is(err, fs.ErrNotExist): // nothing is committed yet
		return commitRange{}, nil
	case err != nil:
		return commitRange{}, fmt.Errorf("reading the commit to check: %w", err)
	case onlyUncommitted:
		return commitRange{base: &evidence.Base{Repo: repo, Commit: tip.ID}}, nil
	case options.Base == "":
		return commitRange{walk: repo.CachedWalk(known(), mayBeEvidence, tip.ID, cmp.Or(options.Depth, -1)), cache: known()}, nil
	}
	fork, err := repo.ForkPoint(options.Base, tip.ID)
	if err != nil {
		return commitRange{}, err
	}
	return commitRange{walk: repo.Walk(mayBeEvidence, tip.ID, "^"+fork), base: &evidence.Base{Repo: repo, Commit: fork}}, nil
}

func (c commitRange) close() {
	if c.walk != nil {
		c.walk.Close()
	}
}

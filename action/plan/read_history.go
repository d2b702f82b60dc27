package plan

import (
	"slices"

	"ctxjournal/action/fetch"
	"ctxjournal/internal/config"
	"ctxjournal/internal/git"
	"ctxjournal/internal/revert"
	"ctxjournal/journal/statement"
)

// readHistory reads what the changes' commits state, after fetching as far back as their reverts reach.
func readHistory(f *fetch.Fetcher, cfg config.Config, changes []*Change) (read *statement.History, err error) {
	var commits []*git.Commit
	for _, change := range changes {
		if change.recovered != nil && change.err == nil {
			commits = append(commits, change.recovered)
		} else {
			commits = append(commits, change.commits...)
		}
	}
	slices.Reverse(commits)
	_, err = f.Deepen(fetch.AnyDepth, func() (_ bool, err error) {
		read, err = statement.Read(f.Repo, cfg, commits)
		switch {
		case err != nil || !f.Repo.Shallow:
			return true, err
		case f.Depth() >= fetch.SearchDepth:
			return read.Wants() < revert.NeedsAll, nil
		}
		return read.Wants() == revert.NeedsNoMore && showsUndone(f.Repo, read.Reverts()), nil
	})
	return read, err
}

// showsUndone reports whether the clone holds the parents of every undone commit, and the branch that it merged.
func showsUndone(repo *git.Repo, reverts []*revert.Revert) bool {
	for _, r := range reverts {
		for _, undone := range r.Undoes {
			if cut, err := repo.ReachesShallowEdge(undone.ID+"^-", "--"); cut || err != nil { // git fails on ID^- at the edge itself
				return false
			}
		}
	}
	return true
}

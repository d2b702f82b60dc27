package action

import (
	"errors"
	"fmt"
	"slices"

	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/revert"
	"ctxjournal/journal"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/statement"
)

// capture applies landings to a snapshot's journal, and prunes it.
func (j *job) capture(from source, snapshot files.Snapshot, landings []*landing) (*journal.Result, error) {
	book, err := journal.Open(snapshot, j.cfg)
	if errors.Is(err, git.ErrNotFile) {
		return nil, fmt.Errorf("%w; name the file itself, not a link to it, as journal.memory or journal.log in .ctxjournal", err)
	} else if err != nil {
		return nil, err
	}
	read, err := j.readLandings(from, landings)
	if err != nil {
		return nil, err
	}
	rules := &pullRules{job: j, history: read, linked: map[string]bool{}}
	if rules.template, err = templateLines(snapshot); err != nil {
		return nil, err
	}
	for _, e := range book.Entries() {
		rules.linked[e.Link] = true
	}
	if err := rules.apply(landings); err != nil {
		return nil, err
	}
	if !book.Exists && len(read.Commits) == 0 {
		return &journal.Result{Notes: read.Notes}, nil
	}
	book.Merged()
	if err := book.Capture(read); err != nil {
		return nil, err
	}
	return book.Finish(eventlog.Day(j.world.Now()))
}

// readLandings reads what the commits state, after fetching as far back as their reverts reach.
func (j *job) readLandings(from source, landings []*landing) (*statement.History, error) {
	var commits []*git.Commit
	for _, l := range landings {
		if l.recovered != nil && l.err == nil {
			commits = append(commits, l.recovered)
		} else {
			commits = append(commits, l.commits...)
		}
	}
	slices.Reverse(commits)
	var read *statement.History
	_, err := j.deepen(from, 0, func() (_ bool, err error) {
		if read, err = statement.Read(j.repo, j.cfg, commits); err != nil || !j.repo.Shallow {
			return true, err
		}
		if j.depth >= searchDepth {
			return read.Wants() < revert.NeedsAll, nil
		}
		return read.Wants() == revert.NeedsNoMore && j.showsUndone(read), nil
	})
	return read, err
}

// showsUndone reports whether the clone holds the parents of every undone commit, and the branch that it merged.
func (j *job) showsUndone(read *statement.History) bool {
	return !slices.ContainsFunc(read.Reverts(), func(revert *revert.Revert) bool {
		return slices.ContainsFunc(revert.Undoes, func(undone *git.Commit) bool {
			cut, err := j.repo.ReachesShallowEdge(undone.ID+"^-", "--")
			return cut || err != nil // git fails on ID^- at the edge itself
		})
	})
}

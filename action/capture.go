package action

import (
	"slices"

	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/journal"
)

// capture applies landings to a snapshot's journal, and prunes it.
func (j *job) capture(from source, snapshot files.Snapshot, landings []*landing) (*journal.Result, error) {
	book, err := journal.Open(snapshot, j.cfg)
	if err != nil {
		return nil, err
	}
	history, err := j.readLandings(from, landings)
	if err != nil {
		return nil, err
	}
	rules := &pullRules{job: j, history: history, linked: map[string]bool{}, template: templateLines(snapshot)}
	for _, e := range book.Entries() {
		rules.linked[e.Link] = true
	}
	if err := rules.apply(landings); err != nil {
		return nil, err
	}
	if !book.Exists && len(history.Stated) == 0 {
		return &journal.Result{Notes: history.Notes}, nil
	}
	book.Merged()
	if err := book.Capture(history); err != nil {
		return nil, err
	}
	return book.Finish(journal.Day(j.world.Now()))
}

// readLandings reads what the commits state, after fetching as far back as their reverts reach.
func (j *job) readLandings(from source, landings []*landing) (*journal.History, error) {
	var commits []*git.Commit
	for _, l := range landings {
		for _, c := range l.commits {
			commits = append(commits, j.recovered(l, c))
		}
	}
	slices.Reverse(commits)
	var history *journal.History
	_, err := j.deepen(from, searchDepth, func() (_ bool, err error) {
		if history, err = journal.ReadHistory(j.repo, j.cfg, commits); err != nil {
			return false, err
		}
		return !j.repo.Shallow || j.showsUndone(history), nil
	})
	return history, err
}

// showsUndone reports whether every revert is paired, with a commit whose merged branch the clone holds too.
func (j *job) showsUndone(history *journal.History) bool {
	isCut := func(undone *git.Commit) bool {
		cut, err := j.repo.ReachesShallowEdge(undone.ID+"^-", "--")
		return cut || err != nil // git fails on ID^- at the edge itself
	}
	return !slices.ContainsFunc(history.Stated, func(c *journal.Stated) bool {
		return slices.ContainsFunc(c.Statements, func(s *journal.Statement) bool {
			return s.Revert != nil && len(s.Revert.Within) == 0 && (len(s.Revert.Undoes) == 0 || slices.ContainsFunc(s.Revert.Undoes, isCut))
		})
	})
}

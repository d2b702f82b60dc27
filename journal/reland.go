package journal

import (
	"slices"

	"ctxjournal/internal/git"
	"ctxjournal/internal/reland"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/statement"
)

// A commit that makes a reverted change again retires the revert's entry, and brings back the entries that it retired.
// No message says so: it is found by content.

// comeback is a commit that makes a revert's change again.
type comeback struct {
	commit *statement.Commit
	revert entryID
}

// entryID gives the id of an entry once that is logged. Until then, the same words from another package may take it.
type entryID func() string

// revertTrace is what became of the change that one of the history's statements reverts.
type revertTrace struct {
	*reland.Trace
	commit    *statement.Commit
	statement *statement.Statement
}

// findRelands fills in samples, and lists, oldest first, the commits that make a reverted change again.
func (run *capture) findRelands(open map[*statement.Statement]bool) ([]comeback, error) {
	traces, err := run.revertsToTrace(open)
	if err != nil {
		return nil, err
	}
	older := slices.DeleteFunc(run.tx.now.StandingReverts(), func(r StandingRevert) bool { return run.position[r.Stated.Source] > 0 })
	if len(older)+len(traces) == 0 {
		return nil, nil
	}
	search := reland.NewSearch(run.history.Repo, run.history.Graph, run.tx.now.Owns)
	found, err := run.relandsOfOlder(search, older)
	if err != nil {
		return nil, err
	}
	all := make([]*reland.Trace, len(traces))
	for i, t := range traces {
		all[i] = t.Trace
	}
	if err := search.Trace(all); err != nil {
		return nil, err
	}
	run.samples = map[*statement.Statement]string{}
	for _, t := range traces {
		run.samples[t.statement] = t.Sample.String()
		if t.MadeAgain != nil {
			found[t.MadeAgain.ID] = append(found[t.MadeAgain.ID], func() string { return run.idOf(t.commit, t.statement) })
		}
	}
	return run.inOrder(found)
}

// relandsOfOlder lists, by commit, the ids of the reverts from before the history whose changes it makes again.
func (run *capture) relandsOfOlder(search *reland.Search, reverts []StandingRevert) (map[string][]entryID, error) {
	commits, err := search.Within(undoneBy(reverts))
	if err != nil {
		return nil, err
	}
	found := map[string][]entryID{}
	for i, r := range reverts {
		c := commits[i]
		if c == nil {
			continue
		}
		if run.isNew { // one that a hook deferred may be older than the revert
			parent, err := run.tx.now.at(c.FirstParent())
			if err != nil {
				return nil, err
			}
			if !parent.log.Has(r.Stated) {
				continue
			}
		}
		found[c.ID] = append(found[c.ID], func() string { return r.ID })
	}
	return found, nil
}

func (run *capture) inOrder(revertsByCommit map[string][]entryID) ([]comeback, error) {
	var relands []comeback
	for _, commit := range slices.Backward(run.history.Graph.Commits) {
		for _, id := range revertsByCommit[commit.ID] {
			c, err := run.history.Read(commit)
			if err != nil {
				return nil, err
			}
			relands = append(relands, comeback{c, id})
		}
	}
	return relands, nil
}

// revertsToTrace lists the history's reverts that are new, or that still hold.
func (run *capture) revertsToTrace(open map[*statement.Statement]bool) ([]revertTrace, error) {
	standing, restored := map[int]bool{}, map[int]bool{} // by position
	for _, e := range run.log.Entries {
		if stated := lastCapture(e); stated != nil {
			at := run.position[stated.Source]
			standing[at] = true
			restored[at] = e.HasEvent(func(ev *eventlog.Event) bool {
				return ev.Verb == eventlog.WasRestored && ev.Generation > stated.Generation
			})
		}
	}
	var traces []revertTrace
	for _, c := range run.history.Commits {
		for _, s := range c.Statements {
			takesOut := s.Kind == eventlog.Revert && !s.Revert.Reapply && len(s.Revert.Within) == 0
			isWanted := open[s] && !run.log.HasSource(s.Key) || standing[run.position[s.Key]]
			if !takesOut || !isWanted || len(c.Parents) == 0 {
				continue
			}
			changes, err := run.revertChanges(c, s)
			if err != nil {
				return nil, err
			}
			trace := &reland.Trace{Revert: c.Commit, Changes: changes, Undoes: s.Revert.Undoes, WasRestored: restored[run.position[s.Key]]}
			traces = append(traces, revertTrace{trace, c, s})
		}
	}
	return traces, nil
}

// revertChanges is the diff of a revert. Of a squash that holds other work too, it is the files of the undone commits.
func (run *capture) revertChanges(c *statement.Commit, s *statement.Statement) ([]git.Change, error) {
	commits := []*git.Commit{c.Commit}
	if s.SquashedSubject != "" {
		commits = append(commits, s.Revert.Undoes...)
	}
	changes, err := run.history.Repo.Changes(commits)
	own := run.tx.now.withoutOwnFiles(changes[c.ID])
	if s.SquashedSubject == "" {
		return own, err
	}
	undonePaths := map[string]bool{}
	for _, undone := range s.Revert.Undoes {
		for _, change := range changes[undone.ID] {
			undonePaths[change.Path] = true
		}
	}
	return slices.DeleteFunc(own, func(change git.Change) bool { return !undonePaths[change.Path] }), err
}

// applyRelandsBefore applies the first of the relands, as far as they are older than a commit, and returns the rest. nil stands for the end.
func (run *capture) applyRelandsBefore(next *statement.Commit, relands []comeback) []comeback {
	for len(relands) > 0 && (next == nil || run.history.IsOlder(relands[0].commit, next)) {
		run.applyReland(relands[0])
		relands = relands[1:]
	}
	return relands
}

// applyReland reverses what a revert did to the journal.
func (run *capture) applyReland(r comeback) {
	reverter := run.log.ByID[r.revert()]
	stated := lastCapture(reverter)
	if stated == nil || run.isOutdated(reverter) {
		return
	}
	s := &statement.Statement{Key: r.commit.Stamp + eventlog.Digest("reland\n"+stated.Source, eventlog.StampLength)}
	u := run.newUndo(r.commit, s)
	u.cause = eventlog.Relanded
	u.retire(reverter)
	for _, e := range run.log.Entries {
		switch {
		case e.State == eventlog.Retired && e.By == reverter.ID:
			u.restore(e)
		case e.Kind == eventlog.Revert && e.Holds() && e.LastEvent().Source == stated.Source: // an earlier revert of the same change
			u.retire(e)
		}
	}
	if run.log.HasSource(s.Key) {
		run.applied[r.commit] = true
	}
}

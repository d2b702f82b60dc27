package pathhistory

// branchOf reads the commits that a merge brought in, once.
func (t *Timeline) branchOf(merge *step) *Timeline {
	if merge.branch == nil {
		arrived := func(name string) bool {
			_, found := t.lookUp(merge.Commit + ":" + name)
			return found
		}
		merge.branch = newTimeline(t.repo, Start{Exists: arrived}, t.blobCache)
		steps, err := t.repo.BranchSteps(t.Cache, merge.Step)
		if err != nil {
			t.failedWalk(err)
		}
		for _, s := range steps {
			merge.branch.record(&step{Step: s})
		}
	}
	return merge.branch
}

// RemovalOnBranch traces a path that a merged branch both added and removed, so that the main line never had it.
// It returns the removal, numbered as the merge is, and another file's text from just before that.
func (t *Timeline) RemovalOnBranch(step int, name, other string) (removal Event, fate Fate, text string, found bool) {
	merge := t.steps[step]
	branch := t.branchOf(merge)
	removal, found = branch.Removal(name)
	if !found {
		return Event{}, Fate{}, "", false
	}
	parent := branch.Commit(removal.Step) + "^"
	if object, existed := t.lookUp(parent + ":" + other); existed {
		text = t.TextAt(parent, other, object.ID)
	}
	within := branch.Follow(removal)
	fate = t.follow(move{commit: within.Commit, to: within.To, candidates: within.Candidates, since: step, untraced: within.Untraced})
	return Event{removal.Change, step}, fate, text, true
}

// onBranch looks inside a merge, where the commit that really took the path is, and where
// a rename and a rewrite that together hide the move are still apart.
func (t *Timeline) onBranch(merge *step, name string, whole move) move {
	removal, found := t.branchOf(merge).Removal(name)
	if !found {
		return whole
	}
	fate := merge.branch.Follow(removal)
	whole.commit = fate.Commit
	if whole.to == "" && (fate.To != "" || len(whole.candidates) == 0) {
		whole.to, whole.candidates, whole.since = fate.To, fate.Candidates, merge.number
	}
	return whole
}

// ExistedOnBranch reports whether a step is a merge whose merged branch had the path.
func (t *Timeline) ExistedOnBranch(step int, name string) bool {
	parents := t.steps[step].Parents
	if len(parents) < 2 {
		return false
	}
	_, found := t.lookUp(parents[1] + ":" + name)
	return found
}

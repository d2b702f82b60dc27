package pathhistory

import "math"

// branchOf reads the commits that a merge brought in, once.
func (t *Trail) branchOf(merge *step) *Trail {
	if merge.branch == nil {
		arrived := func(name string) bool {
			_, found := t.lookUp(merge.Commit + ":" + name)
			return found
		}
		walk := t.repo.Walk(func(string) bool { return false }, merge.Parents[1], "^"+merge.Parents[0])
		merge.branch = newTrail(t.repo, Origin{Exists: arrived, Walk: walk}, t.library)
		merge.branch.Reach(math.MaxInt32)
	}
	return merge.branch
}

// LostOnBranch traces a path that a merged branch both added and removed, so that the main line never had it.
// It returns the removal, numbered as the merge is, and another file's text from just before that.
func (t *Trail) LostOnBranch(step int, name, witness string) (removal Event, fate Fate, text string, found bool) {
	merge := t.steps[step]
	branch := t.branchOf(merge)
	if removal, found = branch.Removal(name); !found {
		return Event{}, Fate{}, "", false
	}
	if object, existed := t.lookUp(branch.Commit(removal.Step) + "^:" + witness); existed {
		text = object.Data
	}
	within := branch.Follow(removal)
	fate = t.follow(move{commit: within.Commit, to: within.To, candidates: within.Candidates, since: step, untraced: within.Untraced})
	return Event{removal.Delta, step}, fate, text, true
}

package git

// ParentsLast puts right the few places where git's default order, by date, lists a parent before one of its children.
// With --date-order git does the same, but prints nothing until it holds all of history in memory.
func ParentsLast(commits []*Commit) []*Commit {
	waiting := make(map[string]*Commit, len(commits))
	for _, c := range commits {
		waiting[c.ID] = c
	}
	ordered := make([]*Commit, len(commits))
	next := len(commits)
	var place func(c *Commit)
	place = func(c *Commit) {
		if c == nil {
			return
		}
		delete(waiting, c.ID)
		for _, parent := range c.Parents {
			place(waiting[parent])
		}
		next--
		ordered[next] = c
	}
	for i := len(commits) - 1; i >= 0; i-- {
		place(waiting[commits[i].ID])
	}
	return ordered[next:]
}

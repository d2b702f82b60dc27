package git

const MaxCachedChanges = maxCachedChanges

func (r *Repo) RemembersChangesOf(commit string) bool {
	_, known := r.changes.Get(commit)
	return known
}

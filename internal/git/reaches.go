package git

// Reaches reports whether commit is one of tips or an ancestor of one.
func (r *Repo) Reaches(tips []string, commit string) (bool, error) {
	for _, tip := range tips {
		if _, err := r.run("merge-base", "--is-ancestor", commit, tip); !exited(err, 1) {
			return err == nil, err
		}
	}
	return false, nil
}

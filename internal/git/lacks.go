package git

// LacksTrees reports whether this clone is without some folder listings of HEAD's history, as a treeless one is.
// It reads all of that history, so it is for explaining a failure.
func (r *Repo) LacksTrees() bool {
	missing, _ := output(r.offline("rev-list", "--objects", "--quiet", "--missing=print", "--filter=blob:none", "HEAD", "--")) // a second failure explains nothing
	return missing != ""
}

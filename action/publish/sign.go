package publish

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"ctxjournal/action/github"
	"ctxjournal/internal/git"
)

var errUnsigned = errors.New("the branch takes only signed commits, and GitHub signs none for this token; use the job's token or an App's")

// signer has GitHub make commits again through its API, which signs them.
type signer struct {
	repo *git.Repo
	api  *github.Client
	made map[string]bool // the commits that GitHub does not have
}

// push moves a branch to a signed copy of a commit, and returns that copy.
func (s signer) push(commit, branch string, exists bool) (string, error) {
	signed, err := s.signedCopy(commit)
	if err != nil {
		return "", err
	}
	if exists {
		return signed, s.api.MoveBranch(branch, signed)
	}
	return signed, s.api.CreateBranch(branch, signed)
}

// signedCopy returns the id of GitHub's copy of a commit that this run made, and any other id as it is.
func (s signer) signedCopy(id string) (string, error) {
	if !s.made[id] {
		return id, nil
	}
	c, err := s.repo.Commit(id)
	if err != nil {
		return "", err
	}
	parents := make([]string, len(c.Parents))
	for i, parent := range c.Parents {
		parents[i], err = s.signedCopy(parent)
		if err != nil {
			return "", err
		}
	}
	tree, err := s.uploadTree(c)
	if err != nil {
		return "", err
	}
	made, err := s.api.CreateCommit(c.Message, tree, parents)
	if err == nil && !made.Verification.Verified {
		return "", errUnsigned
	}
	return made.ID, err
}

// uploadTree gives GitHub a commit's files, as changes to those of its last parent. Of a merge, that is the default branch.
func (s signer) uploadTree(c *git.Commit) (string, error) {
	base, err := s.repo.Object(c.Parents[len(c.Parents)-1] + "^{tree}")
	if err != nil || base.ID == c.Tree {
		return base.ID, err
	}
	diff, err := s.repo.TreeChanges(base.ID, c.Tree)
	if err != nil {
		return "", err
	}
	changes := make([]github.TreeChange, len(diff))
	for i, change := range diff {
		changes[i], err = s.treeChange(change)
		if err != nil {
			return "", err
		}
	}
	made, err := s.api.CreateTree(base.ID, changes)
	if err == nil && made != c.Tree {
		return "", fmt.Errorf("GitHub stored the tree %s in place of %s, so the files would differ", made, c.Tree)
	}
	return made, err
}

// treeChange sends text within the change, and uploads other content first.
func (s signer) treeChange(change git.Change) (github.TreeChange, error) {
	switch {
	case change.Status == 'D':
		return github.NewTreeChange(change.Path, change.OldMode, ""), nil
	case change.NewMode == git.ModeSubmodule:
		return github.NewTreeChange(change.Path, change.NewMode, change.New), nil
	}
	blob, err := s.repo.Object(change.New)
	if err != nil {
		return github.TreeChange{}, err
	}
	if blob.Data != "" && utf8.ValidString(blob.Data) && !strings.Contains(blob.Data, "\x00") {
		return github.TreeChange{Path: change.Path, Mode: change.NewMode, Type: "blob", Content: blob.Data}, nil
	}
	id, err := s.api.CreateBlob(blob.Data)
	return github.NewTreeChange(change.Path, change.NewMode, id), err
}

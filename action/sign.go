package action

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"ctxjournal/action/github"
	"ctxjournal/internal/git"
)

var errUnsigned = errors.New("the branch takes only signed commits, and GitHub signs none for this token; use the job's token or an App's")

// pushSigned has GitHub make the run's commits again, which signs them, and moves a branch to the last. It returns that one.
func (j *job) pushSigned(commit, branch string, exists bool) (string, error) {
	signed, err := j.signedCopy(commit)
	if err != nil {
		return "", err
	}
	if exists {
		return signed, j.api.MoveBranch(branch, signed)
	}
	return signed, j.api.CreateBranch(branch, signed)
}

// signedCopy returns the id of GitHub's copy of a commit that this run made, and any other id as it is.
func (j *job) signedCopy(id string) (string, error) {
	if !j.made[id] {
		return id, nil
	}
	c, err := j.repo.Commit(id)
	if err != nil {
		return "", err
	}
	parents := make([]string, len(c.Parents))
	for i, parent := range c.Parents {
		if parents[i], err = j.signedCopy(parent); err != nil {
			return "", err
		}
	}
	tree, err := j.uploadTree(c)
	if err != nil {
		return "", err
	}
	made, err := j.api.CreateCommit(c.Message, tree, parents)
	if err == nil && !made.Verification.Verified {
		return "", errUnsigned
	}
	return made.ID, err
}

// uploadTree gives GitHub a commit's files, as changes to those of its last parent. Of a merge, that is the default branch.
func (j *job) uploadTree(c *git.Commit) (string, error) {
	tree, err := j.repo.Object(c.ID + "^{tree}")
	if err != nil {
		return "", err
	}
	base, err := j.repo.Object(c.Parents[len(c.Parents)-1] + "^{tree}")
	if err != nil || base.ID == tree.ID {
		return base.ID, err
	}
	deltas, err := j.repo.TreeDeltas(base.ID, tree.ID)
	if err != nil {
		return "", err
	}
	changes := make([]github.TreeChange, len(deltas))
	for i, delta := range deltas {
		if changes[i], err = j.treeChange(delta); err != nil {
			return "", err
		}
	}
	made, err := j.api.CreateTree(base.ID, changes)
	if err == nil && made != tree.ID {
		return "", fmt.Errorf("GitHub stored the tree %s in place of %s, so the files would differ", made, tree.ID)
	}
	return made, err
}

// treeChange sends text within the change, and uploads other content first.
func (j *job) treeChange(delta git.Delta) (github.TreeChange, error) {
	switch {
	case delta.Status == 'D':
		return github.Deletion(delta.Path, delta.OldMode), nil
	case delta.NewMode == git.ModeSubmodule:
		return github.StoredFile(delta.Path, delta.NewMode, delta.New), nil
	}
	blob, err := j.repo.Object(delta.New)
	if err != nil {
		return github.TreeChange{}, err
	}
	if blob.Data != "" && utf8.ValidString(blob.Data) && !strings.Contains(blob.Data, "\x00") {
		return github.TextFile(delta.Path, delta.NewMode, blob.Data), nil
	}
	id, err := j.api.CreateBlob(blob.Data)
	return github.StoredFile(delta.Path, delta.NewMode, id), err
}

// proposalNeedsSigning reports whether the default branch would refuse to merge unsigned commits, which the
// journal branch itself may well take. An open proposal goes on as it began.
func (j *job) proposalNeedsSigning(s *standing) (bool, error) {
	if s.pending {
		beyond, err := j.repo.Log(s.branch, "^"+s.tip.ID, "--")
		if err != nil {
			return false, err
		}
		for _, c := range beyond {
			if j.isProposal(c) {
				return j.repo.IsSigned(c.ID)
			}
		}
	}
	if j.in.mode != modePull { // the refusal of the push would have said so
		return false, nil
	}
	required, err := j.api.RequiresSignatures(j.event.branch())
	if err != nil {
		j.say("The commits are not signed, since the rules of %s could not be read: %v", j.event.branch(), err)
	}
	return required, nil
}

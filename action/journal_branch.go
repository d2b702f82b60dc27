package action

import (
	"fmt"
	"slices"
	"strings"
)

// spareBranch is the journal branch's name when another branch stands in the way of the usual one.
const spareBranch = "ctxjournal-journal-updates"

// chooseBranch names the journal branch. Git cannot have both the branches a and a/b.
func (j *job) chooseBranch() error {
	j.branch = j.in.branch
	existing, err := j.repo.RemoteBranches()
	if err != nil {
		return fmt.Errorf("listing the remote's branches: %w", err)
	}
	isBlocked := slices.ContainsFunc(existing, func(other string) bool {
		return strings.HasPrefix(j.branch, other+"/") || strings.HasPrefix(other, j.branch+"/")
	})
	isSpareInUse := slices.Contains(existing, spareBranch) && !slices.Contains(existing, j.branch)
	if isBlocked || isSpareInUse {
		j.branch = spareBranch
	}
	return nil
}

// isJournalBranch reports whether a branch is, or once was, that of the journal pull request.
func (j *job) isJournalBranch(name string) bool {
	return name == j.in.branch || name == spareBranch
}

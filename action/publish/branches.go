package publish

import (
	"fmt"
	"slices"
	"strings"

	"ctxjournal/internal/git"
)

// spareBranch is the journal branch's name when another branch stands in the way of the usual one.
const spareBranch = "ctxjournal-journal-updates"

// FetchedJournal is the local ref that Branches.JournalRefspec fetches into.
const FetchedJournal = "refs/fetched/journal/branch"

// Branches names the remote's branches that the journal is written on.
type Branches struct {
	Default string
	Journal string // that of the journal pull request

	wanted string
}

// ChooseBranches gives the journal branch the wanted name, if it can: git cannot have both the branches a and a/b.
func ChooseBranches(repo *git.Repo, defaultBranch, wanted string) (Branches, error) {
	branches := Branches{Default: defaultBranch, Journal: wanted, wanted: wanted}
	existing, err := repo.RemoteBranches()
	if err != nil {
		return branches, fmt.Errorf("listing the remote's branches: %w", err)
	}
	isBlocked := slices.ContainsFunc(existing, func(other string) bool {
		return strings.HasPrefix(wanted, other+"/") || strings.HasPrefix(other, wanted+"/")
	})
	isSpareInUse := slices.Contains(existing, spareBranch) && !slices.Contains(existing, wanted)
	if isBlocked || isSpareInUse {
		branches.Journal = spareBranch
	}
	return branches, nil
}

// IsJournal reports whether a branch is, or once was, that of the journal pull request.
func (b Branches) IsJournal(name string) bool { return name == b.wanted || name == spareBranch }

// JournalRefspec fetches the journal branch. It is a pattern, since git fails on a plain name that the remote lacks.
func (b Branches) JournalRefspec() string {
	return "+refs/heads/" + b.Journal + "*:" + FetchedJournal + "*"
}

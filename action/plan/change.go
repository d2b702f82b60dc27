// Package plan works out what the journal gains from a run of commits. It groups them into merged changes (Scanner),
// finds each one's pull request (Lookup), and captures what they state, as their pull requests allow (Capture).
// It writes nothing.
package plan

import (
	"slices"

	"ctxjournal/action/github"
	"ctxjournal/internal/git"
	"ctxjournal/internal/trailer"
)

// Change is the commits that reach the default branch together: one pull request's, or one that was pushed.
type Change struct {
	commits []*git.Commit // as git has them, oldest first

	pull        *github.Pull    // nil for a direct push
	pullCommits []github.Commit // as they were on its branch; not read when a merge commit shows them
	review      reviewLessons
	err         error // why GitHub could not tell all that is needed
	afterGap    bool  // an earlier change could not be read in full

	isOfUnknownOrigin bool // it only stands for whoever left some waiting lessons

	recovered *git.Commit       // its squash commit, with the messages that the squash setting dropped
	outsiders []trailer.Trailer // the pins and replacements that outsiders wrote
}

// Proposed returns commits, which are newest first, as one change that is not merged yet. A merge queue has no pull request.
func Proposed(commits []*git.Commit, pull *github.Pull) []*Change {
	if len(commits) == 0 {
		return nil
	}
	change := &Change{commits: slices.Clone(commits), pull: asReviewed(pull)}
	slices.Reverse(change.commits)
	return []*Change{change}
}

// asReviewed returns a pull request without its description if it is a fork's, whose author can change that after review.
func asReviewed(pull *github.Pull) *github.Pull {
	if pull == nil || !pull.FromFork() {
		return pull
	}
	reviewed := *pull
	reviewed.Body = ""
	return &reviewed
}

func (c *Change) last() *git.Commit { return c.commits[len(c.commits)-1] }

func (c *Change) isFromFork() bool { return c.pull != nil && c.pull.FromFork() }

// isRebased reports whether a commit is one of the pull request's own, and so no squash.
func (c *Change) isRebased(commit *git.Commit) bool {
	return len(commit.Parents) < 2 && slices.ContainsFunc(c.pullCommits, func(own github.Commit) bool {
		return own.Detail.Author.When.Equal(commit.When) && flatten(own.Detail.Message) == flatten(commit.Message)
	})
}

// endsAtMerge reports whether the last commit is the one that merging the pull request made, as far as that is known.
func (c *Change) endsAtMerge() bool {
	return c.pull.MergeCommit == "" || c.pull.MergeCommit == c.last().ID
}

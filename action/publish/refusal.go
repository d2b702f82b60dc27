package publish

import (
	"errors"
	"fmt"
	"strings"

	"ctxjournal/action/github"
	"ctxjournal/internal/git"
	"ctxjournal/internal/text"
)

// strategy is how the journal is written. It changes as the remote shows what it will not take.
type strategy struct {
	propose   bool // on the journal branch, and not on the default branch
	sign      bool // with commits that GitHub makes through its API, and signs
	skipMerge bool // without merging the default branch into the journal branch
}

// refusal is a failure to move or delete a branch of the remote.
type refusal struct {
	branch string
	cause  error
}

func (r *refusal) Error() string { return fmt.Sprintf("writing to %s: %v", r.branch, r.cause) }
func (r *refusal) Unwrap() error { return r.cause }

// How GitHub words its reasons, to git and in the API.
var (
	lacksPermission = text.Pattern(`(?i)returned error: 40[13]|Permission to \S+ denied|Write access to repository not granted|Authentication failed|not accessible by`)
	needsSignatures = text.Pattern(`(?i)verified signatures`)
	needsPull       = text.Pattern(`(?i)through a pull request`)
	holdsWorkflow   = text.Pattern(`(?i)create or update workflow`)
	breaksRule      = text.Pattern(`(?i)GH006|GH013|protected branch|protected ref|rule violations`)
)

// unexplainedTries is how often a write is tried when the remote gives no reason that is known to last, as with a server error.
const unexplainedTries = 3

// adapt changes the strategy after the remote has refused a write to a branch that did not move, or fails if none is left.
// With the strategy unchanged, the write is worth trying again. Times counts the refusals of this strategy.
func (s *strategy) adapt(r *refusal, times int, mode Mode, defaultBranch string, say func(string, ...any)) error {
	reason := r.cause.Error()
	onDefault := r.branch == defaultBranch
	canPropose := onDefault && mode == Auto
	isRule := breaksRule().MatchString(reason) || needsPull().MatchString(reason)
	proposeInstead := func() {
		say("%s refused the commit, so the entries go to a pull request. The reason:\n%s", r.branch, strings.TrimSpace(reason))
		s.propose = true
	}
	switch {
	case lacksPermission().MatchString(reason):
		return fmt.Errorf("%w\nThe job needs the permission `contents: write`", r)
	case errors.Is(r, errUnsigned):
		return r
	case needsSignatures().MatchString(reason) && !s.sign:
		say("%s takes only signed commits, so GitHub makes them through its API.", r.branch)
		s.sign = true
		if canPropose && needsPull().MatchString(reason) {
			proposeInstead()
		}
	case holdsWorkflow().MatchString(reason) && !onDefault:
		if s.skipMerge {
			return fmt.Errorf("%w\nMerge or delete %s, or use a token that may write workflows", r, r.branch)
		}
		s.skipMerge = true
	case !isRule && times < unexplainedTries:
		say("Trying again after a failure in %v", r)
	case canPropose && (isRule || r.isRejection()):
		proposeInstead()
	case !isRule:
		return fmt.Errorf("%w\nThe next run will catch up", r)
	case onDefault:
		return fmt.Errorf("%w\nUse mode auto for a protected branch", r)
	default:
		return fmt.Errorf("%w\nLet the token push to %s, or name another in the input branch", r, r.branch)
	}
	return nil
}

// isRejection reports whether the remote turned the write down, as a hook of its own may, and is not just out of order.
func (r *refusal) isRejection() bool {
	return errors.Is(r, git.ErrRejected) || github.IsRefusal(r)
}

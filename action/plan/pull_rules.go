package plan

import (
	"slices"

	"ctxjournal/action/github"
	"ctxjournal/internal/boilerplate"
	"ctxjournal/internal/git"
	"ctxjournal/internal/revert"
	"ctxjournal/internal/trailer"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/statement"
)

// pullRules decides what becomes of a change's statements, by what is known of its pull request.
// Its methods read nothing else, and change nothing.
type pullRules struct {
	change     *Change
	extraKeys  []string
	trustForks bool

	// The rest is empty for a change with no pull request, or with one that could not be read.
	hasPull      bool
	link         string
	description  string // without its template
	revertReason string // which the description of a revert gives
	vetoed       bool   // by "Memory: none"
	spared       []trailer.Trailer
	described    trailer.Body // the description, as a message
}

// ruling is what becomes of one statement.
type ruling struct {
	statement statement.Statement
	dropped   bool
	limited   bool // it is an outsider's, and may not pin or replace
}

func newPullRules(change *Change, template boilerplate.Template, opts Options) pullRules {
	r := pullRules{change: change, extraKeys: opts.Config.Trailers, trustForks: opts.TrustForks}
	if change.pull == nil || change.err != nil {
		return r
	}
	r.hasPull, r.link, r.description = true, change.pull.URL, template.TakeOut(change.pull.Body)
	if reason, isRevert := revert.PullReason(change.pull.Title, r.description); isRevert {
		r.revertReason = reason
	}
	if bodies, err := trailer.Parse(asMessage(r.description), r.extraKeys); err == nil { // else it is too large, which capturing it says
		r.described = bodies[len(bodies)-1]
	}
	r.spared, r.vetoed = r.findVeto()
	return r
}

// findVeto looks for "Memory: none" in the description, and in the message that the merge itself was given.
// The trailers beside it are spared.
func (r pullRules) findVeto() (spared []trailer.Trailer, vetoed bool) {
	messages := []string{asMessage(r.description)}
	if merge := r.change.last(); merge.ID == r.change.pull.MergeCommit && !r.change.isRebased(merge) {
		messages = append(messages, merge.Message)
	}
	for _, message := range messages {
		bodies, err := trailer.Parse(message, r.extraKeys)
		if err != nil { // it is too large, which capturing it says
			continue
		}
		own := bodies[len(bodies)-1].Trailers
		if slices.ContainsFunc(own, func(t trailer.Trailer) bool { return t.Kind == trailer.None }) {
			spared, vetoed = append(spared, own...), true
		}
	}
	return spared, vetoed
}

// onCommit rules on a statement of one of the change's commits.
func (r pullRules) onCommit(s statement.Statement) ruling {
	switch {
	case !r.hasPull:
	case s.Revert == nil:
		if r.vetoed && !slices.ContainsFunc(r.spared, s.Repeats) {
			return ruling{statement: s, dropped: true}
		}
	case r.vetoed: // a revert is kept for what it retires, though without a bullet
		s.Kind, s.Text = "", ""
		if r.undoesOwnWork(s) {
			return ruling{statement: s, dropped: true}
		}
	case s.Kind == eventlog.Revert && r.undoesOwnWork(s):
		s.Unlisted = !s.Revert.HasReason()
	default:
		own := *s.Revert // Explain changes it
		s.Revert = &own
		s.Explain(r.revertReason)
	}
	s.SetUntil(r.describedUntil(s))
	return r.onAny(s)
}

// describedUntil returns the description's Memory-Until for a statement of a commit:
// that of the trailer which repeats it, or the one that stands there with no entry.
func (r pullRules) describedUntil(s statement.Statement) (until trailer.Trailer, found bool) {
	if i := slices.IndexFunc(r.described.Trailers, s.Repeats); i >= 0 {
		return r.described.UntilFor(i)
	}
	return r.described.SharedUntil()
}

// undoesOwnWork reports whether a revert undoes only the pull request's own commits.
func (r pullRules) undoesOwnWork(s statement.Statement) bool {
	isOutside := func(undone *git.Commit) bool {
		return !slices.ContainsFunc(r.change.commits, func(c *git.Commit) bool { return c.ID == undone.ID })
	}
	return len(s.Revert.Within) > 0 || len(s.Revert.Undoes) > 0 && !slices.ContainsFunc(s.Revert.Undoes, isOutside)
}

// descriptionCommits returns the change's last commit with the description for its body, so that the description's trailers
// can be read as that commit's. It returns no commit when there are none, or when that commit's message was made from the description.
func (r pullRules) descriptionCommits() []*git.Commit {
	if !trailer.Mentions(r.description, r.extraKeys) {
		return nil
	}
	last, pull := *r.change.last(), r.change.pull
	endsElsewhere := pull.MergedAt != nil && !r.change.endsAtMerge()
	// Where the description was made from the only commit instead, trailers may have been added to it since.
	isPrefilled := slices.ContainsFunc(r.change.pullCommits, func(own github.Commit) bool { return quotes(own.Detail.Message, r.description) })
	isInMessage := quotes(last.Message, pull.Body) && !isPrefilled && trailer.Mentions(last.Message, r.extraKeys)
	if endsElsewhere || isInMessage {
		return nil
	}
	last.Message = last.Subject() + "\n\n" + r.description
	return []*git.Commit{&last}
}

// onDescription returns the rule for the description's statements. They count once: not when they repeat a commit's, as
// GitHub's prefilled description does, and not when the log has entries from this pull request, whatever has been edited since.
func (r pullRules) onDescription(isInLog bool) func(statement.Statement) ruling {
	var inCommits []trailer.Trailer // as they were merged, and as they were written
	for _, c := range r.change.commits {
		inCommits = append(inCommits, trailersOf(c.Message, r.extraKeys)...)
	}
	for _, own := range r.change.pullCommits {
		inCommits = append(inCommits, trailersOf(own.Detail.Message, r.extraKeys)...)
	}
	return func(s statement.Statement) ruling {
		wasRead := isInLog && s.Replaces == "" || slices.ContainsFunc(inCommits, s.Repeats)
		if s.Revert != nil || wasRead {
			return ruling{statement: s, dropped: true}
		}
		return r.onAny(s)
	}
}

// onReview rules on a statement in a review or a comment. Its author can push, wherever the pull request came from.
func (r pullRules) onReview(s statement.Statement) ruling {
	return ruling{statement: s, dropped: s.Revert != nil || r.mustWait(s)}
}

// onAny holds back a statement that must wait, and takes away an outsider's power over the page's order and over other
// people's entries: their pin is an ordinary entry, their replacement is dropped, and their last day counts only for a new entry.
func (r pullRules) onAny(s statement.Statement) ruling {
	if r.mustWait(s) {
		return ruling{statement: s, dropped: true}
	}
	byOutsider := r.change.isFromFork() || r.change.isOfUnknownOrigin || slices.ContainsFunc(r.change.outsiders, s.Repeats)
	s.ByOutsider = byOutsider && !r.trustForks
	if !isPrivileged(s) || !s.ByOutsider {
		return ruling{statement: s}
	}
	s.Pinned = false
	return ruling{statement: s, dropped: s.Replaces != "", limited: true}
}

func isPrivileged(s statement.Statement) bool { return s.Pinned || s.Replaces != "" }

// mustWait reports whether a statement is left to a later run, since capturing it now could not be put right then.
func (r pullRules) mustWait(s statement.Statement) bool {
	retires := s.Replaces != "" || s.Revert != nil
	if r.change.afterGap && retires { // what it retires may not be captured yet
		return true
	}
	// A change that could not be read may be a fork's, and a revert's reason may be in its description.
	lacksReason := s.Kind == eventlog.Revert && !s.Revert.HasReason()
	needsPull := isPrivileged(s) || s.Until != "" || lacksReason
	return r.change.err != nil && needsPull
}

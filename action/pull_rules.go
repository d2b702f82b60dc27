package action

import (
	"slices"

	"ctxjournal/action/github"
	"ctxjournal/internal/git"
	"ctxjournal/internal/revert"
	"ctxjournal/internal/trailer"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/statement"
)

// pullRules adjusts what commits state by what is known of their pull requests.
type pullRules struct {
	*job
	history  *statement.History
	linked   map[string]bool // the pull requests that the log has entries from
	template []string
}

func (r *pullRules) apply(landings []*landing) error {
	byCommit := map[string]*statement.Commit{}
	for _, c := range r.history.Commits {
		byCommit[c.ID] = c
	}
	var all []*statement.Commit
	for _, l := range landings {
		var stated []*statement.Commit
		for _, c := range l.commits {
			if byCommit[c.ID] != nil {
				stated = append(stated, byCommit[c.ID])
			}
		}
		if l.pull != nil && l.err == nil {
			var err error
			if stated, err = r.withPull(l, stated); err != nil {
				return err
			}
		}
		for _, c := range stated {
			c.Statements = slices.DeleteFunc(c.Statements, func(s *statement.Statement) bool { return l.mustWait(s) || !r.admit(l, s) })
			if len(c.Statements) > 0 {
				all = append(all, c)
			}
		}
	}
	r.history.Commits = all
	return nil
}

// mustWait picks the statements that could not be put right later. With no answer, the commit may be a fork's,
// and a revert's reason may be in its description. After a gap, the entries to replace or retire may not be captured yet.
func (l *landing) mustWait(s *statement.Statement) bool {
	return l.afterGap && (s.Replaces != "" || s.Revert != nil) ||
		l.err != nil && (s.Pinned || s.Replaces != "" || s.Kind == eventlog.Revert && s.Revert.Reason == "")
}

func (r *pullRules) withPull(l *landing, stated []*statement.Commit) ([]*statement.Commit, error) {
	written := description(l.pull, r.template)
	reason, isRevert := revert.PullReason(l.pull.Title, written)
	spared, vetoed := r.veto(l, written)
	for _, c := range stated {
		c.Statements = slices.DeleteFunc(c.Statements, func(s *statement.Statement) bool { return vetoed && !survivesVeto(l, s, spared) })
		for _, s := range c.Statements {
			if s.Kind == eventlog.Revert && l.triedWithin(s) {
				s.Unlisted = s.Revert.Reason == ""
			} else if isRevert {
				s.Explain(reason)
			}
		}
	}
	described, err := r.readDescription(l, written)
	stated = append(stated, described...)
	for _, c := range stated {
		c.Link = l.pull.URL
	}
	return stated, err
}

// veto looks for "Memory: none" in the description, and in the message that the merge itself was given.
// The trailers beside it are spared.
func (r *pullRules) veto(l *landing, written string) (spared []trailer.Trailer, vetoed bool) {
	messages := []string{asMessage(written)}
	if merge := l.last(); merge.ID == l.pull.MergeCommit && !l.rebased(merge) {
		messages = append(messages, merge.Message)
	}
	for _, message := range messages {
		bodies, err := trailer.Parse(message, r.cfg.Trailers)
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

// survivesVeto keeps a revert for what it retires, though without a bullet.
func survivesVeto(l *landing, s *statement.Statement, spared []trailer.Trailer) bool {
	if s.Revert != nil {
		s.Kind, s.Text = "", ""
		return !l.triedWithin(s)
	}
	return slices.ContainsFunc(spared, s.Repeats)
}

// triedWithin reports whether a revert undoes only the pull request's own work.
func (l *landing) triedWithin(s *statement.Statement) bool {
	isOutside := func(undone *git.Commit) bool {
		return !slices.ContainsFunc(l.commits, func(c *git.Commit) bool { return c.ID == undone.ID })
	}
	return len(s.Revert.Within) > 0 || len(s.Revert.Undoes) > 0 && !slices.ContainsFunc(s.Revert.Undoes, isOutside)
}

// readDescription reads a description's trailers as the last commit's. They count once: not when they repeat a commit's, as
// GitHub's prefilled description does, not when the last message holds the description, and not when the log shows that
// they were read, whatever has been edited since.
func (r *pullRules) readDescription(l *landing, written string) ([]*statement.Commit, error) {
	last := *l.last()
	endsElsewhere := l.pull.MergedAt != nil && l.pull.MergeCommit != "" && l.pull.MergeCommit != last.ID
	if endsElsewhere || !trailer.Mentions(written, r.cfg.Trailers) || r.holdsDescription(l, written) {
		return nil, nil
	}
	last.Message = last.Subject() + "\n\n" + written
	read, err := statement.Read(r.repo, r.cfg, []*git.Commit{&last})
	if err != nil {
		return nil, err
	}
	r.history.Notes = append(r.history.Notes, read.Notes...)
	inCommits := r.commitTrailers(l)
	for _, c := range read.Commits {
		c.Statements = slices.DeleteFunc(c.Statements, func(s *statement.Statement) bool {
			wasRead := r.linked[l.pull.URL] && s.Replaces == "" || slices.ContainsFunc(inCommits, s.Repeats)
			return s.Revert != nil || wasRead
		})
	}
	return read.Commits, nil
}

// commitTrailers lists the trailers of a pull request's commits, as they were written and as they landed.
func (r *pullRules) commitTrailers(l *landing) []trailer.Trailer {
	var all []trailer.Trailer
	for _, c := range l.commits {
		all = append(all, r.trailersOf(c.Message)...)
	}
	for _, own := range l.answer.commits {
		all = append(all, r.trailersOf(own.Detail.Message)...)
	}
	return all
}

// holdsDescription tells a message made from the description from one whose only commit the description was made from:
// there, trailers may have been added since.
func (r *pullRules) holdsDescription(l *landing, written string) bool {
	message := l.last().Message
	fromCommit := slices.ContainsFunc(l.answer.commits, func(own github.Commit) bool { return opens(own.Detail.Message, written) })
	return opens(message, l.pull.Body) && !fromCommit && trailer.Mentions(message, r.cfg.Trailers)
}

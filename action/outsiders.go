package action

import (
	"slices"

	"ctxjournal/action/github"
	"ctxjournal/internal/git"
	"ctxjournal/internal/trailer"
	"ctxjournal/journal"
)

// admit takes away an outsider's power over the front page's order and over other people's entries.
// It makes their pin an ordinary entry, and reports false for their replacement.
func (r *pullRules) admit(l *landing, s *journal.Statement) bool {
	isPrivileged := s.Pinned || s.Replaces != ""
	byOutsider := l.pull.FromFork() || slices.ContainsFunc(l.outsiders, s.Repeats)
	if !isPrivileged || !byOutsider || r.in.trustForks {
		return true
	}
	const note = "Memory-Pinned and Memory-Replaces have no special effect from a fork, or from someone who cannot push, unless trust-forks is true"
	if !slices.Contains(r.history.Notes, note) {
		r.history.Notes = append(r.history.Notes, note)
	}
	s.Pinned = false
	return s.Replaces == ""
}

// findOutsiders lists the pins and replacements that outsiders wrote in a pull request between the repository's own branches.
// Its branch may have taken in a fork's commits, and anyone who can read the repository can open it and write its description.
func (j *job) findOutsiders(l *landing) ([]trailer.Trailer, error) {
	if l.pull.FromFork() || j.in.trustForks {
		return nil, nil
	}
	var found, inCommits []trailer.Trailer
	for _, c := range l.ownCommits() {
		privileged := j.privilegedTrailers(c.Message)
		if len(privileged) == 0 {
			continue
		}
		inCommits = append(inCommits, privileged...)
		pulls, err := j.api.PullsOf(c.ID)
		if err != nil && !github.IsUnknown(err) {
			return nil, err
		}
		if slices.ContainsFunc(pulls, func(p github.Pull) bool { return p.MergedAt != nil && p.FromFork() }) {
			found = append(found, privileged...)
		}
	}
	described := slices.DeleteFunc(j.privilegedTrailers(asMessage(l.pull.Body)), func(t trailer.Trailer) bool { return slices.Contains(inCommits, t) })
	if len(described) == 0 {
		return found, nil
	}
	isInsider, err := j.api.OpenedByInsider(l.pull)
	if !isInsider {
		found = append(found, described...)
	}
	return found, err
}

// ownCommits lists the commits of a pull request's branch, with their ids and messages as they were there.
func (l *landing) ownCommits() []*git.Commit {
	if len(l.last().Parents) > 1 {
		return l.commits[:len(l.commits)-1]
	}
	own := make([]*git.Commit, len(l.answer.commits))
	for i, c := range l.answer.commits {
		own[i] = &git.Commit{ID: c.ID, Message: c.Detail.Message}
	}
	return own
}

// privilegedTrailers lists those of a message that pin or replace.
func (j *job) privilegedTrailers(message string) []trailer.Trailer {
	return slices.DeleteFunc(j.trailersOf(message), func(t trailer.Trailer) bool { return t.Kind != trailer.Pinned && t.Kind != trailer.Replaces })
}

// trailersOf lists all the trailers of a message. One that is too large has none, and capturing it says so.
func (j *job) trailersOf(message string) []trailer.Trailer {
	bodies, _ := trailer.Parse(message, j.cfg.Trailers)
	var all []trailer.Trailer
	for _, body := range bodies {
		all = append(all, body.Trailers...)
	}
	return all
}

// asMessage gives a description a subject, so that it can be read as a commit message.
func asMessage(description string) string { return "Description\n\n" + description }

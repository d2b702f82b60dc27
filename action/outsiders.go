package action

import (
	"slices"
	"strings"

	"ctxjournal/action/github"
	"ctxjournal/internal/trailer"
	"ctxjournal/journal/statement"
)

// admit takes away an outsider's power over the front page's order and over other people's entries.
// It makes their pin an ordinary entry, and reports false for their replacement.
func (r *pullRules) admit(l *landing, s *statement.Statement) bool {
	isPrivileged := s.Pinned || s.Replaces != ""
	byOutsider := l.isFromFork() || slices.ContainsFunc(l.outsiders, s.Repeats)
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

func (l *landing) isFromFork() bool { return l.pull != nil && l.pull.FromFork() }

// findOutsiders lists the pins and replacements that outsiders wrote in a landing that is not a fork's. A branch may have taken
// in their commits, and anyone who can read the repository can open a pull request for it and write the description.
func (j *job) findOutsiders(l *landing) ([]trailer.Trailer, error) {
	if l.isFromFork() || j.in.trustForks {
		return nil, nil
	}
	commits, err := j.originalCommits(l)
	if err != nil {
		return nil, err
	}
	var found, inCommits []trailer.Trailer
	for _, c := range commits {
		privileged := j.privilegedTrailers(c.Detail.Message)
		if len(privileged) == 0 {
			continue
		}
		inCommits = append(inCommits, privileged...)
		isOutsiders, err := j.isByOutsider(c, l.pull != nil)
		if err != nil {
			return nil, err
		}
		if isOutsiders {
			found = append(found, privileged...)
		}
	}
	if l.pull == nil {
		return found, nil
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

// isByOutsider reports whether a commit was picked from an author who cannot push, or reached a pull request's branch from a fork.
func (j *job) isByOutsider(c github.Commit, isInPull bool) (bool, error) {
	committer := c.Detail.Committer.Email
	byGitHub := strings.HasPrefix(committer, "noreply@")
	wasPicked := committer != "" && !byGitHub && !strings.EqualFold(committer, c.Detail.Author.Email)
	if wasPicked {
		canPush, err := j.api.AuthorCanPush(c.ID)
		return !canPush, err
	}
	if !isInPull {
		return false, nil
	}
	pulls, err := j.api.PullsOf(c.ID)
	if github.IsUnknown(err) {
		return false, nil
	}
	return slices.ContainsFunc(pulls, func(p github.Pull) bool { return p.MergedAt != nil && p.FromFork() }), err
}

// originalCommits lists the commits of a landing as they were before GitHub merged them. It may leave out those without trailers.
func (j *job) originalCommits(l *landing) ([]github.Commit, error) {
	inGit := l.commits
	if l.pull != nil {
		if len(l.last().Parents) < 2 {
			return l.answer.commits, nil
		}
		inGit = inGit[:len(inGit)-1]
	}
	var commits []github.Commit
	for _, c := range inGit {
		if !trailer.Mentions(c.Message, j.cfg.Trailers) {
			continue
		}
		committer, err := j.repo.Committer(c.ID)
		if err != nil {
			return nil, err
		}
		original := github.Commit{ID: c.ID}
		original.Detail.Message, original.Detail.Author.Email, original.Detail.Committer.Email = c.Message, c.Author, committer
		commits = append(commits, original)
	}
	return commits, nil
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

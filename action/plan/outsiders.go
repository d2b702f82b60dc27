package plan

import (
	"errors"
	"slices"
	"strings"

	"ctxjournal/action/github"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/trailer"
	"ctxjournal/journal/waiting"
)

// outsiderSearch finds the pins and replacements that outsiders wrote in a change that is not a fork's. A branch may have
// taken in their commits, and anyone who can read the repository can open a pull request for it and write the description.
type outsiderSearch struct {
	api       *github.Client
	repo      *git.Repo
	extraKeys []string
	waiting   string // the folder of lessons
}

func (o outsiderSearch) in(change *Change) ([]trailer.Trailer, error) {
	commits, err := o.originalCommits(change, func(c *git.Commit) bool { return trailer.Mentions(c.Message, o.extraKeys) })
	if err != nil {
		return nil, err
	}
	var found, inCommits []trailer.Trailer
	for _, c := range commits {
		privileged := o.privilegedTrailers(c.Detail.Message)
		if len(privileged) == 0 {
			continue
		}
		inCommits = append(inCommits, privileged...)
		byOutsider, err := o.isByOutsider(c, change.pull != nil)
		if err != nil {
			return nil, err
		}
		if byOutsider {
			found = append(found, privileged...)
		}
	}
	if change.pull == nil {
		return found, nil
	}
	described := o.privilegedTrailers(asMessage(change.pull.Body))
	described = slices.DeleteFunc(described, func(t trailer.Trailer) bool { return slices.Contains(inCommits, t) })
	if len(described) == 0 {
		return found, nil
	}
	isInsider, err := o.api.OpenedByInsider(change.pull)
	if !isInsider {
		found = append(found, described...)
	}
	return found, err
}

// inLessons finds outsiders' pins and replacements in the files of waiting lessons that some of the change's commits write.
// After a squash or a rebase, any commit of the pull request may have written one.
func (o outsiderSearch) inLessons(change *Change, commits []*git.Commit) (found []trailer.Trailer, err error) {
	for _, c := range commits {
		written, err := filesWrittenBy(o.repo, c, o.waiting)
		if err != nil {
			return nil, err
		}
		var privileged []trailer.Trailer
		for file := range written {
			content, err := files.Limited(o.repo.At(c.ID), trailer.MaxBytes).Read(file)
			if err != nil && !errors.Is(err, files.ErrNotFile) && !errors.Is(err, files.ErrTooLarge) {
				return nil, err
			}
			lesson, _ := waiting.Parse(file, content)
			privileged = append(privileged, privilegedAmong(lesson.Body.Trailers)...)
		}
		if len(privileged) == 0 {
			continue
		}
		if byOutsider, err := o.mayBeByOutsider(change, c); err != nil {
			return nil, err
		} else if byOutsider {
			found = append(found, privileged...)
		}
	}
	return found, nil
}

// mayBeByOutsider reports whether an outsider wrote a commit of the change, or one that was squashed into it.
func (o outsiderSearch) mayBeByOutsider(change *Change, c *git.Commit) (bool, error) {
	originals, err := o.originalCommits(change, func(other *git.Commit) bool { return other == c })
	for _, original := range originals {
		if byOutsider, err := o.isByOutsider(original, change.pull != nil); byOutsider || err != nil {
			return byOutsider, err
		}
	}
	return false, err
}

// isByOutsider reports whether a commit was picked from an author who cannot push, or reached a pull request's branch from a fork.
func (o outsiderSearch) isByOutsider(c github.Commit, isInPull bool) (bool, error) {
	committer := c.Detail.Committer.Email
	byGitHub := strings.HasPrefix(committer, "noreply@")
	wasPicked := committer != "" && !byGitHub && !strings.EqualFold(committer, c.Detail.Author.Email)
	if wasPicked {
		canPush, err := o.api.AuthorCanPush(c.ID)
		return !canPush, err
	}
	if !isInPull {
		return false, nil
	}
	pulls, err := o.api.PullsOf(c.ID)
	if github.IsUnknown(err) {
		return false, nil
	}
	return slices.ContainsFunc(pulls, func(p github.Pull) bool { return p.MergedAt != nil && p.FromFork() }), err
}

// originalCommits lists the commits of a change as they were before GitHub merged them. It may leave out those that are not wanted.
func (o outsiderSearch) originalCommits(change *Change, wanted func(*git.Commit) bool) ([]github.Commit, error) {
	inGit := change.commits
	if change.pull != nil {
		if len(change.last().Parents) < 2 {
			return change.pullCommits, nil
		}
		inGit = inGit[:len(inGit)-1]
	}
	var commits []github.Commit
	for _, c := range inGit {
		if !wanted(c) {
			continue
		}
		committer, err := o.repo.Committer(c.ID)
		if err != nil {
			return nil, err
		}
		original := github.Commit{ID: c.ID}
		original.Detail.Message, original.Detail.Author.Email, original.Detail.Committer.Email = c.Message, c.Author, committer
		commits = append(commits, original)
	}
	return commits, nil
}

// privilegedTrailers lists those of a message that pin or replace, and the entries that get a last day.
func (o outsiderSearch) privilegedTrailers(message string) []trailer.Trailer {
	return privilegedAmong(trailersOf(message, o.extraKeys))
}

func privilegedAmong(all []trailer.Trailer) []trailer.Trailer {
	hasLastDay := slices.ContainsFunc(all, func(t trailer.Trailer) bool { return t.Kind == trailer.Until })
	return slices.DeleteFunc(all, func(t trailer.Trailer) bool {
		mayExpire := hasLastDay && t.StatesEntry()
		return t.Kind != trailer.Pinned && t.Kind != trailer.Replaces && !mayExpire
	})
}

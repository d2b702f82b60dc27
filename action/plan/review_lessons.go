package plan

import (
	"fmt"
	"strings"

	"ctxjournal/action/github"
	"ctxjournal/internal/config"
	"ctxjournal/internal/git"
	"ctxjournal/internal/trailer"
	"ctxjournal/journal/statement"
)

// reviewLessons is what the people who can push left for the journal in a pull request's reviews and comments.
type reviewLessons struct {
	comments []lessonComment
	notes    []string // why some were not taken
}

// lessonComment is a review or a comment that has trailers.
type lessonComment struct {
	trailers []trailer.Trailer
	path     string // the file that it is about, or ""
}

// readReviewLessons reads a merged pull request's discussion. A token that may not read it only loses those lessons.
func readReviewLessons(api *github.Client, pull *github.Pull) (reviewLessons, error) {
	var found reviewLessons
	discussion, err := api.Discussion(pull.Number)
	if github.IsInaccessible(err) {
		found.notes = append(found.notes, fmt.Sprintf("the reviews and comments of #%d were not all read: %v", pull.Number, err))
	} else if err != nil {
		return found, err
	}
	for _, comment := range discussion {
		trailers := trailer.InComment(comment.Body)
		if len(trailers) == 0 || comment.User.IsBot() {
			continue
		}
		canPush, err := api.CommenterCanPush(comment)
		switch {
		case err != nil:
			return found, err
		case canPush:
			found.comments = append(found.comments, lessonComment{trailers, comment.Path})
		default:
			found.notes = append(found.notes, fmt.Sprintf("a Memory: line on #%d was not captured, since its author, %s, cannot push", pull.Number, comment.User.Login))
		}
	}
	return found, nil
}

// asCommit returns a change's last commit with the comment's trailers for its body, so that they can be read as that commit's.
func (c lessonComment) asCommit(last git.Commit) *git.Commit {
	var body strings.Builder
	for _, t := range c.trailers {
		fmt.Fprintf(&body, "\n\n%s: %s", t.Key, t.Text)
	}
	last.Message = trailer.Subject(last.Subject()) + body.String()
	return &last
}

// addReviewLessons adds to a history what a change's reviewers left.
func addReviewLessons(to *statement.History, rules pullRules, cfg config.Config) error {
	change := rules.change
	if !rules.hasPull || !change.endsAtMerge() {
		return nil
	}
	to.Notes = append(to.Notes, change.review.notes...)
	for _, comment := range change.review.comments {
		read, err := statement.Read(to.Repo, cfg, []*git.Commit{comment.asCommit(*change.last())})
		if err != nil {
			return err
		}
		to.Notes = append(to.Notes, read.Notes...)
		for _, c := range read.Commits {
			if comment.path != "" && !cfg.Has(comment.path) {
				c.SetPaths(comment.path)
			}
			addRuled(to, c, rules.link, rules.onReview)
		}
	}
	return nil
}

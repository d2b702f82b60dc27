package revert

import (
	"cmp"
	"strings"

	"ctxjournal/internal/git"
	"ctxjournal/internal/text"
	"ctxjournal/internal/trailer"
)

// mergedPull opens the subject of GitHub's merge commit.
const mergedPull = "Merge pull request #"

// PullOf returns the number of the GitHub pull request that a subject says it came from, or "".
func PullOf(subject string) string {
	if rest, isMerge := strings.CutPrefix(subject, mergedPull); isMerge {
		return rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789"))]
	}
	if bare := withoutGitHubPull(subject); len(bare) < len(subject) {
		return strings.Trim(subject[len(bare):], " (#)")
	}
	return ""
}

// withoutPull drops the number that a host adds to the end of a squash's subject.
func withoutPull(subject string) string {
	bare, _ := trailer.CutPullSuffix(subject)
	return bare
}

// withoutGitHubPull drops only a number in GitHub's form, " (#N)".
func withoutGitHubPull(subject string) string {
	if bare, number := trailer.CutPullSuffix(subject); strings.HasPrefix(number, "#") && strings.HasSuffix(subject, "("+number+")") {
		return bare
	}
	return subject
}

// subjectKey is equal for the spellings of one subject: with and without a host's words and numbers, and in either of git's
// wordings of a reverted revert.
func subjectKey(subject string) string {
	subject = titleOf(subject)
	for bare := withoutPull(subject); bare != subject; bare = withoutPull(subject) {
		subject = bare
	}
	if inner, found := strings.CutPrefix(subject, `Reapply "`); found {
		return `Revert "Revert "` + inner + `"`
	}
	return subject
}

func sameSubject(a, b string) bool { return subjectKey(a) == subjectKey(b) }

// titleOf is a subject without the words that a host puts before a pull request's title.
func titleOf(subject string) string { return cmp.Or(trailer.PullIn(subject).Title, subject) }

// title is a commit's subject or, for a host's merge or squash, the title of its pull request.
func title(c *git.Commit) string {
	if pull := trailer.PullIn(c.Message); pull.Title != "" && !strings.HasPrefix(c.Subject(), pull.Title) {
		return text.Clean(pull.Title)
	}
	return text.Clean(c.Subject())
}

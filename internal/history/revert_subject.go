package history

import (
	"strings"

	"ctxjournal/internal/git"
	"ctxjournal/internal/text"
)

// mergedPull opens the subject of GitHub's merge commit.
const mergedPull = "Merge pull request #"

// PullOf returns the number of the pull request that a subject says it came from, or "".
func PullOf(subject string) string {
	if rest, isMerge := strings.CutPrefix(subject, mergedPull); isMerge {
		return rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789"))]
	}
	if bare := withoutPull(subject); len(bare) < len(subject) {
		return strings.Trim(subject[len(bare):], " (#)")
	}
	return ""
}

// withoutPull drops the " (#N)" that GitHub adds to a squash's subject.
func withoutPull(subject string) string {
	digits, closes := strings.CutSuffix(subject, ")")
	bare, opens := strings.CutSuffix(strings.TrimRight(digits, "0123456789"), "(#")
	if !closes || !opens || bare == "" || strings.HasSuffix(digits, "#") {
		return subject
	}
	return strings.TrimRight(bare, " ")
}

// subjectKey is equal for the spellings of one subject: with and without pull request numbers, and in either of git's
// wordings of a reverted revert.
func subjectKey(subject string) string {
	for bare := withoutPull(subject); bare != subject; bare = withoutPull(subject) {
		subject = bare
	}
	if inner, found := strings.CutPrefix(subject, `Reapply "`); found {
		return `Revert "Revert "` + inner + `"`
	}
	return subject
}

func sameSubject(a, b string) bool { return subjectKey(a) == subjectKey(b) }

// title is a commit's subject or, for GitHub's merge commit, the title of its pull request.
func title(c *git.Commit) string {
	subject := c.Subject()
	if strings.HasPrefix(subject, mergedPull) {
		_, body, _ := strings.Cut(c.Message, "\n")
		if line, _, _ := strings.Cut(strings.TrimSpace(body), "\n"); line != "" {
			subject = line
		}
	}
	return text.Clean(subject)
}

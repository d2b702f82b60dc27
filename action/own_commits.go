package action

import (
	"fmt"
	"strings"

	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
)

const commitSubject = "Update the project journal"

// The last line of each of the Action's commits says which branch it was made for.
const (
	directTrailer   = "Journal-Update: direct"
	proposedTrailer = "Journal-Update: proposed"
	// oldDirectLine is what earlier versions wrote on the default branch. On the journal branch they wrote nothing.
	oldDirectLine = "[skip ci]"
)

// isOwn reports whether the Action made a commit. One that GitHub signed has the token's App for its author.
func (j *job) isOwn(c *git.Commit) bool {
	hasTrailer := strings.Contains(c.Message, directTrailer) || strings.Contains(c.Message, proposedTrailer)
	byApp := hasTrailer && strings.Contains(c.Author, "[bot]@")
	return c.Subject() == commitSubject && (c.Author == j.botEmail() || byApp)
}

// isProposal reports whether the Action made a commit for the journal branch.
func (j *job) isProposal(c *git.Commit) bool {
	return j.isOwn(c) && !strings.Contains(c.Message, directTrailer) && !strings.Contains(c.Message, oldDirectLine)
}

func (j *job) byPerson(c *git.Commit) bool { return c.Author != j.botEmail() && !j.isOwn(c) }

func commitMessage(body, trailer string) string {
	return commitSubject + "\n\n" + body + "\n\n" + trailer + "\n"
}

// countsMessage holds counts alone, since other people's words in it could read as trailers or close issues.
func (j *job) countsMessage(trailer string) string {
	result := j.outcome.result
	return commitMessage(fmt.Sprintf("%s captured, %d retired, %d pruned; %s repaired.",
		entries(len(result.Captured)), len(result.Retired), len(result.Pruned), routeCount(j.outcome.repaired)), trailer)
}

func (j *job) mergeMessage() string {
	return commitMessage("Merge "+j.event.branch()+".", proposedTrailer)
}

// commit stores a commit whose files are those of base, a tree or a commit, with the edits made.
func (j *job) commit(base string, edits []files.Edit, message string, parents ...string) (string, error) {
	tree, err := j.repo.WriteTree(base, edits)
	if err != nil {
		return "", err
	}
	id, err := j.repo.NewCommit(tree, message, parents...)
	j.made[id] = true
	return id, err
}

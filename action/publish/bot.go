package publish

import (
	"net/url"
	"strings"

	"ctxjournal/internal/git"
)

// BotName is the author of the Action's commits.
const BotName = "github-actions[bot]"

const commitSubject = "Update the project journal"

// The last line of each of the Action's commits says which branch it was made for.
const (
	directTrailer   = "Journal-Update: direct"
	proposedTrailer = "Journal-Update: proposed"
	// oldDirectLine is what earlier versions wrote on the default branch. On the journal branch they wrote nothing.
	oldDirectLine = "[skip ci]"
)

func commitMessage(body, trailer string) string {
	return commitSubject + "\n\n" + body + "\n\n" + trailer + "\n"
}

func mergeMessage(branch string) string { return commitMessage("Merge "+branch+".", proposedTrailer) }

// Bot is the account that the Action commits as.
type Bot struct{ Email string }

// BotOf returns the Actions bot of a GitHub server.
func BotOf(serverURL string) Bot {
	server, err := url.Parse(serverURL)
	if err != nil || server.Hostname() == "" || server.Hostname() == "github.com" {
		return Bot{"41898282+" + BotName + "@users.noreply.github.com"}
	}
	return Bot{BotName + "@users.noreply." + server.Hostname()}
}

// Made reports whether the Action made a commit. One that GitHub signed has the token's App for its author.
func (b Bot) Made(c *git.Commit) bool {
	hasTrailer := strings.Contains(c.Message, directTrailer) || strings.Contains(c.Message, proposedTrailer)
	byApp := hasTrailer && strings.Contains(c.Author, "[bot]@")
	return c.Subject() == commitSubject && (c.Author == b.Email || byApp)
}

// proposed reports whether the Action made a commit for the journal branch.
func (b Bot) proposed(c *git.Commit) bool {
	return b.Made(c) && !strings.Contains(c.Message, directTrailer) && !strings.Contains(c.Message, oldDirectLine)
}

func (b Bot) isByPerson(c *git.Commit) bool { return c.Author != b.Email && !b.Made(c) }

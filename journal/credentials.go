package journal

import (
	"ctxjournal/internal/secret"
	"ctxjournal/journal/statement"
)

// noteCredentials warns of a credential in a revert's message. `git revert` runs no commit-msg hook, which warns of the others.
func (j *Journal) noteCredentials(c *statement.Commit) {
	if warning := secret.Warning(c.Message); warning != "" {
		j.note("warning: %s", warning)
	}
}

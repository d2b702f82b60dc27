package journal

import "ctxjournal/internal/secret"

// noteCredentials warns of a credential in a revert's message. `git revert` runs no commit-msg hook, which warns of the others.
func (j *Journal) noteCredentials(c *Stated) {
	if warning := secret.Warning(c.Message); warning != "" {
		j.note("warning: %s", warning)
	}
}

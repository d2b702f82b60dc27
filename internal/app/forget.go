package app

import (
	"os"

	"ctxjournal/internal/agenthook"
	"ctxjournal/journal"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/prune"
)

// Forget takes the text of entries out of the journal's files. That text may be a secret, so no line of Done has it.
func (w *Workspace) Forget(o EntryOptions) (*EntryResult, error) {
	forget := func(tx *journal.Transaction, id string) (string, error) {
		was, err := tx.Forget(id, w.today())
		if was.State == eventlog.Forgotten {
			return was.ID + " is forgotten already", err
		}
		return "forgot " + was.ID + "; commits that are already made still hold its text", err
	}
	defer os.Remove(w.Repo.CacheFile()) //nolint:errcheck // usually there is none; it may hold a name from the text
	defer agenthook.DropIndex(w.env.TempDir, w.Repo.Root)
	return w.changeEntries(o, forget, w.forgetWaiting, prune.Job.Nothing)
}

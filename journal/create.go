package journal

import (
	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
)

const pageHeader = "# Memory\n"

// logHeader ends in a bullet, so that events continue its list and no blank line has to be merged.
// The comments keep formatters from rewrapping or re-escaping that list.
const logHeader = `# Memory log

Every event in the project's memory, one a line, written by ctxjournal.

<!-- markdownlint-disable -->
<!-- prettier-ignore -->
- Format 1: date, id/generation, event, text, details. For each id, the highest generation holds.
`

// Create adds the memory file, the log and the archive to a draft that lacks them.
// They are made at once because reverting a commit that created a file conflicts with every later change to it.
func Create(draft *files.Draft, cfg config.Config) error {
	for _, file := range []struct{ path, content string }{{cfg.Memory, pageHeader}, {cfg.Log, logHeader}, {cfg.Archive(), archiveHeader}} {
		exists, err := files.Exists(draft, file.path)
		if err == nil && !exists {
			err = draft.Write(file.path, file.content)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

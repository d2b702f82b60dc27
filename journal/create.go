package journal

import (
	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/journal/archive"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
)

// Create adds the memory file, the log and the archive to a draft that lacks them.
// They are made at once because reverting a commit that created a file conflicts with every later change to it.
func Create(draft *files.Draft, location config.Location) error {
	for _, file := range []struct{ path, content string }{{location.Memory, page.Header}, {location.Log, eventlog.Header}, {location.Archive(), archive.Header}} {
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

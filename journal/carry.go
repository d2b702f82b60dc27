package journal

import (
	"strings"

	"ctxjournal/internal/adr"
	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
)

// Carry repeats edits that were made to one snapshot on a draft of another, such as the index or
// the work tree, and keeps whatever differs there. A file that the draft has deleted stays deleted.
func Carry(draft *files.Draft, cfg config.Config, edits []files.Edit) error {
	for _, edit := range edits {
		from := files.Snapshot(draft)
		if edit.Path == cfg.Memory {
			from = files.Limited(draft, MaxPageSize)
		}
		current, exists, err := files.ReadOrEmpty(from, edit.Path)
		switch {
		case err != nil:
		case edit.Delete && exists && adr.SameText(edit.Path, current, edit.Before): // a record may have been marked since
			err = draft.Remove(edit.Path)
		case edit.Delete, !exists && !edit.Create:
		default:
			err = draft.Write(edit.Path, KindOf(cfg, edit.Path).Merge(edit.Before, current, edit.After))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// CrashSafe sets the interim content of the memory file in a batch that Carry made: its old and new bullets together.
// Text bound for the archive is written there first and then leaves at once, since a later commit may not see that file.
func CrashSafe(cfg config.Config, edits []files.Edit) []files.Edit {
	archived := ""
	for i, edit := range edits {
		switch edit.Path {
		case cfg.Archive():
			edits[i].Interim, archived = edit.After, strings.TrimPrefix(edit.After, edit.Before)
		case cfg.Memory:
			edits[i].Interim = withOldText(withoutArchived(cfg, edit.Before, archived), edit.After)
		}
	}
	return edits
}

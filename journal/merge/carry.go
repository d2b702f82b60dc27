package merge

import (
	"cmp"

	"ctxjournal/internal/adr"
	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/journal/page"
)

// Carry repeats edits that were made to one snapshot on a draft of another, such as the index or
// the work tree, and keeps whatever differs there. A file that the draft has deleted stays deleted.
func Carry(draft *files.Draft, loc config.Location, edits []files.Edit) error {
	for _, edit := range edits {
		from, kind := files.Snapshot(draft), KindOf(loc, edit.Path)
		if kind == PageFile {
			from = files.Limited(draft, page.MaxSize)
		}
		current, exists, err := files.ReadOrEmpty(from, edit.Path)
		err = cmp.Or(err, kind.checkFormat(current))
		switch {
		case err != nil:
		case edit.Delete && exists && adr.SameText(edit.Path, current, edit.Before): // a record may have been marked since
			err = draft.Remove(edit.Path)
		case edit.Delete, !exists && !edit.Create:
		default:
			err = draft.Write(edit.Path, kind.Merge(edit.Before, current, edit.After))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

package merge

import (
	"cmp"

	"ctxjournal/internal/adr"
	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/journal/page"
)

// Carry repeats edits that were made to one snapshot on a draft of another, such as the index or
// the work tree, and keeps whatever differs there. A file that the draft has deleted stays deleted,
// and a package's page that it has moved gets the edit where it is now.
func Carry(draft *files.Draft, loc config.Location, edits []files.Edit) error {
	for _, edit := range edits {
		from, kind := files.Snapshot(draft), KindOf(loc, edit.Path)
		if kind == PageFile {
			from = files.Limited(draft, page.MaxSize)
		}
		current, exists, err := files.ReadOrEmpty(from, edit.Path)
		isMissingPage := err == nil && !exists && kind == PageFile
		if id := page.IDIn(edit.Before); isMissingPage && id != "" {
			edit.Path, current, err = findMoved(draft, id)
			exists = edit.Path != ""
		}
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

// findMoved returns the path and the text of the package's page with an id. Both are "" if a draft has none.
func findMoved(draft *files.Draft, id string) (file, content string, err error) {
	candidates, err := files.Find(draft, config.PackagePage)
	for _, file := range candidates {
		if content, _ := page.ReadText(draft, file); page.IDIn(content) == id { // what cannot be read is no page
			return file, content, nil
		}
	}
	return "", "", err
}

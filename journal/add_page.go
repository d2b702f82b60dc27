package journal

import (
	"ctxjournal/internal/files"
	"ctxjournal/internal/text"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
)

// AddPage gives a folder a page of its own, unless it has one, and moves the entries about that folder to it.
// A MEMORY.md that is there already becomes the page, and keeps its text.
func (tx *Transaction) AddPage(folder, today string) error {
	p, err := tx.pageIn(folder)
	if err != nil {
		return err
	}
	file := tx.cfg.In(folder).Memory
	content, exists, err := files.ReadOrEmpty(files.Limited(tx.draft, page.MaxSize), file)
	if err != nil {
		return err
	}
	if p == nil || p.Folder != folder {
		id := tx.log.NewPageID(folder)
		tx.log.Add(eventlog.NewPageEvent(id, folder, today))
		p = tx.log.Page(id)
		if !exists {
			content, exists = text.WithLineEnd(page.Header, tx.now.top.page.EOL), true
		}
	}
	if exists { // else only git has it
		delete(tx.now.packagePages, p.ID)
		if err := tx.draft.Write(file, page.WithMarker(content, p.ID)); err != nil {
			return err
		}
	}
	f := tx.now.packagePage(p)
	if f.problem == nil {
		tx.gather(f, isAbout)
	}
	return f.problem
}

package journal

import (
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/files"
	"ctxjournal/internal/packages"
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
		tx.gather(f)
	}
	return f.problem
}

// gather moves to a page the entries about its folder that are on a page above it.
// A bullet that a person has moved or deleted stays as it is.
func (tx *Transaction) gather(f *pageFile) {
	folder, count := f.location.Folder, 0
	placed := map[*pageFile]map[*eventlog.Entry]bool{}
	for _, e := range tx.log.Entries {
		isAbove := e.Folder == "" || strings.HasPrefix(folder, e.Folder+"/")
		if !e.Holds() || !isAbove || !isAbout(e, folder) || tx.deletedByHand(e) {
			continue
		}
		from := tx.now.pageOf(e)
		if placed[from] == nil {
			placed[from] = movedByHand(from, from.owners(tx.log.Entries))
		}
		if !placed[from][e] {
			tx.move(e, f.place().For(e.Scope()))
			count++
		}
	}
	if count > 0 {
		tx.pagesChanged = true
		tx.note("moved %s about %s to %s", text.Count(count, "entry", "entries"), folder, f.location.Memory)
	}
}

// movedByHand finds the entries that a person has put under Pinned, or in a section of their own.
func movedByHand(f *pageFile, owners page.Owners) map[*eventlog.Entry]bool {
	moved := map[*eventlog.Entry]bool{}
	for s, b := range f.page.Blocks {
		if e := owners[b]; e != nil && (!s.HoldsEntries() || s.IsPinned() && !e.Pinned) {
			moved[e] = true
		}
	}
	return moved
}

// isAbout reports whether an entry came from inside a folder.
func isAbout(e *eventlog.Entry, folder string) bool {
	if files.AtOrBelow(e.Scope(), folder) {
		return true
	}
	paths := slices.DeleteFunc(e.Paths(), packages.IsIncidental)
	isOutside := func(name string) bool { return !files.AtOrBelow(path.Clean(name), folder) }
	return len(paths) > 0 && !slices.ContainsFunc(paths, isOutside)
}

// move logs that an entry is now in another place. Finish moves its bullet.
func (tx *Transaction) move(e *eventlog.Entry, to eventlog.Place) {
	ev := e.NewEvent(eventlog.WasReworded, e.Day)
	ev.Place = to
	tx.touch(e.ID).needsBullet = true
	tx.record(ev)
}

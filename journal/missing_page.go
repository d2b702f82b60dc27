package journal

import (
	"cmp"
	"slices"

	"ctxjournal/internal/files"
	"ctxjournal/internal/text"
	"ctxjournal/journal/archive"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
)

// followMissing deals with a page whose marker is in no file. Either it was moved without its marker, which it then gets back, or it was deleted.
func (tx *Transaction) followMissing(p *eventlog.Page, f *pageFile) error {
	last, err := tx.lastJournalWith(f.location.Memory)
	if err != nil {
		return err
	}
	file, content := tx.movedUnchanged(f.location.Memory, last)
	if file == "" {
		return tx.closePage(p, f, last)
	}
	if err := tx.draft.Write(file, page.WithMarker(content, p.ID)); err != nil {
		return err
	}
	delete(tx.now.packagePages, p.ID)
	return tx.follow(p)
}

// movedUnchanged finds a new file with the text that an earlier journal had at a page's path. file is "" if there is none.
func (tx *Transaction) movedUnchanged(from string, earlier *Journal) (file, content string) {
	was, err := page.ReadText(earlier.files, from)
	if err != nil || page.IDIn(was) != "" {
		return "", ""
	}
	for _, file := range tx.now.pagePaths {
		content, err := page.ReadText(tx.draft, file)
		if err != nil || content != was || !tx.now.mayBePage(file) {
			continue
		}
		if existed, _ := files.Exists(earlier.files, file); !existed { // what cannot be read counts as new
			return file, content
		}
	}
	return "", ""
}

// closePage keeps all that was on a page that someone deleted. Its hand-written text goes to the archive.
// Its entries go to the page above if the folder is still there, and else count as pruned.
func (tx *Transaction) closePage(p *eventlog.Page, f *pageFile, last *Journal) error {
	if old := last.log.Page(p.ID); old != nil {
		if err := tx.archiveHandWritten(last, last.packagePage(old)); err != nil {
			return err
		}
	}
	wasDeleted := func(e *eventlog.Entry) bool {
		old := last.log.ByID[e.ID]
		wasLive := old != nil && old.State == eventlog.Live
		return wasLive && tx.byEntry[e] == nil && last.DeletedByHand(old)
	}
	folderRemains := files.NewFolderCache(tx.draft).Exists(p.Folder)
	var moving []*eventlog.Entry
	for _, e := range f.entriesAmong(tx.log.Entries) {
		switch {
		case e.State != eventlog.Live || e.BulletDeleted:
		case wasDeleted(e): // only the page showed that its bullet was deleted by hand, so the log must now say it
			tx.log.Add(&eventlog.Event{Day: e.Day, ID: e.ID, Verb: eventlog.WasPruned})
			tx.log.Add(&eventlog.Event{Day: e.Day, ID: e.ID, Verb: eventlog.WasDeleted})
		case folderRemains || e.Pinned:
			moving = append(moving, e)
		}
	}
	tx.logPage(f, eventlog.Deleted)
	for _, e := range moving {
		above, err := tx.placeFor(p.Folder, e.Scope())
		if err != nil {
			return err
		}
		tx.move(e, above)
	}
	tx.note("%s is gone; %s keeps its entries, and `ctxjournal recall` finds them", f.location.Memory, tx.cfg.Log)
	return nil
}

// lastJournalWith returns the journal of the last commit that had a deleted file. It is empty if this clone has none.
func (tx *Transaction) lastJournalWith(file string) (*Journal, error) {
	commits, err := tx.now.repo.Log("-n", "1", "--ignore-missing", cmp.Or(tx.tip, "HEAD"), "--", ":(literal)"+file)
	if err != nil {
		return nil, err
	}
	for _, c := range commits {
		for _, id := range slices.Concat([]string{c.ID}, c.Parents) {
			if blob, _ := tx.now.repo.At(id).BlobID(file); blob != "" { // a shallow clone may lack that commit
				return tx.now.at(id)
			}
		}
	}
	return tx.now.at("")
}

// archiveHandWritten adds to the archive all that people wrote on a page of an earlier journal.
func (tx *Transaction) archiveHandWritten(earlier *Journal, f *pageFile) error {
	owners, rest := f.owners(earlier.log.Entries), f.page
	rest.TakeOut(rest.SummaryBlocks())
	rest.Remove(func(_ *page.Section, b *page.Block) bool { return owners[b] != nil || page.IsMarker(b) })
	rest.FixGaps()
	a, err := archive.Read(tx.draft, f.location)
	if err != nil {
		return err
	}
	links := archive.NewLinks(page.Parse(""), f.location) // no heading stays on the page
	var leaving []archive.Leaving
	for _, n := range rest.Outline(page.AnyDay).Children {
		if !a.Holds(n, links) {
			leaving = append(leaving, archive.Leaving{Node: n, Age: n.Date()})
		}
	}
	if len(leaving) == 0 {
		return nil
	}
	a.Add(leaving, text.LineEnd(a.Content), links)
	tx.note("moved the hand-written text of %s to %s", f.location.Memory, tx.cfg.Archive())
	return tx.draft.Write(tx.cfg.Archive(), a.Content)
}

package journal

import (
	"cmp"
	"path"
	"slices"

	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/text"
	"ctxjournal/journal/archive"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
)

// People move, delete and restore a package's page with its folder. The log follows whenever a transaction needs that page.

// followChangedPages follows each page that a commit changed. With tidy, Finish also brings those in line with the log.
func (tx *Transaction) followChangedPages(commit *git.Commit, tidy bool) error {
	changes, err := tx.now.repo.Changes([]*git.Commit{commit})
	if err != nil {
		return err
	}
	for _, change := range changes[commit.ID] {
		if !config.IsPackagePage(change.Path) {
			continue
		}
		if _, err := tx.pageIn(path.Dir(change.Path)); err != nil {
			return err
		}
		if p := tx.log.PageIn(path.Dir(change.Path)); p != nil && tidy {
			tx.toTidy[p.ID] = true
		}
	}
	return nil
}

// tidyPagesWithNews has Finish write each page of which, or of whose entries, the log says more than a parent's does.
// A merge may leave such a page as it was: a cherry-pick can bring an entry to a branch that lacks its page.
func (tx *Transaction) tidyPagesWithNews(parent *Journal) {
	if !tx.log.HasPages() {
		return
	}
	for _, ev := range eventlog.AddedEvents(parent.logText, tx.now.logText) {
		if ev.Kind == eventlog.PackagePage {
			tx.toTidy[ev.ID] = true
		} else if e := tx.log.ByID[ev.ID]; e != nil {
			tx.toTidy[e.Page] = true
		}
	}
}

// pageIn returns the page that is in a folder, or else one that has moved away from there. It is nil if there is neither.
func (tx *Transaction) pageIn(folder string) (*eventlog.Page, error) {
	if err := tx.follow(tx.log.PageIn(folder)); err != nil {
		return nil, err
	}
	if p := tx.log.PageIn(folder); p == nil || p.Folder != folder {
		if err := tx.follow(tx.markedPageIn(folder)); err != nil {
			return nil, err
		}
	}
	return tx.log.PageIn(folder), nil
}

// markedPageIn returns the page whose marker a folder's file has, or nil. That file may be only a copy.
func (tx *Transaction) markedPageIn(folder string) *eventlog.Page {
	content, _ := files.Limited(tx.draft, page.MaxSize).Read(tx.cfg.In(folder).Memory) // what cannot be read has no marker
	return tx.log.Page(page.IDIn(content))
}

// followNeededPages follows the pages that Finish will write.
func (tx *Transaction) followNeededPages() error {
	for _, p := range tx.log.Pages() {
		isNeeded := tx.everyPage || tx.toTidy[p.ID] || tx.changesEntriesOn(p.ID)
		if isNeeded && (!p.Deleted || tx.markedPageIn(p.Folder) == p) {
			if err := tx.follow(p); err != nil {
				return err
			}
		}
	}
	return nil
}

// follow logs what has become of a page, which may be nil.
func (tx *Transaction) follow(p *eventlog.Page) error {
	if p == nil {
		return nil
	}
	f := tx.now.packagePage(p)
	switch {
	case f.isGone() && !p.Deleted && tx.now.repo != nil:
		return tx.closePage(p, f)
	case !f.isRead(): // Finish reports that, if it has to write the page
	case p.Deleted:
		tx.reopenPage(f)
	case p.Folder != f.location.Folder:
		tx.note("%s has moved to %s, with its entries", tx.cfg.In(p.Folder).Memory, f.location.Memory)
		tx.logPage(f, "")
	}
	return nil
}

// logPage logs where a page is, or with eventlog.Deleted that it is gone.
func (tx *Transaction) logPage(f *pageFile, cause eventlog.Cause) {
	ev := tx.log.Page(f.id).NewEvent(f.location.Folder, cause)
	if tx.log.ByID[f.id] == nil { // this branch never had the page, so in generation 0 it does not outrank the one that made it
		tx.log.Put(ev, nil)
	} else {
		tx.log.Add(ev)
	}
	tx.toTidy[f.id], tx.pagesChanged = true, true
}

// closePage keeps all that was on a page that someone deleted. Its hand-written text goes to the archive.
// Its entries go to the page above if the folder is still there, and else count as pruned.
func (tx *Transaction) closePage(p *eventlog.Page, f *pageFile) error {
	last, err := tx.lastWith(f.location.Memory)
	if err != nil {
		return err
	}
	if old := last.log.Page(p.ID); old != nil {
		if err := tx.archiveHandWritten(last, last.packagePage(old)); err != nil {
			return err
		}
	}
	wasDeleted := func(e *eventlog.Entry) bool {
		old := last.log.ByID[e.ID]
		return old != nil && old.State == eventlog.Live && tx.byEntry[e] == nil && last.DeletedByHand(old)
	}
	folderRemains := files.NewFolderCache(tx.draft).Exists(p.Folder)
	var moving []*eventlog.Entry
	for _, e := range f.entriesAmong(tx.log.Entries) {
		switch {
		case e.State != eventlog.Live || e.BulletDeleted:
		case wasDeleted(e): // the page that showed this is gone, so the log must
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

// lastWith returns the journal of the last commit that had a deleted file. It is empty if this clone has none.
func (tx *Transaction) lastWith(file string) (*Journal, error) {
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

// reopenPage gives its entries back to a deleted page that has been restored.
func (tx *Transaction) reopenPage(f *pageFile) {
	tx.logPage(f, "")
	for _, e := range f.entriesAmong(tx.log.Entries) {
		if e.State == eventlog.Live && !e.BulletDeleted { // another branch may have added it since
			tx.touch(e.ID).needsBullet = true
		}
	}
	tx.gather(f)
}

// changesEntriesOn reports whether the transaction has changed an entry that is on a page, or was.
func (tx *Transaction) changesEntriesOn(pageID string) bool {
	return slices.ContainsFunc(tx.changes, func(c *change) bool { return c.entry.ShownOn() == pageID || c.before.ShownOn() == pageID })
}

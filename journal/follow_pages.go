package journal

import (
	"path"
	"slices"

	"ctxjournal/internal/config"
	"ctxjournal/internal/git"
	"ctxjournal/internal/text"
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
		if change.Status == 'A' {
			tx.noteCopyIn(path.Dir(change.Path))
		}
	}
	return nil
}

// noteCopyIn says so if a folder's file is a copy of a page. Git leaves one in the old folder when it cannot follow a move.
func (tx *Transaction) noteCopyIn(folder string) {
	if p := tx.markedPageIn(folder); p != nil && !p.Deleted && p.Folder != folder {
		tx.note("%s is a copy of %s, and gets no entries; delete it, or run `ctxjournal init %s`",
			tx.cfg.In(folder).Memory, tx.cfg.In(p.Folder).Memory, text.ShellWord(folder))
	}
}

// tidyPagesWithNewEvents has Finish write each page that has gained events since a parent, for itself or for its entries.
// A merge may leave such a page as it was: a cherry-pick can bring an entry to a branch that lacks its page.
func (tx *Transaction) tidyPagesWithNewEvents(parent *Journal) {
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
	content, _ := page.ReadText(tx.draft, tx.cfg.In(folder).Memory) // what cannot be read has no marker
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
		return tx.followMissing(p, f)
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

// reopenPage gives its entries back to a deleted page that has been restored.
func (tx *Transaction) reopenPage(f *pageFile) {
	tx.logPage(f, "")
	for _, e := range f.entriesAmong(tx.log.Entries) {
		if e.State == eventlog.Live && !e.BulletDeleted { // another branch may have added it since
			tx.touch(e.ID).needsBullet = true
		}
	}
	tx.gather(f, isAbout)
}

// changesEntriesOn reports whether the transaction has changed an entry that is on a page, or was.
func (tx *Transaction) changesEntriesOn(pageID string) bool {
	return slices.ContainsFunc(tx.changes, func(c *change) bool { return c.entry.ShownOn() == pageID || c.before.ShownOn() == pageID })
}

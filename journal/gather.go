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

// gatherLateEntries moves to a package's page the entries that name that package on a page above.
// They come from a branch that was made before the package had its page.
func (tx *Transaction) gatherLateEntries() error {
	if !tx.log.HasPages() || !tx.afterMerge && !tx.pagesChanged {
		return nil
	}
	named := map[string]bool{} // each package that a bullet names, and the folders between that and its page
	for _, e := range tx.log.Entries {
		if e.Package == "" || !e.Holds() || e.IsOnDeletedPage() {
			continue
		}
		for dir := e.Scope(); dir != e.Folder && dir != path.Dir(dir); dir = path.Dir(dir) {
			named[dir] = true
		}
	}
	for _, p := range slices.Backward(tx.log.Pages()) { // an inner one first, so that no entry moves twice
		if p.Deleted || !named[p.Folder] {
			continue
		}
		if err := tx.follow(p); err != nil {
			return err
		}
		if f := tx.now.packagePage(p); f.whyUnwritable() == nil {
			tx.gather(f, isFromPackageIn)
		}
	}
	return nil
}

func isFromPackageIn(e *eventlog.Entry, folder string) bool {
	return !e.IsOnDeletedPage() && files.AtOrBelow(e.Scope(), folder)
}

// gather moves to a page the entries that belong in its folder and are on a page above it.
// A bullet that a person has moved or deleted stays as it is.
func (tx *Transaction) gather(f *pageFile, belongs func(e *eventlog.Entry, folder string) bool) {
	folder, count := f.location.Folder, 0
	byHand := map[*pageFile]map[*eventlog.Entry]bool{}
	for _, e := range tx.log.Entries {
		isAbove := e.Folder == "" || strings.HasPrefix(folder, e.Folder+"/")
		shouldMove := e.Holds() && isAbove && belongs(e, folder)
		if !shouldMove || tx.deletedByHand(e) {
			continue
		}
		from := tx.now.pageOf(e)
		if byHand[from] == nil {
			byHand[from] = movedByHand(from, from.owners(tx.log.Entries))
		}
		if !byHand[from][e] && !from.onlyInGit {
			tx.move(e, f.place().For(e.Scope()))
			tx.pagesChanged = true
			if e.State == eventlog.Live { // a pruned one has no bullet that anyone would see move
				count++
			}
		}
	}
	if count > 0 {
		tx.note("moved %s about %s to %s", text.Count(count, "entry", "entries"), folder, f.location.Memory)
	}
}

// movedByHand finds the entries that a person has put under Pinned, or in a section of their own.
func movedByHand(f *pageFile, owners page.Owners) map[*eventlog.Entry]bool {
	moved := map[*eventlog.Entry]bool{}
	for s, b := range f.page.Blocks {
		e := owners[b]
		if e == nil {
			continue
		}
		if isPinnedByHand := s.IsPinned() && !e.Pinned; isPinnedByHand || !s.HoldsEntries() {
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

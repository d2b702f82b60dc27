package eventlog

import (
	"cmp"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"ctxjournal/internal/files"
)

// Page is a package's page, as the log knows it. Its id stays the same when its folder moves.
type Page struct {
	ID, Folder string
	Deleted    bool
	Folders    []string // every folder that it has had

	last *Event // the event that says where it is
}

// NewPageEvent says that a page is in a folder. Its verb has no effect on any entry.
func NewPageEvent(id, folder, day string) *Event {
	return &Event{Day: day, ID: id, Verb: WasUnmatched, Kind: PackagePage, Place: Place{Folder: folder}}
}

// NewEvent says that the page is in another folder, is back, or with the cause Deleted is gone.
// It has the date of the event before it, so that every branch that notices writes the same line.
func (p *Page) NewEvent(folder string, cause Cause) *Event {
	ev := NewPageEvent(p.ID, folder, p.last.Day)
	ev.Cause = cause
	return ev
}

// HasPages is a quick test of a log's text. When it is false, there is no page but the top one.
func HasPages(log string) bool { return strings.Contains(log, " | folder: ") }

// HasPages reports whether there is, or was, any page but the top one.
func (l *Log) HasPages() bool { return len(l.pages) > 0 }

// NewPageID is the id for a new page in a folder. Two branches that each make that page choose the same.
func (l *Log) NewPageID(folder string) string {
	for salt := ""; ; salt += "\x00" {
		if id := Digest("page\n"+folder+salt, IDLength); l.pages[id] == nil && l.ByID[id] == nil {
			return id
		}
	}
}

// Page returns the page with an id, or nil.
func (l *Log) Page(id string) *Page { return l.pages[id] }

// Pages lists the packages' pages by folder, the deleted ones too.
func (l *Log) Pages() []*Page {
	if l.sortedPages == nil {
		l.sortedPages = slices.SortedFunc(maps.Values(l.pages), func(a, b *Page) int {
			return cmp.Or(strings.Compare(a.Folder, b.Folder), strings.Compare(a.ID, b.ID))
		})
	}
	return l.sortedPages
}

// PageIn returns the page that is in a folder, or else one that has moved away from there. It is nil if there is neither.
func (l *Log) PageIn(folder string) *Page {
	var moved *Page
	for _, p := range l.Pages() {
		switch {
		case p.Deleted:
		case p.Folder == folder:
			return p
		case slices.Contains(p.Folders, folder):
			moved = p
		}
	}
	return moved
}

// PathsNow returns an entry's paths, with those in a former folder of its page moved to the page's present folder.
func (l *Log) PathsNow(e *Entry) []string {
	paths, p := e.Paths(), l.pages[e.Page]
	if p == nil {
		return paths
	}
	for i, logged := range paths {
		was := "" // the deepest of the page's folders that holds the path, since one may lie inside another
		for _, folder := range p.Folders {
			if strings.HasPrefix(logged, folder+"/") && len(folder) > len(was) {
				was = folder
			}
		}
		if was != "" {
			paths[i] = p.Folder + logged[len(was):]
		}
	}
	return paths
}

// FolderNow is where the page is that was in a folder. It is "" if there is no such page.
func (l *Log) FolderNow(was string) string {
	if was == "" {
		return ""
	}
	if p := l.PageIn(was); p != nil {
		return p.Folder
	}
	return ""
}

// notePage learns what an event says of a page, and reports whether that is news.
// An entry's event counts only until one of the page's own is seen: a cherry-pick may bring it alone.
func (l *Log) notePage(ev *Event) bool {
	id := ev.Page
	if ev.Kind == PackagePage {
		id = ev.ID
	}
	if !IsID(id) || !isPackageFolder(ev.Folder) {
		return false
	}
	p := l.pages[id]
	if p == nil {
		p = &Page{ID: id}
		l.pages[id] = p
	}
	if !slices.Contains(p.Folders, ev.Folder) {
		p.Folders = append(p.Folders, ev.Folder)
	}
	if p.last != nil && !outranksForPage(ev, p.last) {
		return false
	}
	p.Folder, p.Deleted, p.last = ev.Folder, ev.Kind == PackagePage && ev.Cause == Deleted, ev
	l.sortedPages = nil
	return true
}

// outranksForPage reports whether ev, and not last, says where a page is.
func outranksForPage(ev, last *Event) bool {
	return ev.Kind == PackagePage && (last.Kind != PackagePage || compareEvents(ev, last) > 0)
}

// isPackageFolder reports whether a path can be the folder of a page. The log comes with a clone, and may say anything.
func isPackageFolder(folder string) bool {
	return folder != "." && fs.ValidPath(folder) && files.Inside(folder)
}

// replay derives an entry from its events and its page. An entry of a deleted page counts as pruned from the top one.
func (l *Log) replay(e *Entry) {
	e.replay()
	e.Place = l.PlaceNow(e.Place)
	if e.IsOnDeletedPage() && e.State == Live && !e.BulletDeleted {
		e.State = Pruned
	}
}

func (l *Log) replayAll() {
	for _, e := range l.Entries {
		l.replay(e)
	}
}

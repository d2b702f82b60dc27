package eventlog

import (
	"path"
	"strings"
)

// Place is where an entry's bullet stands. The zero value is the top page, with no package named.
type Place struct {
	Page    string // the id of a package's page; "" is the top page
	Folder  string // of that page; "" for the top page
	Package string // the one that the entry came from, if that lies below the page's folder; the path starts there
}

// Scope is the folder that the entry is about, or "" if that is the whole repository.
func (p Place) Scope() string { return path.Join(p.Folder, p.Package) }

// ShownOn is the id of the page that has the entry's bullet, or lists it as pruned. That is "" for the top page.
func (p Place) ShownOn() string {
	if p.IsOnDeletedPage() {
		return ""
	}
	return p.Page
}

// IsOnDeletedPage reports whether the place is on a package's page that is gone.
func (p Place) IsOnDeletedPage() bool { return p.Page != "" && p.Folder == "" }

// For is the place on the same package's page for an entry from a package, which is given from the top of the repository.
func (p Place) For(fromPackage string) Place {
	below, isBelow := strings.CutPrefix(fromPackage, p.Folder+"/")
	if !isBelow {
		below = ""
	}
	return Place{Page: p.Page, Folder: p.Folder, Package: below}
}

// At is a copy of the entry in another place.
func (e *Entry) At(place Place) *Entry {
	moved := *e
	moved.Place = place
	return &moved
}

// PlaceNow says where a place is, now that its page may have moved. What was on a deleted page belongs to the top one.
func (l *Log) PlaceNow(was Place) Place {
	switch p := l.pages[was.Page]; {
	case p == nil:
		return Place{Package: was.Package}
	case p.Deleted:
		return Place{Page: p.ID, Package: path.Join(p.Folder, was.Package)}
	default:
		return Place{Page: p.ID, Folder: p.Folder, Package: was.Package}
	}
}

package config

import (
	"path"
	"strings"

	"ctxjournal/internal/text"
)

// PackagePage is the name of the page in a package's folder.
const PackagePage = "MEMORY.md"

// PageMarker opens the comment by which such a page is found again when its folder has moved. The page's id follows.
const PageMarker = "<!-- ctxjournal page "

// PageMarkerLine matches that comment with any kind of space between its words, since editors put in no-break ones. Its group is the id.
var PageMarkerLine = text.Pattern(`(?m)^\x{FEFF}?<!--[\t\p{Zs}]+ctxjournal[\t\p{Zs}]+page[\t\p{Zs}]+([0-9a-f]{8})\b`)

// IsPackagePage reports whether a file has that name, below the top folder. Only the log knows whether it is a page.
func IsPackagePage(file string) bool { return strings.HasSuffix(file, "/"+PackagePage) }

// Location says where one memory's files are, and how large its page may grow.
type Location struct {
	Memory    string // the page that agents load
	Folder    string // of the package whose page that is; "" for the top page
	Log       string // the record of events; "" for a page that is pruned on its own
	Decisions string // the folder of records; "" follows the repository

	MaxLines, MaxBytes int
}

// In is the location of the page in a package's folder, which shares the other files and has a budget of the same size.
// "" gives l itself.
func (l Location) In(folder string) Location {
	if folder != "" {
		l.Memory, l.Folder = path.Join(folder, PackagePage), folder
	}
	return l
}

// OfPage is the location of the page at a path, if a page can be there. l is the top page's.
func (l Location) OfPage(file string) (Location, bool) {
	if file != l.Memory && IsPackagePage(file) {
		return l.In(path.Dir(file)), true
	}
	return l, file == l.Memory
}

// Archive is the file that takes pruned hand-written text. It lies beside the log or, where there is none, beside the page.
func (l Location) Archive() string {
	if l.Log == "" {
		return strings.TrimSuffix(l.Memory, path.Ext(l.Memory)) + "-archive.md"
	}
	return path.Join(path.Dir(l.Log), "archive.md")
}

// Waiting is the folder, beside the log, of the lessons that `remember` has left.
func (l Location) Waiting() string { return path.Join(path.Dir(l.Log), "waiting") }

// LessonExtension ends the name of a waiting lesson. No formatter, site builder or usual ignore rule picks it up.
const LessonExtension = ".lesson"

// isLesson reports whether a file is in that folder, and is of the type that lessons have.
func (l Location) isLesson(file string) bool {
	return strings.HasSuffix(file, LessonExtension) && path.Dir(file) == l.Waiting()
}

// Has reports whether a file is a page, the log, the archive or a waiting lesson.
func (l Location) Has(file string) bool {
	isPage := file == l.Memory || IsPackagePage(file)
	isLogOrArchive := file == l.Log || file == l.Archive()
	return isPage || isLogOrArchive || l.isLesson(file)
}

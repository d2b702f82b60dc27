package journal

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/text"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
)

// The log lists the packages' pages. Each is read when it is first needed, so a change pays only for the pages that it is about.

// pageFile is one page of the memory: the top one, or a package's.
type pageFile struct {
	id       string // "" for the top page
	location config.Location
	page     *page.Page
	text     string          // as it was read
	bullets  map[string]bool // the match keys of the bullets that were read

	problem   error // why a package's page could not be read; fs.ErrNotExist if it is gone
	onlyInGit bool  // the work tree lacks it, as a sparse checkout may, so it was read from the index
}

// shows reports whether an entry belongs on this page.
func (f *pageFile) shows(e *eventlog.Entry) bool { return e.ShownOn() == f.id }

// owners matches the page's bullets with those of the entries that belong on it.
func (f *pageFile) owners(entries []*eventlog.Entry) page.Owners {
	return f.page.Owners(f.entriesAmong(entries), f.location.Memory)
}

func (f *pageFile) entriesAmong(entries []*eventlog.Entry) []*eventlog.Entry {
	return slices.DeleteFunc(slices.Clone(entries), func(e *eventlog.Entry) bool { return !f.shows(e) })
}

// place is where the page's hand-written text stands.
func (f *pageFile) place() eventlog.Place {
	return eventlog.Place{Page: f.id, Folder: f.location.Folder}
}

// Pages lists where the pages are: the top one, and then each package's.
func (j *Journal) Pages() []config.Location {
	var locations []config.Location
	for _, f := range j.allPages() {
		locations = append(locations, f.location)
	}
	return locations
}

// PackagePage is a package's page as a snapshot has it.
type PackagePage struct {
	config.Location
	ID        string
	Text      string
	Problem   error // why it cannot be read
	IsGone    bool  // it was deleted, which the log does not say yet
	OnlyInGit bool  // the work tree lacks it
}

// PackagePages describes each page that the log lists.
func (j *Journal) PackagePages() (pages []PackagePage) {
	for _, p := range j.log.Pages() {
		if !p.Deleted {
			f := j.packagePage(p)
			pages = append(pages, PackagePage{Location: f.location, ID: p.ID, Text: f.text, Problem: f.problem, IsGone: f.isGone(), OnlyInGit: f.onlyInGit})
		}
	}
	return pages
}

// PageOf is where the page of an entry is.
func (j *Journal) PageOf(e *eventlog.Entry) config.Location { return j.pageOf(e).location }

// allPages reads every page that the snapshot has.
func (j *Journal) allPages() []*pageFile {
	for _, p := range j.log.Pages() {
		if !p.Deleted {
			j.packagePage(p)
		}
	}
	return j.readPages()
}

// readPages lists the pages that have been read so far, the top one first.
func (j *Journal) readPages() []*pageFile {
	pages := []*pageFile{j.top}
	for _, p := range j.log.Pages() {
		if f := j.packagePages[p.ID]; f != nil && !p.Deleted && !f.isGone() {
			pages = append(pages, f)
		}
	}
	return pages
}

// pageAt returns the page with this path, among those that have been read, or nil.
func (j *Journal) pageAt(file string) *pageFile {
	for _, f := range j.readPages() {
		if f.location.Memory == file {
			return f
		}
	}
	return nil
}

func (f *pageFile) isRead() bool { return f.problem == nil }

func (f *pageFile) isGone() bool { return errors.Is(f.problem, fs.ErrNotExist) }

// whyUnwritable says why the page cannot take a change, or is nil.
func (f *pageFile) whyUnwritable() error {
	if f.onlyInGit {
		return fmt.Errorf("%s is tracked but not in the work tree; `git restore --ignore-skip-worktree-bits %s` brings it back",
			f.location.Memory, text.ShellWord(f.location.Memory))
	}
	return f.problem
}

// pageOf returns the page that an entry belongs on.
func (j *Journal) pageOf(e *eventlog.Entry) *pageFile {
	if p := j.log.Page(e.ShownOn()); p != nil {
		return j.packagePage(p)
	}
	return j.top
}

// HasPackagePages is a quick test of whether a snapshot's log lists a package's page.
func HasPackagePages(from files.Snapshot, location config.Location) (bool, error) {
	content, _, err := files.ReadOrEmpty(from, location.Log)
	return eventlog.HasPages(content), err
}

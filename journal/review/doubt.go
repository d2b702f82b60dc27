package review

import (
	"strings"

	"ctxjournal/internal/git"
	"ctxjournal/internal/text"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
)

// Reason is a kind of doubt.
type Reason string

// The reasons.
const (
	PathGone  Reason = "path-gone"       // the entry names a path that was deleted
	NameGone  Reason = "name-gone"       // it names something that the code had, and has no longer
	FilesGone Reason = "files-gone"      // all the files of its commit were deleted
	Resembled Reason = "newer-resembles" // a later entry may repeat or overturn it
)

// Doubt is one piece of evidence against an entry.
type Doubt struct {
	Reason Reason
	Target string // the path, the name, the files, or the newer entry's id
	Commit string // that took the target away; "" if that is not committed

	File  string          // that last had a name
	Newer *eventlog.Entry // that resembles the entry
}

// Hash stands for the doubt in the log. It leaves the commit out, since a rebase changes that.
func (d Doubt) Hash() string {
	return eventlog.Digest(string(d.Reason)+" "+d.Target, eventlog.IDLength)
}

// Evidence says what the doubt rests on.
func (d Doubt) Evidence() string {
	change := "a change that is not committed"
	if d.Commit != "" {
		change = git.Short(d.Commit)
	}
	return d.EvidenceBy(change)
}

// EvidenceBy is Evidence with other words for the change, such as "this commit".
func (d Doubt) EvidenceBy(change string) string {
	switch d.Reason {
	case PathGone:
		return d.Target + " was deleted by " + change
	case NameGone:
		return d.Target + " is no longer in the code; " + change + " took it out of " + d.File
	case FilesGone:
		if !strings.Contains(d.Target, ", ") {
			return "it was written with " + d.Target + ", which was deleted by " + change
		}
		return "it was written with " + d.Target + ", which are all deleted, the last by " + change
	case Resembled:
	}
	return "the newer " + d.Target + " resembles it: " + `"` + text.Clip(d.Newer.Text, 2*page.Excerpt) + `"`
}

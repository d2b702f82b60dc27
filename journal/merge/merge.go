// Package merge merges two versions of a journal file: its entries as a set, and its hand-written text as text.
package merge

import (
	"cmp"
	"fmt"
	"strings"

	"ctxjournal/internal/config"
	"ctxjournal/internal/text"
	"ctxjournal/journal/eventlog"
)

// A journal file is entries, which merge as a set, among hand-written text, which merges line by line.
// A merge takes the entries that either side changed out of the three versions, merges the text that is left,
// and makes the changes to the entries in the result. Entries that neither side changed stay in the text, and keep edits apart.

// FileKind says which parts of a file are entries.
type FileKind string

// The kinds of file. The first three are also the merge driver's argument.
const (
	PageFile    FileKind = "page"    // bullets under a day, a year or Pinned, and the summary under Earlier
	LogFile     FileKind = "log"     // events
	ArchiveFile FileKind = "archive" // pieces
	TextFile    FileKind = "text"    // none, as in a decision record
)

// KindOf returns the kind of the file at a path.
func KindOf(loc config.Location, path string) FileKind {
	if _, isPage := loc.OfPage(path); isPage {
		return PageFile
	}
	switch path {
	case loc.Log:
		return LogFile
	case loc.Archive():
		return ArchiveFile
	}
	return TextFile
}

// checkFormat refuses a log in a newer format.
func (k FileKind) checkFormat(content string) error {
	if k != LogFile {
		return nil
	}
	if err := eventlog.CheckFormat(content); err != nil {
		return fmt.Errorf("the journal's log: %w", err)
	}
	return nil
}

// normalised returns the versions without the differences that are no edits.
func (k FileKind) normalised(v versions) versions {
	if _, settled := v.oneSided(); settled || k != PageFile {
		return v
	}
	return v.foldedAlike()
}

// entryChanges is the entries that the two sides of a merge added to a file or removed from it.
type entryChanges interface {
	// without returns the three versions less those entries.
	without() versions
	// apply returns a text with each added entry once, and no removed one.
	apply(content string) string
	// pruned reports whether a side shows signs that a prune moved its hand-written text away.
	pruned() bool
}

func (k FileKind) entryChanges(v versions) entryChanges {
	switch k {
	case PageFile:
		return newPageChanges(v)
	case LogFile:
		return newLogChanges(v)
	case ArchiveFile:
		return newArchiveChanges(v)
	}
	return noEntries{v}
}

// noEntries is the entryChanges of a file that is all hand-written.
type noEntries struct{ versions versions }

func (n noEntries) without() versions         { return n.versions }
func (noEntries) apply(content string) string { return content }
func (noEntries) pruned() bool                { return false }

// Merge merges two versions of a file for a caller that cannot stop on a conflict, and starts no process.
// Where both sides changed the same hand-written lines, both wordings stay. Our side's line ends and layout hold.
func (k FileKind) Merge(base, ours, theirs string) string {
	v := k.normalised(versions{base, ours, theirs})
	if merged, settled := v.oneSided(); settled {
		return merged
	}
	changes := k.entryChanges(v.withOurLineEnds())
	rest := changes.without()
	if k == PageFile {
		rest.ours = v.ours // our days and bullets stay just where a person put them
	}
	merged, _ := mergeText(rest)
	return changes.apply(merged)
}

// LineMerger is an ordinary three-way merge, which writes conflict markers where it is not clean.
type LineMerger func(base, ours, theirs string) (merged string, clean bool, err error)

// MergeOrConflict merges two versions of a file as the merge driver does.
// Hand-written text merges or conflicts as mergeLines has it, and entries never conflict.
func (k FileKind) MergeOrConflict(base, ours, theirs string, mergeLines LineMerger) (merged string, clean bool, err error) {
	if err := cmp.Or(k.checkFormat(ours), k.checkFormat(theirs)); err != nil {
		return "", false, err
	}
	v := k.normalised(versions{base, ours, theirs})
	if merged, settled := v.oneSided(); settled {
		return merged, true, nil
	}
	alike := v.withOurLineEnds()
	changes := k.entryChanges(alike)
	rest := changes.without()
	switch rest.base { // where a side changed only entries, as is usual, no lines need merging
	case rest.theirs:
		return changes.apply(alike.ours), true, nil
	case rest.ours:
		return changes.apply(alike.theirs), true, nil
	}
	merged, clean, err = mergeLines(v.base, v.ours, v.theirs)
	if err != nil {
		return "", false, err
	}
	if clean {
		return changes.apply(merged), true, nil
	}
	if rest == v {
		return merged, false, nil
	}
	return mergeAroundEntries(rest, changes, mergeLines)
}

// mergeAroundEntries merges the text that is left without the changed entries, and then applies the changes.
func mergeAroundEntries(rest versions, changes entryChanges, mergeLines LineMerger) (merged string, clean bool, err error) {
	// An entry that is added below an unfinished last line ends that line, which is no edit of it.
	eol := text.LineEnd(rest.ours)
	ended := rest.each(func(content string) string { return text.WithLastLineEnded(content, eol) })
	merged, clean = ended.oneSided()
	if !clean {
		merged, clean, err = mergeLines(ended.base, ended.ours, ended.theirs)
	}
	if err != nil {
		return "", false, err
	}
	if !clean && changes.pruned() {
		// Git stops where two changes only touch, or delete the same lines. Nobody should have to settle that for a prune.
		var clashed bool
		merged, clashed = mergeText(ended)
		clean = !clashed
	}
	if !clean {
		filled := rest.each(changes.apply)
		return mergeLines(filled.base, filled.ours, filled.theirs)
	}
	if !pick(rest.base == ended.base, rest.ours == ended.ours, rest.theirs == ended.theirs) {
		merged = strings.TrimSuffix(merged, eol)
	}
	return changes.apply(merged), true, nil
}

// versions is the three texts of a merge.
type versions struct{ base, ours, theirs string }

func (v versions) each(change func(string) string) versions {
	return versions{change(v.base), change(v.ours), change(v.theirs)}
}

// oneSided settles a merge in which at most one side changed.
func (v versions) oneSided() (merged string, settled bool) {
	return pick(v.base, v.ours, v.theirs), v.ours == v.base || v.theirs == v.base || v.theirs == v.ours
}

// withOurLineEnds converts each version that was saved with other line ends than ours.
func (v versions) withOurLineEnds() versions {
	eol := text.LineEnd(cmp.Or(v.ours, v.theirs))
	return v.each(func(content string) string {
		if text.LineEnd(content) == eol {
			return content
		}
		return text.WithLineEnd(content, eol)
	})
}

// pick is the three-way merge of one value. If both sides changed it, ours holds.
func pick[T comparable](base, ours, theirs T) T {
	if ours == base {
		return theirs
	}
	return ours
}

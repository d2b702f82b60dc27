package check

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"ctxjournal/internal/check/evidence"
	"ctxjournal/internal/check/rule"
	"ctxjournal/internal/check/snapshot"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/report"
	"ctxjournal/internal/text"
)

// Result is what a check found.
type Result struct {
	Findings   []report.Finding     // in order of file and position
	Silenced   []report.Finding     // what the rules proposed and an exception left out; each names its exception
	Explained  []report.Explanation // if Options.Explain is set
	Edits      []files.Edit         // that write every replacement
	Files      []string             // the context files that were checked
	Notes      []string             // what could not be checked, and why
	PassedOver []PassedOver         // the context files that are left alone on purpose
	Partial    bool                 // a context file is older than Depth, so a route may have broken unseen
}

// AllNotes says what was not checked, and names every file that was passed over.
func (r *Result) AllNotes() []string {
	notes := slices.Clone(r.Notes)
	for _, passed := range r.PassedOver {
		notes = append(notes, passed.Describe(len(passed.Files)))
	}
	return notes
}

// PassedOver is some context files that were not checked, or only in part, for one reason.
type PassedOver struct {
	Reason string
	Files  []string
}

// Describe is one line that names the files, or the first so many of them.
func (p PassedOver) Describe(most int) string {
	names := strings.Join(p.Files[:min(len(p.Files), most)], ", ")
	if len(p.Files) > most {
		names += fmt.Sprintf(" and %d more, which --format json lists", len(p.Files)-most)
	}
	return text.Clean(p.Reason + ": " + names)
}

// add takes in what came of checking one document.
func (r *Result) add(pass *rule.Pass) {
	r.Files = append(r.Files, pass.Doc.Name)
	r.Findings = append(r.Findings, pass.Findings...)
	r.Silenced = append(r.Silenced, pass.Silenced...)
	r.Explained = append(r.Explained, pass.Explained...)
	if edit, changes := pass.Fixes.Edit(); changes {
		r.Edits = append(r.Edits, edit)
	}
	for _, reason := range slices.Compact(pass.Limits) {
		r.passOver(pass.Doc.Name, reason)
	}
}

// passOver notes that a context file is not checked in full.
func (r *Result) passOver(name, reason string) {
	i := slices.IndexFunc(r.PassedOver, func(p PassedOver) bool { return p.Reason == reason })
	if i < 0 {
		i = len(r.PassedOver)
		r.PassedOver = append(r.PassedOver, PassedOver{Reason: reason})
	}
	r.PassedOver[i].Files = append(r.PassedOver[i].Files, name)
}

// noteGaps says what a check could not see. It fails if git did, since the findings may then be wrong.
func (r *Result) noteGaps(now *snapshot.Snapshot, history *evidence.History, shallow bool) error {
	if err := history.Err(); err != nil {
		return fmt.Errorf("reading history: %w; `git fsck` shows whether the repository is damaged", err)
	}
	unread := now.Unread()
	for _, name := range slices.Sorted(maps.Keys(unread)) {
		err := unread[name]
		if failure := (*git.Error)(nil); errors.As(err, &failure) {
			return fmt.Errorf("reading %s: %w", name, err)
		}
		hasFinding := slices.Contains(r.Files, name) && (errors.Is(err, fs.ErrPermission) || errors.Is(err, files.ErrTooLarge))
		if !hasFinding {
			r.Notes = append(r.Notes, name+" was not checked: "+strings.TrimPrefix(err.Error(), name+": "))
		}
	}
	if shallow {
		r.Notes = append(r.Notes, "history is incomplete: this clone is shallow, so older moves are not seen; run `git fetch --unshallow`")
	}
	if err := history.FilterErr(); err != nil {
		r.Notes = append(r.Notes, "history is incomplete: "+err.Error())
	} else if history.Incomplete() {
		r.Notes = append(r.Notes,
			"history is incomplete: objects are missing from this clone, so some routes were not traced; `git fetch --refetch --no-filter` brings them")
	}
	return nil
}

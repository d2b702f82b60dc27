package pathhistory

import (
	"slices"

	"ctxjournal/internal/git"
)

// Lineage is a file's edits, newest first, through the files that its text came from.
type Lineage struct {
	Edits []Event // each holds the path and the blob from before the edit
	Born  int     // the step that first wrote it; past the last step if that was not reached
}

// Before returns the edit that holds the file as it was just before a step. With none, it has not changed since.
func (l Lineage) Before(step int) (Event, bool) {
	i := slices.IndexFunc(l.Edits, func(e Event) bool { return e.Step > step })
	if i < 0 {
		i = len(l.Edits)
	}
	if i == 0 {
		return Event{}, false
	}
	return l.Edits[i-1], true
}

// Lineage reads history back to where a file's text was first written. The file may have taken
// its text from one that the same commit deleted, or from one that akin accepts.
func (t *Trail) Lineage(name string, akin func(path string) bool) Lineage {
	var l Lineage
	for after, seen := -1, 0; ; {
		for seen == len(t.events[name]) {
			if !t.extend() {
				l.Born = len(t.steps)
				return l
			}
		}
		e := t.events[name][seen]
		if seen++; e.Step <= after || e.IsFolder() {
			continue
		}
		if e.Status == 'A' || e.OldMode == git.ModeSymlink {
			source, found := t.sourceOf(e, akin)
			if !found {
				l.Born = e.Step
				return l
			}
			e, name, after, seen = source, source.Path, source.Step, 0
		}
		l.Edits = append(l.Edits, e)
	}
}

// sourceOf finds the file that most of a new file's text was in before.
func (t *Trail) sourceOf(born Event, akin func(string) bool) (Event, bool) {
	s := t.steps[born.Step]
	if same := rank(born, s.files().deletedByBlob[born.New]); len(same) > 0 {
		return same[0].Event, true
	}
	var sources []Event
	if last, gone := t.removalBefore(born.Path, born.Step); gone && t.walk == nil && !last.IsFolder() {
		sources = append(sources, last) // it may have been restored; that is known only once reading has stopped
	}
	for i := range s.Deltas {
		e := Event{&s.Deltas[i], s.number}
		if e.Status != 'A' && e.OldMode[:3] == "100" && (akin(e.Path) || e.Status == 'D' && stem(e.Path) == stem(born.Path)) {
			sources = append(sources, e)
		}
	}
	best, share := Event{}, related
	for _, source := range rank(born, sources)[:min(len(sources), 3)] {
		if taken := t.after(born).within(t.before(source.Event)); taken > share {
			best, share = source.Event, taken
		}
	}
	return best, best.Delta != nil
}

// renamedTo returns the deleted path that became an added one, or "".
func (t *Trail) renamedTo(born Event) string {
	s := t.steps[born.Step]
	var gone []Event
	for i := range s.Deltas {
		if e := (Event{&s.Deltas[i], s.number}); e.Status == 'D' && e.IsFolder() == born.IsFolder() {
			gone = append(gone, e)
		}
	}
	likeliest := slices.Concat(rank(born, s.files().deletedByBlob[born.New]), rank(born, gone))
	for _, source := range likeliest[:min(len(likeliest), folderSample)] {
		if t.moveOf(source.Event).to == born.Path || source.Old == born.New && born.IsFolder() {
			return source.Path
		}
	}
	return ""
}

package pathhistory

import (
	"path"
	"slices"
	"strings"
)

// Fate is what became of a deleted path.
type Fate struct {
	Commit     string   // that took the path away; "" if that is not committed
	To         string   // where it is now, if the evidence agrees
	Candidates []string // else where it, or parts of it, may be
	Merged     bool     // it is a folder whose files joined others, in its one candidate
	Last       string   // else the last name that it had, if that is another
	LastCommit string   // and what deleted that
	Untraced   bool     // the contents that would show a move are missing from this clone
}

// move is where one deletion put a path, which later ones may have moved again.
type move struct {
	commit     string
	to         string
	candidates []string
	merged     bool // to is a folder that has other files too
	since      int  // the step that added the new path
	untraced   bool
}

// maxCandidates is how many places are named when the evidence does not pick one.
const maxCandidates = 5

// Follow traces a deletion through every later rename to the present.
func (t *Timeline) Follow(removal Event) Fate { return t.follow(t.moveOf(removal)) }

// follow traces a move through every later one.
func (t *Timeline) follow(next move) Fate {
	fate := Fate{Commit: next.commit}
	for merged := false; next.to != ""; {
		merged = merged || next.merged
		later, gone := t.removalAfter(next.to, next.since)
		if t.exists(next.to) && (!gone || t.moveOf(later).to == "") {
			if merged {
				return Fate{Commit: fate.Commit, Candidates: []string{next.to}, Merged: true}
			}
			return Fate{Commit: fate.Commit, To: next.to}
		}
		if !gone {
			return fate
		}
		fate.Last, next = next.to, t.moveOf(later)
		fate.LastCommit = next.commit
	}
	fate.Untraced = next.untraced
	for _, name := range next.candidates {
		if later, gone := t.removalAfter(name, next.since); gone && !t.exists(name) {
			name = t.Follow(later).To
		}
		isNew := name != "" && t.exists(name) && !slices.Contains(fate.Candidates, name)
		if isNew && len(fate.Candidates) < maxCandidates {
			fate.Candidates = append(fate.Candidates, name)
		}
	}
	return fate
}

// FolderInPlaceOf returns the folder that a deleted file became, as cart.ts may become cart/, or "".
// The folder came as the file went, or has the parts that the file was split into. No part may lie outside it.
func (t *Timeline) FolderInPlaceOf(removal Event, parts []string) string {
	folder := strings.TrimSuffix(removal.Path, path.Ext(removal.Path))
	if dir, name := path.Split(folder); !t.exists(folder) {
		folder = dir + strings.ToLower(name) // TESTING.md becomes testing/
	}
	isOutside := func(part string) bool { return !strings.HasPrefix(part, folder+"/") }
	if removal.IsFolder() || path.Ext(removal.Path) == "" || !t.exists(folder) || slices.ContainsFunc(parts, isOutside) {
		return ""
	}
	cameThen := func(e Event) bool { return e.Status == 'A' && e.IsFolder() && e.Step == removal.Step }
	if len(parts) == 0 && !slices.ContainsFunc(t.Events(folder), cameThen) {
		return ""
	}
	return folder
}

// moveOf finds where one deletion put a file or folder.
func (t *Timeline) moveOf(removal Event) move {
	s := t.steps[removal.Step]
	if s.moves == nil {
		s.moves = map[string]move{}
	}
	found, known := s.moves[removal.Path]
	if known {
		return found
	}
	misses := t.misses
	if removal.IsFolder() {
		found = t.folderMove(removal)
	} else {
		found = t.fileMove(removal)
	}
	found.commit, found.untraced = s.Commit, t.misses > misses
	if len(s.Parents) > 1 {
		found = t.onBranch(s, removal.Path, found)
	}
	s.moves[removal.Path] = found
	return found
}

package codename

import (
	"path"
	"slices"
	"sort"
	"strings"

	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
)

// tracer follows one name through history.
type tracer struct {
	*history
	name   string
	wanted *set
	least  Role // that a file must give the name to count as having it
}

// trace follows a name from an older version of a file, through the files that it moved to, to the change that took it out.
func (h *history) trace(name string, seen sighting) Loss {
	t := tracer{h, name, newSet([]string{name}), min(seen.role, Keyed)}
	last := t.removalSince(seen.edit)
	for next, moved := t.moveOf(last); moved; next, moved = t.moveOf(last) {
		last = t.removalSince(next)
	}
	loss := Loss{Step: last.step, Commit: h.steps[last.step].Commit, Path: last.Path, Role: seen.role}
	loss.ToLibrary = h.removesPackage(last.step, last.Path) || last.Status == 'D' && h.dependsOnFolder(last.step, last.Path)
	loss.InSnakeCase = seen.role == Keyed && h.hasInSnakeCase(name)
	successors := h.successorsOf(last)
	if len(successors) == 0 {
		return loss
	}
	before := h.blob(last.Old)
	loss.After = h.after(successors[0])
	if last.Status != 'D' {
		isStub := 4*len(loss.After) < len(before) && slices.ContainsFunc(h.steps[last.step].Changes, changesManifest)
		loss.ToLibrary = isStub || t.roleIn(last.Path, loss.After) == Used
	}
	if newName := newNameOf(name, seen.role, before, loss.After); newName != "" && h.isInCode(newName, successors[0].Path) {
		loss.NewName = newName
	}
	return loss
}

// removesPackage reports whether a step deleted the manifest of a subfolder's package that held a file, and added no other.
func (h *history) removesPackage(step int, file string) bool {
	changes := h.steps[step].Changes
	isOwn := func(c git.Change) bool {
		return c.Status == 'D' && isManifest(c.Path) && files.AtOrBelow(file, path.Dir(c.Path))
	}
	isNew := func(c git.Change) bool { return c.Status == 'A' && isManifest(c.Path) }
	return slices.ContainsFunc(changes, isOwn) && !slices.ContainsFunc(changes, isNew)
}

// dependsOnFolder reports whether a step made a manifest above a file name the file's folder, as when that becomes a library.
func (h *history) dependsOnFolder(step int, file string) bool {
	return slices.ContainsFunc(h.steps[step].Changes, func(c git.Change) bool {
		dir, _ := path.Split(c.Path)
		if c.Status != 'M' || !isManifest(c.Path) || !strings.HasPrefix(file, dir) {
			return false
		}
		folder := path.Base(path.Dir(file))
		return len(folder) >= shortest && HasWord(h.after(edit{&c, step}), folder) && !HasWord(h.blob(c.Old), folder)
	})
}

func changesManifest(c git.Change) bool { return isManifest(c.Path) }

func (t tracer) roleIn(file, content string) Role {
	return t.wanted.rolesIn(file, []byte(content))[t.name]
}

// had reports whether a file had the name before a change.
func (t tracer) had(e edit) bool { return t.roleInBlob(e.Path, e.Old) >= t.least }

// kept reports whether a file had the name after a change.
func (t tracer) kept(e edit) bool {
	switch {
	case e.Status == 'D':
		return false
	case e.New == "":
		return t.roleIn(e.Path, t.after(e)) >= t.least
	}
	return t.roleInBlob(e.Path, e.New) >= t.least
}

// removalSince returns the change that took the name out of a file, given one before which the file had it.
func (t tracer) removalSince(from edit) edit {
	edits := slices.DeleteFunc(slices.Clone(t.edits[from.Path]), func(e edit) bool { return e.step > from.step || e.Status == 'A' })
	last := edits[sort.Search(len(edits)-1, func(i int) bool { return t.had(edits[i]) })]
	if !t.kept(last) {
		return last
	}
	// The steps are from several branches, and one edited the file while another took the name out.
	if i := slices.IndexFunc(edits, func(e edit) bool { return t.had(e) && !t.kept(e) }); i >= 0 {
		return edits[i]
	}
	return last
}

// moveOf finds another file that a step put the name in when it took it out of one, and returns the next change to that file.
func (t tracer) moveOf(from edit) (edit, bool) {
	for _, to := range t.successorsOf(from) {
		edits := t.edits[to.Path]
		next := slices.IndexFunc(edits, func(e edit) bool { return e.step == from.step }) - 1
		isChangedLater := next >= 0 && edits[next].Status != 'A'
		if to.Path != from.Path && isChangedLater && t.kept(to) {
			return edits[next], true
		}
	}
	return edit{}, false
}

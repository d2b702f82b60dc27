package codename

import (
	"maps"
	"slices"

	"ctxjournal/internal/git"
)

// Use is a name in a text.
type Use struct {
	Name    string
	Written int    // the step that wrote it; only what newer steps took out counts
	Folder  string // that the text describes; "." for all
	Around  string // the text near the name, which may name its file
}

// Loss is the change that took a name out of the code.
type Loss struct {
	Step   int
	Commit string // "" if it is not committed
	Path   string // of the file that had the name
	Role   Role   // that the name had there

	NewName string // if the change plainly renamed it

	// The file, or else its likeliest successor, as the change left it; "" if there is none.
	After string
	// Whether the code seems to have gone to a library: the file then imported the name, shrank to a stub while a manifest changed, or left with its whole package or folder.
	ToLibrary bool
	// Whether it was a key in camel case whose words the code still has in snake case, from which a library may make the key.
	InSnakeCase bool
}

// sighting is an older version of a file that has a name.
type sighting struct {
	edit edit
	role Role
}

// QuickBudget is a Budget that git reads in some 20 ms.
const QuickBudget = 2 << 20

// costOfVersion is how many bytes a version of a file counts for besides its size, since git must first find it.
const costOfVersion = 2 << 10

// recentBudget is how many bytes are read, besides the budget, of the versions that the newest changes replaced.
// Those are what a check is most often run for, and are nearly always few.
const recentBudget = 16 << 20

// Losses finds the names that the code had while their texts stood, and lacks now. The steps are a first-parent
// history, newest first, with the edits of the files that MayDefine accepts. The first is what is not staged, if that can count.
func (s *Search) Losses(uses []Use, steps []git.Step) map[string]Loss {
	losses := map[string]Loss{}
	if len(uses) == 0 || len(steps) == 0 {
		return losses
	}
	unstaged, err := s.Now.UnstagedEdits()
	s.Partial = s.Partial || err != nil
	steps = slices.Clone(steps)
	steps[0].Changes = slices.Concat(steps[0].Changes, unstaged)
	h := newHistory(s, steps)
	h.fetchBase()

	sightings, likely := h.findSightings(uses), map[string]bool{}
	for _, seen := range sightings {
		likely[seen.edit.Path] = true
	}
	for _, name := range s.missing(slices.Collect(maps.Keys(sightings)), likely) {
		misses := h.misses
		if loss := h.trace(name, sightings[name]); h.misses == misses { // else it may blame the wrong change
			losses[name] = loss
		}
	}
	s.Partial = s.Partial || h.misses > 0
	return losses
}

// findSightings finds the version that best shows each name to have been the repository's own.
func (h *history) findSightings(uses []Use) map[string]sighting {
	oldest := map[string]int{}
	for _, use := range uses {
		oldest[use.Name] = max(oldest[use.Name], use.Written)
	}
	wanted, sightings := newSet(slices.Sorted(maps.Keys(oldest))), map[string]sighting{}
	look := func(version edit, roles map[string]Role) {
		for name, role := range roles {
			if role > sightings[name].role && version.step < oldest[name] {
				sightings[name] = sighting{version, role}
			}
		}
	}
	recent, older := h.rankVersions(uses)
	h.readWithin(recentBudget, recent, wanted, look)
	h.readWithin(h.Budget, older, wanted, look)
	return sightings
}

// readWithin reads the versions that some changes replaced, in order, until it has spent a budget of bytes. With 0 it reads them all.
func (h *history) readWithin(budget int, versions []edit, wanted *set, look func(version edit, roles map[string]Role)) {
	spent := 0
	for batch := range slices.Chunk(versions, 16) {
		if budget > 0 && spent > budget {
			h.Cut = true
			return
		}
		readings, err := h.readVersions(batch, wanted)
		if err != nil && h.Base != "" { // fetchBase left out the few versions that were made since the base
			for _, version := range batch {
				h.blob(version.Old)
			}
			readings, err = h.readVersions(batch, wanted)
		}
		h.note(err)
		size := 0
		for i, version := range batch {
			size += readings[i].size
			look(version, readings[i].roles)
		}
		if err != nil && size == 0 { // as in a clone without blobs, which has none of the others either
			return
		}
		spent += size + len(batch)*costOfVersion
	}
}

package pathhistory

import (
	"strconv"

	"ctxjournal/internal/git"
)

// Moves returns where the last reach commits of HEAD have moved each of some absent files, if they have.
// It reads no further back than it must.
func Moves(repo *git.Repo, absent []string, exists func(string) bool, reach int) (map[string]string, error) {
	t := NewTimeline(repo, Start{Exists: exists, Walk: repo.Walk(noEdits, "--max-count="+strconv.Itoa(reach), "--ignore-missing", "HEAD")})
	defer t.Close()
	moves := map[string]string{}
	for _, name := range absent {
		if removal, found := t.seekRemoval(name); found {
			moves[name] = t.Follow(removal).To
		}
	}
	return moves, t.Err()
}

// seekRemoval is Removal, but reads on until it finds one.
func (t *Timeline) seekRemoval(name string) (removal Event, found bool) {
	removal, found = t.Removal(name)
	for !found && t.readOlder() {
		removal, found = t.Removal(name)
	}
	return removal, found
}

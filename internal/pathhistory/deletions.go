package pathhistory

import (
	"strconv"
	"strings"

	"ctxjournal/internal/git"
)

// Deletions returns, for each of the absent paths that the last reach commits of HEAD took away for good,
// the commit that did. A path that was renamed, or split into others, has none; nor has one that could not be traced.
func Deletions(repo *git.Repo, absent []string, exists func(string) bool, reach int) map[string]*git.Commit {
	t := NewTimeline(repo, Start{Exists: exists, Walk: repo.Walk(noEdits, "--max-count="+strconv.Itoa(reach), "HEAD")})
	defer t.Close()
	deletions := map[string]*git.Commit{}
	for _, name := range absent {
		removal, found := t.Removal(strings.TrimSuffix(name, "/"))
		for !found && t.readOlder() {
			removal, found = t.Removal(strings.TrimSuffix(name, "/"))
		}
		if !found {
			continue
		}
		if fate := t.Follow(removal); fate.To == "" && len(fate.Candidates) == 0 && !fate.Untraced {
			deletions[name], _ = repo.Commit(fate.Commit) // one that cannot be read proves nothing
		}
	}
	return deletions
}

package pathhistory

import (
	"strconv"
	"strings"

	"ctxjournal/internal/git"
)

// Deletions returns, for each of the absent paths that the last reach commits up to tip took away for good,
// the commit that did. A path that was renamed, or split into others, has none; nor has one that could not be traced.
// What a partial clone lacks shows no deletion; any other failure of git is an error.
func Deletions(repo *git.Repo, tip string, absent []string, exists func(string) bool, reach int) (map[string]*git.Commit, error) {
	// HEAD is missing before the first commit.
	t := NewTimeline(repo, Start{Exists: exists, Walk: repo.Walk(noEdits, "--max-count="+strconv.Itoa(reach), "--ignore-missing", tip)})
	defer t.Close()
	deletions := map[string]*git.Commit{}
	for _, name := range absent {
		removal, found := t.seekRemoval(strings.TrimSuffix(name, "/"))
		if !found {
			continue
		}
		if fate := t.Follow(removal); fate.To == "" && len(fate.Candidates) == 0 && !fate.Untraced {
			commit, err := repo.Commit(fate.Commit)
			if err != nil {
				return nil, err
			}
			deletions[name] = commit
		}
	}
	return deletions, t.Err()
}

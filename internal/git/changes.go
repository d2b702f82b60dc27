package git

import "strings"

// Change is one path that a commit touched, without rename detection.
type Change struct {
	Path     string
	Status   byte   // 'A', 'D', 'M' or 'T'
	Old, New string // blob ids; all zeros for the side that lacks the path
}

// Changes compares each commit with its first parent, in one git call. The result is keyed by commit id.
func (r *Repo) Changes(commits []*Commit) (map[string][]Change, error) {
	changes := make(map[string][]Change, len(commits))
	if len(commits) == 0 {
		return changes, nil
	}
	// Commits from all over a long history would otherwise have git hold most of its packs in memory.
	out, err := r.feed(firstParentPairs(commits), "-c", "core.packedGitWindowSize=16m", "-c", "core.packedGitLimit=128m", "-c", "core.deltaBaseCacheLimit=32m",
		"diff-tree", "--stdin", "-r", "-z", "--root", "--no-renames")
	commit, fields := "", records(out)
	for i := 0; i < len(fields); i++ {
		meta := strings.Fields(fields[i])
		if len(meta) != 5 || i+1 == len(fields) {
			commit = fields[i]
			continue
		}
		i++
		changes[commit] = append(changes[commit], Change{Path: fields[i], Status: meta[4][0], Old: meta[2], New: meta[3]})
	}
	return changes, err
}

// firstParentPairs is the input that makes `diff-tree --stdin` treat a merge like any commit.
func firstParentPairs(commits []*Commit) string {
	var input strings.Builder
	for _, c := range commits {
		input.WriteString(c.ID)
		if len(c.Parents) > 0 {
			input.WriteString(" " + c.Parents[0])
		}
		input.WriteByte('\n')
	}
	return input.String()
}

package history

import (
	"strings"
	"sync"

	"ctxjournal/internal/git"
	"ctxjournal/internal/trailer"
)

// timeline is a list of commits, newest first, with indexes that are built when first needed.
type timeline struct {
	commits []*git.Commit

	position  map[string]int32
	parents   [][]int32 // positions
	scratch   []uint64  // a bit for each commit
	whole     bool      // no commit's parent is missing
	bySubject map[string][]int32
	byPull    map[string][]int32 // under "#12" or "!12", and under "12"
}

// find returns the position of the commit with a full id.
func (t *timeline) find(id string) (int, bool) {
	t.build()
	i, known := t.position[id]
	return int(i), known
}

func (t *timeline) build() {
	if t.position == nil {
		var both sync.WaitGroup
		both.Go(t.index)
		t.link()
		both.Wait()
	}
}

func (t *timeline) link() {
	t.position = make(map[string]int32, len(t.commits))
	for i, c := range t.commits {
		t.position[c.ID] = int32(i)
	}
	t.scratch = make([]uint64, len(t.commits)/64+1)
	t.parents, t.whole = make([][]int32, len(t.commits)), true
	store := make([]int32, 0, 2*len(t.commits))
	for i, c := range t.commits {
		start := len(store)
		for _, id := range c.Parents {
			if parent, known := t.position[id]; known {
				store = append(store, parent)
			} else {
				t.whole = false
			}
		}
		t.parents[i] = store[start:]
	}
}

func (t *timeline) index() {
	t.bySubject, t.byPull = make(map[string][]int32, len(t.commits)), map[string][]int32{}
	for i, c := range t.commits {
		subject, _, _ := strings.Cut(c.Message, "\n")
		subject = strings.TrimSpace(subject)
		pull := trailer.PullIn(c.Message)
		if pull.Number != "" {
			for _, key := range [...]string{pull.Number, pull.Number[1:]} {
				t.byPull[key] = append(t.byPull[key], int32(i))
			}
		}
		key := subjectKey(subject)
		t.bySubject[key] = append(t.bySubject[key], int32(i))
		if pull.Title == subject && !strings.Contains(subject, "  ") {
			continue
		}
		if byTitle := subjectKey(title(c)); byTitle != key {
			t.bySubject[byTitle] = append(t.bySubject[byTitle], int32(i))
		}
	}
}

// ancestors returns the first few of the candidates, which are in order, that the commit at from descends from.
func (t *timeline) ancestors(from int, candidates []int32, limit int) []*git.Commit {
	t.build()
	var found []*git.Commit
	if len(candidates) == 0 {
		return nil
	}
	reached := t.scratch
	clear(reached)
	isReached := func(i int) bool { return i == from || reached[i/64]&(1<<(i%64)) != 0 }
	next := from
	for _, candidate := range candidates {
		for ; next < int(candidate); next++ {
			if isReached(next) {
				for _, parent := range t.parents[next] {
					reached[parent/64] |= 1 << (parent % 64)
				}
			}
		}
		if int(candidate) > from && isReached(int(candidate)) {
			if found = append(found, t.commits[candidate]); len(found) == limit {
				break
			}
		}
	}
	return found
}

// before returns the n nearest ancestors of the commit at from. Other branches' commits may stand between them.
func (t *timeline) before(from, n int) []*git.Commit {
	var candidates []int32
	for i := from + 1; i < min(from+1+olderStretch, len(t.commits)); i++ {
		candidates = append(candidates, int32(i))
	}
	return t.ancestors(from, candidates, n)
}

// brought lists, newest first, what a merge's later parents reach and its first does not, if the timeline holds all that.
func (t *timeline) brought(merge *git.Commit) (commits []*git.Commit, known bool) {
	start, known := t.find(merge.ID)
	if !known {
		return nil, false
	}
	merged := map[string]bool{} // true: so far reached by way of a later parent only
	open := 0
	mark := func(id string, side bool) {
		switch was, seen := merged[id]; {
		case !seen && side:
			open++
		case was && !side:
			open--
		case seen:
			return
		}
		merged[id] = side
	}
	for i, parent := range merge.Parents {
		mark(parent, i > 0)
	}
	for _, c := range t.commits[start+1:] {
		side, seen := merged[c.ID]
		if open == 0 {
			break
		}
		if side {
			commits = append(commits, c)
			open--
		}
		for _, parent := range c.Parents {
			if seen {
				mark(parent, side)
			}
		}
	}
	return commits, open == 0
}

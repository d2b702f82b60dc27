package reland

import (
	"cmp"
	"path"
	"slices"

	"ctxjournal/internal/commitgraph"
	"ctxjournal/internal/git"
	"ctxjournal/internal/text"
)

// Reading the diff of every commit after each revert would take far longer than reading history. So a search looks at
// the change's files in a few commits of the main line, and bisects once it finds the change in one of them.

// probes is how many commits after its revert a change is looked for, besides at the tip. Most come back within a few.
var probes = [...]int{16, 256}

// maxNewFiles is how many new files are read to find one that was renamed.
const maxNewFiles = 16

// Search finds the commits that made reverted changes again.
type Search struct {
	repo   *git.Repo
	graph  *commitgraph.Graph
	line   commitgraph.MainLine
	ignore func(path string) bool
}

// NewSearch searches the commits of a graph. ignore names the paths that do not count.
func NewSearch(repo *git.Repo, graph *commitgraph.Graph, ignore func(path string) bool) *Search {
	return &Search{repo: repo, graph: graph, line: graph.MainLine(), ignore: ignore}
}

// since finds the commit that made a change again after its revert, which is one of the commits. It returns nil if none did.
// undone is the commits that first made the change, if they are known.
func (s *Search) since(revert *git.Commit, undone []*git.Commit, u Undone) (*git.Commit, error) {
	start, known := s.line.Arrival(revert.ID)
	if !known || u.Sample.IsEmpty() {
		return nil, nil
	}
	authors := []string{revert.Author}
	for _, c := range undone {
		authors = append(authors, c.Author)
	}
	if c, err := s.onBranch(revert, authors, u); c != nil || err != nil {
		return c, err
	}
	return s.onMainLine(revert, start, u)
}

// onMainLine finds a commit of the main line that makes a change again, from where its revert arrived there.
func (s *Search) onMainLine(revert *git.Commit, start int, u Undone) (*git.Commit, error) {
	tip, absent := len(s.line.Commits)-1, start
	if !s.line.Has(revert.ID) { // its own branch may have made the change again
		absent--
	}
	var places []int
	for _, distance := range probes {
		places = append(places, min(start+distance, tip))
	}
	if c, err := s.probe(absent, append(places, tip), u); c != nil || err != nil {
		return c, err
	}

	last := places[len(places)-1]
	if last == absent {
		return nil, nil
	}
	paths, err := s.successors(revert, last, u)
	if len(paths) == 0 || err != nil {
		return nil, err
	}
	return s.probe(absent, []int{last}, Undone{Sample: u.Sample, Paths: slices.Concat(u.Paths, paths)})
}

// probe looks for a change at some rising places on the main line. It returns the commit that made it, or nil.
func (s *Search) probe(absent int, places []int, u Undone) (*git.Commit, error) {
	for _, at := range places {
		if at == absent {
			continue
		}
		there, err := s.isIn(s.line.Commits[at], u)
		if err != nil {
			return nil, err
		}
		if there {
			return s.bisect(absent, at, u)
		}
		absent = at
	}
	return nil, nil
}

// Within finds, by their index, the changes that the commits make again as a whole. Their reverts are older than the commits.
func (s *Search) Within(undone []Undone) (map[int]*git.Commit, error) {
	if len(undone) == 0 || len(s.line.Commits) == 0 {
		return nil, nil
	}
	first, tip := s.line.Commits[0], len(s.line.Commits)-1
	diff, err := s.diff(cmp.Or(first.FirstParent(), first.ID), s.line.Commits[tip])
	if err != nil {
		return nil, err
	}
	repeats, err := Repeats(s.repo, diff, undone)
	if err != nil {
		return nil, err
	}
	found := map[int]*git.Commit{}
	for _, repeat := range repeats {
		if found[repeat.Index], err = s.bisect(-1, tip, Undone{Sample: undone[repeat.Index].Sample, Paths: repeat.Paths}); err != nil {
			return nil, err
		}
	}
	for i, u := range undone {
		// No diff shows what the first commit of a shallow clone did, but the revert had taken the lines out of its own files.
		isHidden := s.repo.Shallow && len(first.Parents) == 0 && found[i] == nil
		if !isHidden || len(u.Sample.removed) > 0 || u.Sample.IsEmpty() {
			continue
		}
		if found[i], err = s.probe(-1, []int{tip}, u); err != nil {
			return nil, err
		}
	}
	return found, nil
}

// diff compares two commits.
func (s *Search) diff(from string, to *git.Commit) (diff Diff, err error) {
	diff = Diff{From: from, To: to.ID}
	diff.Changes, err = s.repo.ChangesSince(from, diff.To)
	diff.Changes = slices.DeleteFunc(diff.Changes, func(c git.Change) bool { return s.ignore(c.Path) })
	return diff, err
}

// isIn reports whether a commit has the change in its files.
func (s *Search) isIn(c *git.Commit, u Undone) (bool, error) {
	wanted, seen := wantedBy(u.Sample), sightings{}
	for i, file := range u.Paths {
		if atBest := seen.count(u.Sample.added) + u.addedIn(u.Paths[i:]); !isMostOf(u.Sample.added, atBest) {
			return false, nil
		}
		content, _, err := readText(s.repo, c.ID+":"+file)
		if err != nil {
			return false, err
		}
		seen.add(file, content, wanted)
	}
	return u.Sample.isIn(seen), nil
}

// bisect finds the commit that made the change, between one that lacks it and one that has it.
func (s *Search) bisect(absent, present int, u Undone) (*git.Commit, error) {
	for present-absent > 1 {
		middle := (absent + present) / 2
		there, err := s.isIn(s.line.Commits[middle], u)
		switch {
		case err != nil:
			return nil, err
		case there:
			present = middle
		default:
			absent = middle
		}
	}
	return s.confirmed(s.line.Commits[present], u)
}

// confirmed returns a commit that has the change in its files, or nil if that is for another reason:
// lines also vanish when their file moves, or one by one.
func (s *Search) confirmed(c *git.Commit, u Undone) (*git.Commit, error) {
	if len(u.Sample.removed) == 0 {
		return c, nil
	}
	diff, err := s.diff(c.FirstParent(), c)
	if err != nil {
		return nil, err
	}
	if repeats, err := Repeats(s.repo, diff, []Undone{u}); len(repeats) == 0 {
		return nil, err
	}
	return c, nil
}

// successors lists the files that may stand in for a change's own, if a commit on the main line lacks the main one:
// those that are new since the revert, and whose paths are most alike.
func (s *Search) successors(revert *git.Commit, at int, u Undone) ([]string, error) {
	if exists, err := s.repo.Has(s.line.Commits[at].ID + ":" + u.Paths[0]); exists || err != nil {
		return nil, err
	}
	diff, err := s.diff(revert.ID, s.line.Commits[at])
	if err != nil {
		return nil, err
	}
	likeness := map[string]int{}
	added := slices.DeleteFunc(diff.Changes, func(c git.Change) bool { return c.Status != 'A' })
	for _, change := range added {
		for _, old := range u.Paths {
			likeness[change.Path] = max(likeness[change.Path], pathLikeness(old, change.Path))
		}
	}
	added = slices.DeleteFunc(added, func(c git.Change) bool { return likeness[c.Path] == 0 })
	slices.SortStableFunc(added, func(a, b git.Change) int { return likeness[b.Path] - likeness[a.Path] })
	added = added[:min(len(added), maxNewFiles)]
	var found []string
	for _, change := range added {
		found = append(found, change.Path)
	}
	return found, s.repo.FetchChanged(diff.From, diff.To, added)
}

// pathLikeness is 0 for files of different types. Otherwise it grows with what their paths share at either end.
func pathLikeness(a, b string) int {
	if path.Ext(a) != path.Ext(b) {
		return 0
	}
	left, _ := text.Differing([]byte(a), []byte(b))
	likeness := 1 + len(a) - len(left)
	if path.Base(a) == path.Base(b) {
		likeness += len(a)
	}
	return likeness
}

package git

import (
	"strings"

	"ctxjournal/internal/cache"
)

// Steps is a first-parent history that is read newest first: a Walk or a CachedWalk.
type Steps interface {
	Next() (Step, bool)
	Err() error
	Close()
}

// CachedWalk is a Walk from one commit that asks git only for the steps that a cache lacks.
// Each step names its parent, so any run of cached ones can be followed without git.
type CachedWalk struct {
	repo     *Repo
	cache    *cache.File
	keepEdit func(path string) bool

	next string    // the commit of the next step; "" at the end
	left int       // how many more steps it may give; no limit if negative
	live *longWalk // git's walk from next up to the first cached commit, or nil
	err  error
}

// CachedWalk starts at the commit with an id, and gives at most limit steps, or all for a negative limit.
// Every walk that uses one cache must keep the same edits. The caller closes the result.
func (r *Repo) CachedWalk(known *cache.File, keepEdit func(path string) bool, tip string, limit int) *CachedWalk {
	w := &CachedWalk{repo: r, cache: known, keepEdit: keepEdit, next: tip, left: limit}
	if !w.isCached(tip) {
		w.askGit()
	}
	return w
}

func stepKey(commit string) string { return "step " + commit }

func (w *CachedWalk) isCached(commit string) bool { return w.cache.Has(stepKey(commit)) }

func (w *CachedWalk) askGit() {
	w.live = w.repo.walkFrom(w.next, w.isCached, w.keepEdit)
}

// Next returns the next step, if there is one.
func (w *CachedWalk) Next() (Step, bool) {
	if w.next == "" || w.left == 0 {
		return Step{}, false
	}
	encoded, found := w.cache.Get(stepKey(w.next))
	if found {
		w.Close()
	} else {
		encoded, found = w.readFromGit()
	}
	if !found {
		w.next = ""
		return Step{}, false
	}
	step := decodeStep(w.next, encoded)
	w.next, w.left = step.firstParent(), w.left-1
	return step, true
}

func (w *CachedWalk) readFromGit() (encoded string, found bool) {
	if w.live == nil {
		w.askGit()
	}
	step, found := w.live.Next()
	if !found {
		w.err = w.live.Err()
		return "", false
	}
	encoded = encodeStep(step)
	w.cache.Put(stepKey(step.Commit), encoded)
	return encoded, true
}

// Err says why a walk that Next has ended is not whole.
func (w *CachedWalk) Err() error { return w.err }

// Close stops git, if it is reading.
func (w *CachedWalk) Close() {
	if w.live != nil {
		w.live.Close()
		w.live = nil
	}
}

// BranchSteps returns the first parents that a merge brought in, newest first, with only what they added and deleted.
// With an error, the oldest are missing.
func (r *Repo) BranchSteps(known *cache.File, merge Step) (steps []Step, err error) {
	const endOfStep = "\x00\x00" // no change is empty
	key := "branch " + merge.Commit
	if encoded, found := known.Get(key); found {
		for one := range strings.SplitSeq(encoded, endOfStep) {
			if commit, rest, found := strings.Cut(one, ":"); found {
				steps = append(steps, decodeStep(commit, rest))
			}
		}
		return steps, nil
	}
	walk := r.Walk(func(string) bool { return false }, merge.Parents[1], "^"+merge.Parents[0])
	defer walk.Close()
	var encoded []string
	for step, more := walk.Next(); more; step, more = walk.Next() {
		steps, encoded = append(steps, step), append(encoded, step.Commit+":"+encodeStep(step))
	}
	if walk.Err() == nil {
		known.Put(key, strings.Join(encoded, endOfStep))
	}
	return steps, walk.Err()
}

// encodeStep writes a step's parents, and then each change after a NUL. Only a change's last field, its path, varies in length.
func encodeStep(step Step) string {
	var out strings.Builder
	size := len(step.Parents) * (len(step.Commit) + 1)
	for _, c := range step.Changes {
		size += 2 + len(c.OldMode) + len(c.NewMode) + len(c.Old) + len(c.New) + len(c.Path)
	}
	out.Grow(size)
	out.WriteString(strings.Join(step.Parents, " "))
	for _, c := range step.Changes {
		out.Write([]byte{0, c.Status})
		for _, field := range [...]string{c.OldMode, c.NewMode, c.Old, c.New, c.Path} {
			out.WriteString(field)
		}
	}
	return out.String()
}

// decodeStep reads what encodeStep wrote. The result shares its memory.
func decodeStep(commit, encoded string) Step {
	parents, rest, _ := strings.Cut(encoded, "\x00")
	step := Step{Commit: commit, Parents: strings.Fields(parents), Changes: make([]Change, strings.Count(encoded, "\x00"))}
	take := func(size int) (field string) {
		field, rest = rest[:size], rest[size:]
		return field
	}
	for i := range step.Changes {
		c := &step.Changes[i]
		c.Status, c.OldMode, c.NewMode, c.Old, c.New = take(1)[0], take(len(ModeFile)), take(len(ModeFile)), take(len(commit)), take(len(commit))
		c.Path, rest, _ = strings.Cut(rest, "\x00")
	}
	return step
}

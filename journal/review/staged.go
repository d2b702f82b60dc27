package review

import (
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/git"
	"ctxjournal/internal/words"
	"ctxjournal/journal/eventlog"
)

// deletions is the files that the next commit deletes, with the folders that hold them. It lets a hook pass over most entries at once.
type deletions struct {
	paths map[string]bool // a folder's has no final slash
	words map[string]bool // of their names
}

func deletionsIn(staged []git.Change) deletions {
	d := deletions{paths: map[string]bool{}, words: map[string]bool{}}
	for _, change := range staged {
		for name := change.Path; change.Status == 'D' && name != "." && !d.paths[name]; name = path.Dir(name) {
			d.paths[name] = true
			if parts := words.Split(path.Base(name)); len(parts) > 0 {
				d.words[parts[0]] = true
			}
		}
	}
	return d
}

// touch reports whether a path is, or holds, a deleted file. The disk may still have it.
func (d deletions) touch(name string) bool { return d.paths[strings.TrimSuffix(name, "/")] }

// mayConcern reports whether an entry was written with a deleted file, or has a word of one's path.
func (d deletions) mayConcern(e *eventlog.Entry, text string) bool {
	return slices.ContainsFunc(e.Paths(), d.touch) || slices.ContainsFunc(words.Split(text), func(word string) bool { return d.words[word] })
}

package app

import (
	"fmt"

	"ctxjournal/internal/config"
	"ctxjournal/internal/git"
	"ctxjournal/journal"
	"ctxjournal/journal/recall"
)

// maxChangeNotes is how many entries a proposed change is shown.
const maxChangeNotes = 20

// ChangeNotes lists what the journal of base remembers about the files that some changes touch, pruned entries too.
// Each is a line, and the closest come first.
func ChangeNotes(repo *git.Repo, cfg config.Config, base string, changes []git.Change) ([]string, error) {
	j, err := journal.Open(repo.At(base), cfg.Location, repo)
	if err != nil || !j.Exists() {
		return nil, err
	}
	paths := make([]string, len(changes))
	for i, change := range changes {
		paths[i] = change.Path
	}
	hits, total, err := recall.AboutFiles(j, base, paths, maxChangeNotes)
	var lines []string
	for _, h := range hits {
		lines = append(lines, describeHit(h))
	}
	if total > len(hits) {
		lines = append(lines, fmt.Sprintf("and %d more; `ctxjournal recall PATH` lists those about one file", total-len(hits)))
	}
	return lines, err
}

package pathhistory

import (
	"slices"
	"strconv"
	"time"

	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
)

// Bounds on the search for former names, which a hook waits for.
const (
	mostFormerNames = 50
	mostArrivals    = 50 // commits that added files to a folder, in each round
	mostRounds      = 8
)

// WithFormerNames returns some files and folders of HEAD, and what they, or the files in them, were called since a time.
// A reach above 0 keeps to that many commits.
func WithFormerNames(repo *git.Repo, names []string, since time.Time, reach int) []string {
	names = slices.Clone(names)
	selection := []string{"HEAD", "--max-age=" + strconv.FormatInt(max(since.Unix(), 0), 10), "--max-count=" + strconv.Itoa(mostArrivals)}
	if reach > 0 {
		if edge, err := repo.Commit("HEAD~" + strconv.Itoa(reach)); err == nil { // a shorter history needs no bound
			selection = append(selection, "^"+edge.ID)
		}
	}
	for round, latest := 0, names; round < mostRounds && len(latest) > 0; round++ {
		commits, err := repo.Arrivals(latest, selection...)
		if err != nil || len(commits) == 0 { // history that cannot be read shows no rename
			break
		}
		known := len(names)
		names = sources(repo, commits, latest, names)
		selection[0], latest = commits[0], names[known:]
	}
	return names
}

// sources adds to names the paths that some commits renamed to the targets, or into them.
func sources(repo *git.Repo, commits, targets, names []string) []string {
	t := NewTrail(repo, Origin{Walk: repo.Walk(func(string) bool { return false }, append([]string{"--no-walk=unsorted"}, commits...)...)})
	defer t.Close()
	for step := 0; step < len(t.steps) || t.extend(); step++ {
		s, followed := t.steps[step], []string(nil)
		for i := range s.Deltas { // a folder precedes its files
			born := Event{&s.Deltas[i], step}
			if born.Status != 'A' || len(s.files().deleted) == 0 || len(names) >= mostFormerNames || !under(born.Path, targets) || under(born.Path, followed) {
				continue
			}
			if source := t.renamedTo(born); source != "" {
				if followed = append(followed, born.Path); !under(source, names) {
					names = append(names, source)
				}
			}
		}
	}
	return names
}

func under(name string, folders []string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return files.AtOrBelow(name, folder) })
}

package pathhistory

import (
	"slices"
	"strconv"
	"time"

	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
)

// Bounds on the search for former names.
const (
	maxFormerNames = 50
	maxArrivals    = 50 // commits that added files to a folder, in each round
	maxRounds      = 8
)

// WithFormerNames returns some files and folders of HEAD, and what they, or the files in them, were called since a time.
// What a partial clone lacks shows no rename; any other failure of git is an error.
func WithFormerNames(repo *git.Repo, names []string, since time.Time) ([]string, error) {
	names = slices.Clone(names)
	selection := []string{"HEAD", "--max-age=" + strconv.FormatInt(max(since.Unix(), 0), 10), "--max-count=" + strconv.Itoa(maxArrivals)}
	for round, latest := 0, names; round < maxRounds && len(latest) > 0; round++ {
		commits, err := repo.Arrivals(latest, selection...)
		if err != nil && !repo.LacksTrees() {
			return nil, err
		}
		if err != nil || len(commits) == 0 {
			break
		}
		known := len(names)
		names, err = sources(repo, commits, latest, names)
		if err != nil {
			return nil, err
		}
		selection[0], latest = commits[0], names[known:]
	}
	return names, nil //nolint:nilerr // a clone without trees has no history to show
}

// sources adds to names the paths that some commits renamed to the targets, or into them.
func sources(repo *git.Repo, commits, targets, names []string) ([]string, error) {
	t := NewTimeline(repo, Start{Walk: repo.Walk(noEdits, append([]string{"--no-walk=unsorted"}, commits...)...)})
	defer t.Close()
	for step := 0; step < len(t.steps) || t.readOlder(); step++ {
		s, followed := t.steps[step], []string(nil)
		for i := range s.Changes { // a folder precedes its files
			added := Event{&s.Changes[i], step}
			isWanted := added.Status == 'A' && under(added.Path, targets) && !under(added.Path, followed)
			if !isWanted || len(s.files().deleted) == 0 || len(names) >= maxFormerNames {
				continue
			}
			source := t.renamedFrom(added)
			if source == "" {
				continue
			}
			followed = append(followed, added.Path)
			if !under(source, names) {
				names = append(names, source)
			}
		}
	}
	return names, t.Err()
}

// under reports whether a path is one of the folders, or lies in one.
func under(name string, folders []string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return files.AtOrBelow(name, folder) })
}

// renamedFrom returns the deleted path that became an added one, or "".
func (t *Timeline) renamedFrom(added Event) string {
	s := t.steps[added.Step]
	var gone []Event
	for i := range s.Changes {
		if e := (Event{&s.Changes[i], s.number}); e.Status == 'D' && e.IsFolder() == added.IsFolder() {
			gone = append(gone, e)
		}
	}
	likeliest := slices.Concat(rank(added, s.files().deletedByBlob[added.New]), rank(added, gone))
	for _, source := range likeliest[:min(len(likeliest), folderSample)] {
		if t.moveOf(source.Event).to == added.Path || source.Old == added.New && added.IsFolder() {
			return source.Path
		}
	}
	return ""
}

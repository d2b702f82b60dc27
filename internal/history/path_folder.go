package history

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
)

// folderSample is how many of a folder's files are traced to learn where it went.
const folderSample = 16

// folderMove lets a folder's files vote. The winner needs most of those that moved, and a fair share of them all.
func (t *Trail) folderMove(gone Event) move {
	voters := t.filesOf(gone)
	votes, moved := map[string]int{}, 0
	for _, file := range voters {
		to := t.byContent(file).to
		if to == "" {
			to = t.inNearbyStep(file).to
		}
		if home, fits := homeOf(to, file.Path[len(gone.Path)+1:]); fits {
			votes[home]++
			moved++
		}
	}
	homes := slices.SortedFunc(maps.Keys(votes), func(a, b string) int { return cmp.Or(cmp.Compare(votes[b], votes[a]), cmp.Compare(a, b)) })
	if len(homes) == 0 {
		return move{}
	}
	best, found := homes[0], move{since: gone.Step}
	enough := 2*votes[best] >= len(voters) || 4*votes[best] >= len(voters) && (votes[best] > 1 || path.Base(best) == path.Base(gone.Path))
	if enough && 3*votes[best] >= 2*moved {
		found.to = best
	} else {
		found.candidates = homes
	}
	return found
}

// filesOf samples the files that left a folder when it went, or shortly before.
func (t *Trail) filesOf(folder Event) []Event {
	var files []Event
	prefix := folder.Path + "/"
	for _, s := range t.steps[folder.Step:min(folder.Step+nearbySteps, len(t.steps))] {
		for i := range s.Deltas {
			if e := (Event{&s.Deltas[i], s.number}); e.Status == 'D' && !e.IsFolder() && strings.HasPrefix(e.Path, prefix) {
				files = append(files, e)
			}
		}
		if len(files) >= folderSample/4 {
			break
		}
	}
	sample := make([]Event, min(len(files), folderSample))
	for i := range sample {
		sample[i] = files[i*len(files)/len(sample)]
	}
	return sample
}

// homeOf returns the folder that holds a moved file as deep as its old folder did, where it was at inner.
func homeOf(to, inner string) (string, bool) {
	for range strings.Count(inner, "/") + 1 {
		to = path.Dir(to)
	}
	return to, to != "."
}

// withFolder finds a file that was rewritten, or is too small to trace, in the place where its folder went.
func (t *Trail) withFolder(gone Event) move {
	x := t.steps[gone.Step].files()
	if len(x.addedByName[path.Base(gone.Path)]) == 0 {
		return move{}
	}
	for dir := path.Dir(gone.Path); dir != "."; dir = path.Dir(dir) {
		i := slices.IndexFunc(t.events[dir], func(e Event) bool { return e.Status == 'D' && e.Step == gone.Step && e.IsFolder() })
		if i < 0 {
			break
		}
		if to := t.moveOf(t.events[dir][i]).to + gone.Path[len(dir):]; x.addedAt[to].Delta != nil {
			return move{to: to, since: gone.Step}
		}
	}
	return move{}
}

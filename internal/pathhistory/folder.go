package pathhistory

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
)

// folderSample is how many of a folder's files are traced to learn where it went.
const folderSample = 16

// folderMove finds where a deleted folder went. Its files with content of their own decide; stock files do only if it had no others.
func (t *Trail) folderMove(gone Event) move {
	all := t.filesOf(gone.Path, gone.Step)
	own := slices.DeleteFunc(slices.Clone(all), t.isStock)
	found := t.vote(gone, own)
	if found.to == "" && found.candidates == nil {
		found = t.vote(gone, all)
		if found.to != "" && !t.movedWhole(gone, all, found.to) {
			found.to, found.candidates = "", []string{found.to}
		}
	}
	found.merged = found.to != "" && t.isMerged(gone, found.to)
	return found
}

// movedWhole reports whether stock files are enough to show a folder's move: the folders around it
// went the same way, or it left nothing behind and joined nothing new.
func (t *Trail) movedWhole(gone Event, stock []Event, home string) bool {
	old, name := gone.Path+"/*", home+"/*"
	if around := t.neighboursOf(old, name, gone.Step); around != stayedOut {
		return around == followed
	}
	isLeftBehind := func(file Event) bool { return !encloses(home, t.likeliestHeir(file)) }
	return !slices.ContainsFunc(stock, isLeftBehind) && !t.joinedStrangers(old, name, gone.Step, gone.Step)
}

// vote lets some of a folder's files say where it went. The winner needs most of those that moved, and a fair share of them all.
func (t *Trail) vote(gone Event, voters []Event) move {
	votes, moved := map[string]int{}, 0
	for _, file := range voters {
		if home, fits := homeOf(t.likeliestHeir(file), file.Path[len(gone.Path)+1:]); fits {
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
	if enough && 3*votes[best] >= 2*moved && !t.isLoneSurvivor(gone, best, votes[best], len(voters)) {
		found.to = best
	} else {
		found.candidates = homes
	}
	return found
}

// isLoneSurvivor reports whether just one of a folder's files went on, to a folder of another name with new files of its own.
func (t *Trail) isLoneSurvivor(gone Event, home string, went, voters int) bool {
	return went == 1 && voters > 1 && path.Base(home) != path.Base(gone.Path) && t.gotNewFiles(gone.Step, home)
}

// filesOf samples the files that left a folder in a step, or shortly before.
func (t *Trail) filesOf(dir string, step int) []Event {
	var files []Event
	for _, s := range t.steps[step:min(step+nearbySteps, len(t.steps))] {
		for i := range s.Deltas {
			if e := (Event{&s.Deltas[i], s.number}); e.Status == 'D' && !e.IsFolder() && encloses(dir, path.Dir(e.Path)) {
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
		removal, removed := t.folderRemoval(dir, gone.Step)
		if !removed {
			break
		}
		if to := t.moveOf(removal).to + gone.Path[len(dir):]; x.addedAt[to].Delta != nil {
			return move{to: to, since: gone.Step}
		}
	}
	return move{}
}

// folderRemoval returns the deletion of a folder in one step.
func (t *Trail) folderRemoval(dir string, step int) (Event, bool) {
	i := slices.IndexFunc(t.events[dir], func(e Event) bool { return e.Status == 'D' && e.Step == step && e.IsFolder() })
	if i < 0 {
		return Event{}, false
	}
	return t.events[dir][i], true
}

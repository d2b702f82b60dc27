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

// folderMove finds where a deleted folder went. Its files with content of their own decide; boilerplate files do only if it had no others.
func (t *Timeline) folderMove(gone Event) move {
	all := t.filesOf(gone.Path, gone.Step)
	own := slices.DeleteFunc(slices.Clone(all), t.isBoilerplate)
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

// movedWhole reports whether boilerplate files are enough to show a folder's move: the folders around it
// went the same way, or it left nothing behind and joined nothing new.
func (t *Timeline) movedWhole(gone Event, boilerplate []Event, destination string) bool {
	old, name := gone.Path+"/*", destination+"/*"
	if around := t.siblingEvidenceFor(old, name, gone.Step); around != siblingsSilent {
		return around == siblingsFollowed
	}
	isLeftBehind := func(file Event) bool { return !encloses(destination, t.likeliestRename(file)) }
	return !slices.ContainsFunc(boilerplate, isLeftBehind) && !t.joinedUnrelatedFolder(old, name, gone.Step, gone.Step)
}

// vote lets some of a folder's files say where it went. The winner needs most of those that moved, and a fair share of them all.
func (t *Timeline) vote(gone Event, voters []Event) move {
	votes, moved := map[string]int{}, 0
	for _, file := range voters {
		if destination, fits := destinationOf(t.likeliestRename(file), file.Path[len(gone.Path)+1:]); fits {
			votes[destination]++
			moved++
		}
	}
	destinations := slices.SortedFunc(maps.Keys(votes), func(a, b string) int { return cmp.Or(cmp.Compare(votes[b], votes[a]), cmp.Compare(a, b)) })
	if len(destinations) == 0 {
		return move{}
	}
	best, found := destinations[0], move{since: gone.Step}
	won, keepsName := votes[best], path.Base(best) == path.Base(gone.Path)
	hasQuarter := 4*won >= len(voters) && (won > 1 || keepsName)
	hasEnough := (2*won >= len(voters) || hasQuarter) && 3*won >= 2*moved
	// One file that went to a folder of another name, among new files, did not take its folder along.
	isLoneFile := won == 1 && len(voters) > 1 && !keepsName
	if hasEnough && (!isLoneFile || !t.gotNewFiles(gone.Step, best)) {
		found.to = best
	} else {
		found.candidates = destinations
	}
	return found
}

// filesOf samples the files that left a folder in a step, or shortly before.
func (t *Timeline) filesOf(dir string, step int) []Event {
	var files []Event
	for _, s := range t.steps[step:min(step+nearbySteps, len(t.steps))] {
		for i := range s.Changes {
			if e := (Event{&s.Changes[i], s.number}); e.Status == 'D' && !e.IsFolder() && encloses(dir, path.Dir(e.Path)) {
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

// destinationOf returns the folder that holds a moved file as deep as its old folder did, where it was at inner.
func destinationOf(to, inner string) (string, bool) {
	for range strings.Count(inner, "/") + 1 {
		to = path.Dir(to)
	}
	return to, to != "."
}

// byFolder finds a file that was rewritten, or is too small to trace, in the place where its folder went.
func (t *Timeline) byFolder(gone Event) move {
	x := t.steps[gone.Step].files()
	if len(x.addedByName[path.Base(gone.Path)]) == 0 {
		return move{}
	}
	for dir := path.Dir(gone.Path); dir != "."; dir = path.Dir(dir) {
		removal, removed := t.folderRemoval(dir, gone.Step)
		if !removed {
			break
		}
		if to := t.moveOf(removal).to + gone.Path[len(dir):]; x.addedAt[to].Change != nil {
			return move{to: to, since: gone.Step}
		}
	}
	return move{}
}

// folderRemoval returns the deletion of a folder in one step.
func (t *Timeline) folderRemoval(dir string, step int) (Event, bool) {
	return firstEvent(t.Events(dir), func(e Event) bool { return e.Status == 'D' && e.Step == step && e.IsFolder() })
}

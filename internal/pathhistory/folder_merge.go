package pathhistory

import (
	"slices"
	"strings"
)

// isMerged reports whether a folder's files joined others, so that its new place covers more than it did.
func (t *Timeline) isMerged(gone Event, destination string) bool {
	return encloses(destination, gone.Path) || t.gotOthersFiles(gone, destination) || t.hadOwnFiles(gone, destination)
}

// gotOthersFiles reports whether the step that moved a folder also put other files in its new place.
// It is still the same folder with a few moved ones beside a great many of its own, or with no more new ones than its own.
func (t *Timeline) gotOthersFiles(gone Event, destination string) bool {
	const ownPerOther = 20
	x := t.steps[gone.Step].files()
	isOwn := func(source Event) bool { return encloses(gone.Path, source.Path) }
	own, others, written := 0, 0, 0
	for _, e := range x.added {
		if !encloses(destination, e.Path) || HasBoilerplateName(e.Path) {
			continue
		}
		sources := x.sourcesOf(e)
		switch {
		case slices.ContainsFunc(sources, isOwn):
			own++
		case len(sources) > 0 && (sources[0].Old == e.New || t.likeliestRename(sources[0]) == e.Path):
			others++
		default:
			written++
		}
	}
	return others*ownPerOther > own || written > own
}

// hadOwnFiles reports whether a folder's new place already held files that never were in the folder, and kept them.
func (t *Timeline) hadOwnFiles(gone Event, destination string) bool {
	before := "HEAD"
	if s := t.steps[gone.Step]; s.Commit != "" {
		before = s.Parents[0]
	}
	tree, existed := t.lookUp(before + ":" + destination)
	if !existed || tree.Type != "tree" {
		return false
	}
	held, err := t.repo.CommitFiles(tree.ID)
	if err != nil {
		t.failedWalk(err)
		return true
	}
	for _, file := range held {
		_, wasOurs := t.Removal(gone.Path + "/" + file.Path)
		end, ended := t.removalAfter(destination+"/"+file.Path, gone.Step+1)
		left := ended && end.Step == gone.Step
		if !wasOurs && !left && !isPlaceholder(file.Path) {
			return true
		}
	}
	return false
}

// isPlaceholder reports whether a file is only there to keep its folder.
func isPlaceholder(name string) bool {
	return strings.HasSuffix(name, ".gitkeep") || strings.HasSuffix(name, ".keep")
}

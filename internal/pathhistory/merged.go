package pathhistory

import (
	"slices"
	"strings"
)

// isMerged reports whether a folder's files joined others, so that its new place covers more than it did.
func (t *Trail) isMerged(gone Event, home string) bool {
	return encloses(home, gone.Path) || t.gotOthersFiles(gone, home) || t.hadOwnFiles(gone, home)
}

// gotOthersFiles reports whether the step that moved a folder also moved files from elsewhere to its new place.
// A few beside a great many of its own leave it the same folder.
func (t *Trail) gotOthersFiles(gone Event, home string) bool {
	const ownPerOther = 20
	x := t.steps[gone.Step].files()
	isOwn := func(source Event) bool { return encloses(gone.Path, source.Path) }
	own, others := 0, 0
	for _, e := range x.added {
		if !encloses(home, e.Path) || hasStockName(e.Path) {
			continue
		}
		sources := x.sourcesOf(e)
		switch {
		case slices.ContainsFunc(sources, isOwn):
			own++
		case len(sources) > 0 && (sources[0].Old == e.New || t.likeliestHeir(sources[0]) == e.Path):
			others++
		}
	}
	return others*ownPerOther > own
}

// hadOwnFiles reports whether a folder's new place already held files that never were in the folder, and kept them.
func (t *Trail) hadOwnFiles(gone Event, home string) bool {
	before := "HEAD"
	if s := t.steps[gone.Step]; s.Commit != "" {
		before = s.Parents[0]
	}
	tree, existed := t.lookUp(before + ":" + home)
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
		end, ended := t.removalAfter(home+"/"+file.Path, gone.Step+1)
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

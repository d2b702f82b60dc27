package pathhistory

import (
	"path"

	"ctxjournal/internal/git"
)

// step is one commit, or a change that is not committed, with what rename detection has worked out about it.
type step struct {
	git.Step
	number int
	read   func(string) (string, error) // for an added file that has no blob yet

	index  *stepIndex
	moves  map[string]move
	branch *Timeline // of a merge: the commits that it brought in

	sources        []Event            // see sourcesFor
	otherDeletions map[string][]Event // by stem
}

// stepIndex holds the files that a step added and deleted.
type stepIndex struct {
	added, deleted             []Event
	unexplained                []Event // added, and neither a copy nor the namesake of a deleted file
	addedAt                    map[string]Event
	addedByBlob, deletedByBlob map[string][]Event
	addedByStem                map[string][]Event
	addedByName, deletedByName map[string][]Event
	renamedTo                  map[string]string // what likeliestRename has found
}

// files indexes the step on first use.
func (s *step) files() *stepIndex {
	if s.index != nil {
		return s.index
	}
	x := &stepIndex{addedAt: map[string]Event{}, addedByBlob: map[string][]Event{}, deletedByBlob: map[string][]Event{},
		addedByName: map[string][]Event{}, deletedByName: map[string][]Event{}, addedByStem: map[string][]Event{}, renamedTo: map[string]string{}}
	for i := range s.Changes {
		e := Event{&s.Changes[i], s.number}
		switch name := path.Base(e.Path); {
		case e.IsFolder():
		case e.Status == 'A':
			x.added, x.addedAt[e.Path] = append(x.added, e), e
			x.addedByBlob[e.New], x.addedByName[name] = append(x.addedByBlob[e.New], e), append(x.addedByName[name], e)
		case e.Status == 'D':
			x.deleted = append(x.deleted, e)
			x.deletedByBlob[e.Old], x.deletedByName[name] = append(x.deletedByBlob[e.Old], e), append(x.deletedByName[name], e)
		}
	}
	for _, e := range x.added {
		key := stem(e.Path)
		x.addedByStem[key] = append(x.addedByStem[key], e)
		if len(x.deletedByBlob[e.New]) == 0 && (len(x.deletedByName[path.Base(e.Path)]) == 0 || IsCommonName(e.Path)) {
			x.unexplained = append(x.unexplained, e)
		}
	}
	s.index = x
	return x
}

// sourcesOf lists the deleted files that have an added one's content, or else its name.
func (x *stepIndex) sourcesOf(added Event) []Event {
	if same := x.deletedByBlob[added.New]; len(same) > 0 {
		return same
	}
	return x.deletedByName[path.Base(added.Path)]
}

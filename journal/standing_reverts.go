package journal

import (
	"slices"

	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/reland"
	"ctxjournal/journal/eventlog"
)

// StandingRevert is a revert that still holds, on the page or off it, and whose change can be recognised.
type StandingRevert struct {
	*eventlog.Entry
	Stated *eventlog.Event // its latest capture
}

// Reverts is the part of a journal that every commit is compared with. It is read without the page.
type Reverts struct{ logOnly *Journal }

// OpenReverts reads the standing reverts. It returns nil, at little cost, where the log can have none.
func OpenReverts(from files.Snapshot, location config.Location, repo *git.Repo) (*Reverts, error) {
	j := newJournal(from, location, repo)
	if err := j.readLog(); err != nil || !eventlog.HasSamples(j.logText) {
		return nil, err
	}
	repo.PrepareToRead()
	return &Reverts{j}, j.parseLog()
}

// Journal reads the rest of the journal.
func (r *Reverts) Journal() (*Journal, error) { return r.logOnly, r.logOnly.readPage() }

// StandingReverts lists the reverts whose changes have not come back.
func (j *Journal) StandingReverts() []StandingRevert {
	var reverts []StandingRevert
	for _, e := range j.log.Entries {
		if stated := lastCapture(e); stated != nil && stated.Undone != "" {
			reverts = append(reverts, StandingRevert{e, stated})
		}
	}
	return reverts
}

// lastCapture is the event in which a commit last stated a revert that still holds. For any other entry it is nil.
func lastCapture(e *eventlog.Entry) *eventlog.Event {
	if e == nil || e.Kind != eventlog.Revert || !e.Holds() {
		return nil
	}
	for _, ev := range slices.Backward(e.Events) {
		if ev.IsStatedByCommit() {
			return ev
		}
	}
	return nil
}

func undoneBy(reverts []StandingRevert) []reland.Undone {
	undone := make([]reland.Undone, len(reverts))
	for i, r := range reverts {
		undone[i] = reland.Undone{Sample: reland.Parse(r.Stated.Undone), Paths: r.Paths()}
	}
	return undone
}

// Repeat is a standing revert whose change a diff makes again.
type Repeat struct {
	StandingRevert
	File string // where the first of its lines is
	Line int
}

// Repeats finds the standing reverts whose changes a diff makes again.
func (r *Reverts) Repeats(diff reland.Diff) ([]Repeat, error) {
	j := r.logOnly
	reverts := j.StandingReverts()
	diff.Changes = j.withoutOwnFiles(diff.Changes)
	found, err := reland.Repeats(j.repo, diff, undoneBy(reverts))
	repeats := make([]Repeat, len(found))
	for i, at := range found {
		repeats[i] = Repeat{reverts[at.Index], at.File, at.Line}
	}
	return repeats, err
}

func (j *Journal) withoutOwnFiles(changes []git.Change) []git.Change {
	return slices.DeleteFunc(slices.Clone(changes), func(c git.Change) bool { return j.Owns(c.Path) })
}

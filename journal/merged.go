package journal

import (
	"slices"
	"strings"

	"ctxjournal/internal/git"
	"ctxjournal/internal/text"
	"ctxjournal/journal/archive"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
)

// mendMerge puts right what merging the files cannot know, for a commit that a merge, rebase, cherry-pick or revert made.
func (tx *Transaction) mendMerge(commit *git.Commit) error {
	tx.afterMerge = true
	var parents []*Journal
	for _, id := range commit.Parents {
		if parent, err := tx.now.at(id); err == nil { // one whose journal cannot be read has nothing to say about this one
			parents = append(parents, parent)
			tx.addParent(parent)
			tx.keepDeletedBullets(parent)
		}
	}
	if len(parents) > 0 {
		tx.tidyPagesWithNewEvents(parents[0])
	}
	tx.returnLostBullets(parents)
	tx.returnStrandedBullets(parents)
	if base := tx.now.baseOfArchiving(commit); base != nil {
		return tx.keepDeletedText(base, parents)
	}
	return nil
}

// keepDeletedBullets logs the hand deletion of each bullet that this parent deleted while another only pruned it.
// Else it would return in the summary.
func (tx *Transaction) keepDeletedBullets(parent *Journal) {
	isNews := func(ev *eventlog.Event) bool {
		return ev.Verb != eventlog.WasPruned && ev.Kept == "" && !parent.log.Has(ev)
	}
	for _, there := range parent.log.Entries {
		e := tx.log.ByID[there.ID]
		onlyPruned := e != nil && e.IsSummarized() && !e.HasEvent(isNews)
		if onlyPruned && there.State == eventlog.Live && parent.DeletedByHand(there) {
			tx.record(&eventlog.Event{Day: e.LastEvent().Day, ID: e.ID, Verb: eventlog.WasDeleted})
		}
	}
}

// returnLostBullets gives a bullet to each entry that one side pruned or retired, and that the other side later brought back.
func (tx *Transaction) returnLostBullets(parents []*Journal) {
	tookItOff := func(ev *eventlog.Event) bool { return ev.Verb == eventlog.WasPruned || ev.Verb == eventlog.WasRetired }
	for _, e := range tx.log.Entries {
		if e.State != eventlog.Live || !e.HasEvent(tookItOff) || tx.now.hadBullet(e) {
			continue
		}
		lost, deleted := false, false
		for _, parent := range parents {
			if there := parent.log.ByID[e.ID]; there != nil && there.State == eventlog.Live {
				deleted = deleted || parent.DeletedByHand(there)
				lost = lost || len(there.Events) != len(e.Events)
			}
		}
		if lost && !deleted {
			tx.touch(e.ID).needsBullet = true
		}
	}
}

// returnStrandedBullets gives a bullet to each entry that one side added to a page which the other moved, if the page lacks it.
// Where the page had changed too much for git to see the rename, that bullet stayed behind in the old folder.
func (tx *Transaction) returnStrandedBullets(parents []*Journal) {
	for _, e := range tx.log.Entries {
		stated := e.LastStatement()
		isOnStatedPage := e.Folder != "" && stated != nil && stated.Page == e.Page
		hasMoved := isOnStatedPage && stated.Folder != e.Folder
		if !hasMoved || e.State != eventlog.Live || e.BulletDeleted {
			continue
		}
		lacksIt := func(parent *Journal) bool { return !parent.log.Has(stated) }
		deletedIt := func(parent *Journal) bool { return !lacksIt(parent) && parent.DeletedByHand(parent.log.ByID[e.ID]) }
		if slices.ContainsFunc(parents, lacksIt) && !tx.now.hadBullet(e) && !slices.ContainsFunc(parents, deletedIt) {
			tx.touch(e.ID).needsBullet = true
		}
	}
}

// baseOfArchiving returns the journal at the base of a merge whose sides have different archives, or else nil.
func (j *Journal) baseOfArchiving(commit *git.Commit) *Journal {
	if len(commit.Parents) != 2 {
		return nil
	}
	ours, _ := j.repo.At(commit.Parents[0]).BlobID(j.location.Archive()) // an archive that cannot be read counts as none
	if theirs, _ := j.repo.At(commit.Parents[1]).BlobID(j.location.Archive()); ours == theirs {
		return nil
	}
	id, err := j.repo.CommonAncestor(commit.Parents[0], commit.Parents[1])
	if err != nil || id == "" {
		return nil
	}
	base, _ := j.at(id) // nil if it cannot be read
	return base
}

// keepDeletedText takes out of the archive the hand-written units that a merge's base had on its page, and one of its parents deleted whole.
func (tx *Transaction) keepDeletedText(base *Journal, parents []*Journal) error {
	inBase := map[string]bool{}
	for _, b := range base.top.page.Blocks {
		inBase[archive.PieceKey(b.Text)] = true
	}
	for _, parent := range parents {
		a, err := archive.Read(parent.files, parent.location)
		if err != nil {
			return err
		}
		left := text.WithLineEnd(parent.top.text+a.Content, "\n")
		stands := func(b *page.Block) bool {
			return !inBase[archive.PieceKey(b.Text)] || strings.Contains(left, archive.PieceKey(b.Text))
		}
		wasDeleted := func(u archive.Unit, n *page.Node) bool {
			return n == u.Node && u.Folder == "" && !slices.ContainsFunc(n.Blocks(), stands)
		}
		if err := tx.cutArchived(wasDeleted); err != nil {
			return err
		}
	}
	return nil
}

// cutArchived cuts the unwanted parts of units out of the archive.
func (tx *Transaction) cutArchived(unwanted func(u archive.Unit, part *page.Node) bool) error {
	a, err := archive.Read(tx.draft, tx.cfg.Location)
	if err != nil {
		return err
	}
	rest := a.Without(unwanted)
	if rest == a.Content {
		return nil
	}
	tx.afterMerge = true // the summary must follow
	return tx.draft.Write(tx.cfg.Archive(), rest)
}

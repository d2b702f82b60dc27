package journal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ctxjournal/internal/files"
	"ctxjournal/internal/words"
	"ctxjournal/journal/archive"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
)

// Forget takes the text that an id names out of the page, the log, the archive and the records. It returns the entry as it was.
func (tx *Transaction) Forget(id, today string) (eventlog.Entry, error) {
	e, err := tx.now.findAnyText(strings.ToLower(id))
	if err != nil {
		return eventlog.Entry{}, err
	}
	if e.State == eventlog.Forgotten {
		return *e, nil
	}
	if e.Kind == eventlog.CommitSubject {
		tx.forgetSubject(e.Text, today)
		return *e, nil
	}
	if err := cmp.Or(tx.followRenamedRecord(e), tx.refuseHandWrittenRecord(e)); err != nil {
		return *e, err
	}
	tx.now.allPages() // any of them may hold the words
	was, f := *e, tx.now.pageOf(e)
	owners := f.owners(tx.log.Entries)
	f.page.Remove(func(_ *page.Section, b *page.Block) bool { return owners[b] == e })
	if err := tx.dropText(func(id, _ string) bool { return id == was.ID }); err != nil || !tx.now.exists {
		return was, err
	}
	tx.record(&eventlog.Event{Day: today, ID: was.ID, Verb: eventlog.WasForgotten, Bullet: fingerprint(page.KeyFor(&was))})
	tx.forgetEchoingSubjects(&was, today)
	return was, tx.removeRecords([]string{was.Record})
}

// refuseHandWrittenRecord fails while an entry stands for a record that no commit message made.
func (tx *Transaction) refuseHandWrittenRecord(e *eventlog.Entry) error {
	if e.Record == "" || e.HasEvent((*eventlog.Event).IsStatedByCommit) {
		return nil
	}
	exists, err := files.Exists(tx.draft, e.Record)
	if exists {
		return fmt.Errorf("%s is the hand-written record %s; delete that file yourself, then forget whatever `ctxjournal recall --retired` still finds", e.ID, e.Record)
	}
	return err
}

// forgetSubject logs that a commit's subject is forgotten. Finish then takes it out of the log's lines.
func (tx *Transaction) forgetSubject(subject, today string) {
	id := eventlog.SubjectID(subject)
	if e := tx.log.ByID[id]; e == nil || e.State != eventlog.Forgotten {
		tx.record(&eventlog.Event{Day: today, ID: id, Verb: eventlog.WasForgotten, Kind: eventlog.CommitSubject})
	}
}

// forgetEchoingSubjects forgets each subject that leaves the log with an entry and repeats it or a long word of it, or that a revert's bullet quotes.
// Else a revert of that commit would quote the subject, and so bring the word back.
func (tx *Transaction) forgetEchoingSubjects(was *eventlog.Entry, today string) {
	const longWord = 6
	own := words.ForSearch(eventlog.Normalise(was.Text))
	isEcho := func(word string) bool { return len(word) >= longWord && slices.Contains(own, word) }
	for _, ev := range slices.Clone(tx.log.ByID[was.ID].Events) {
		keepsSubject := func(other *eventlog.Event) bool {
			return other.Subject == ev.Subject && tx.log.ByID[other.ID].State != eventlog.Forgotten
		}
		isQuoted := was.Kind == eventlog.Revert || eventlog.SubjectID(ev.Subject) == eventlog.SubjectID(was.Text)
		echoes := isQuoted || slices.ContainsFunc(words.ForSearch(eventlog.Normalise(ev.Subject)), isEcho)
		if ev.Subject != "" && echoes && tx.log.Find(keepsSubject) == nil {
			tx.forgetSubject(ev.Subject, today)
		}
	}
}

// fingerprint stands for a match key in a forgotten event, so that the bullet is known again though its words are gone.
func fingerprint(key string) string { return eventlog.Digest(key, eventlog.IDLength) }

// textTest is asked about a piece of text by its id and its fingerprint.
type textTest func(id, fingerprint string) bool

func (j *Journal) textPasses(test textTest, words string) bool {
	return test(j.log.IDFor(words), fingerprint(eventlog.MatchKey(words)))
}

// pageNodes lists the sections, bullets, rows and paragraphs of a page that pass a test. The bullet of a live entry never does.
func (j *Journal) pageNodes(f *pageFile, test textTest) []*page.Node {
	var found []*page.Node
	owners := f.owners(j.log.Entries)
	for n := range f.page.Outline(page.AnyDay).Nodes {
		if n.Section == nil && !n.IsSmallest() {
			continue
		}
		if n.IsBullet() && owners[n.OwnBlocks[0]] != nil && owners[n.OwnBlocks[0]].State == eventlog.Live {
			continue
		}
		if j.textPasses(test, n.Words()) || n.IsBullet() && test(j.log.IDFor(page.StatedIn(n.OwnBlocks[0])), "") {
			found = append(found, n)
		}
	}
	return found
}

// archivedPart turns a test of text into one of the parts of the archive's units.
func (j *Journal) archivedPart(test textTest) func(archive.Unit, *page.Node) bool {
	return func(u archive.Unit, n *page.Node) bool {
		return (n.Section != nil || n.IsSmallest()) && j.textPasses(test, archive.Unit{Node: n, Folder: u.Folder}.WordsOnPage(j.location))
	}
}

// dropText cuts the unwanted text out of the archive, and the pages that have been read.
func (tx *Transaction) dropText(unwanted textTest) error {
	for _, f := range tx.now.readPages() {
		f.drop(tx.now.pageNodes(f, unwanted))
	}
	return tx.cutArchived(tx.now.archivedPart(unwanted))
}

func (f *pageFile) drop(nodes []*page.Node) {
	whole, parts := map[*page.Block]bool{}, map[*page.Block]bool{}
	for _, n := range nodes {
		gone := parts
		if n.Section != nil {
			gone = whole
		}
		for _, b := range n.Blocks() {
			gone[b] = true
		}
	}
	f.page.TakeOut(whole)
	f.page.Remove(func(_ *page.Section, b *page.Block) bool { return parts[b] })
}

// removeRecords deletes those of the files that exist and that no entry has as its record.
func (tx *Transaction) removeRecords(records []string) error {
	for _, file := range records {
		if slices.ContainsFunc(tx.log.Entries, func(e *eventlog.Entry) bool { return e.Record == file }) {
			continue
		}
		_, exists, err := tx.readRecord(file)
		if exists {
			err = tx.draft.Remove(file)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

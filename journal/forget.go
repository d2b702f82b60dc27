package journal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ctxjournal/internal/files"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
)

// Forget takes the text that an id names out of the page, the log, the archive and the records. It returns the entry as it was.
func (j *Journal) Forget(id, today string) (eventlog.Entry, error) {
	e, err := j.findAny(strings.ToLower(id))
	if err != nil {
		return eventlog.Entry{}, err
	}
	if e.State == eventlog.Forgotten {
		return *e, nil
	}
	if e.Kind == eventlog.CommitSubject {
		j.forgetSubject(e.Text, today)
		return *e, nil
	}
	if err := cmp.Or(j.locateRecord(e), j.refuseHandWrittenRecord(e)); err != nil {
		return *e, err
	}
	was, owners := *e, j.owners()
	j.page.Remove(func(_ *page.Section, b *page.Block) bool { return owners[b] == e })
	if err := j.dropText(func(id, _ string) bool { return id == was.ID }); err != nil || !j.Exists {
		return was, err
	}
	j.record(&eventlog.Event{Day: today, ID: was.ID, Verb: eventlog.WasForgotten, Bullet: fingerprint(page.KeyFor(&was))})
	j.forgetEchoingSubjects(&was, today)
	return was, j.removeRecords([]string{was.Record})
}

// findAny returns whatever `recall --retired` shows under an id.
func (j *Journal) findAny(id string) (*eventlog.Entry, error) {
	e, _, notFound := j.find(id)
	if notFound == nil || !eventlog.IsID(id) {
		return e, notFound
	}
	hits, err := j.searchable(Search{Words: id, Retired: true})
	hits = append(hits, j.subjectHits(func(*eventlog.Event) bool { return true })...)
	if i := slices.IndexFunc(hits, func(h Hit) bool { return h.ID == id }); i >= 0 {
		return hits[i].Entry, nil
	}
	return nil, cmp.Or(err, notFound)
}

// refuseHandWrittenRecord fails while an entry stands for a record that no commit message made.
func (j *Journal) refuseHandWrittenRecord(e *eventlog.Entry) error {
	wasCaptured := slices.ContainsFunc(e.Events, func(ev *eventlog.Event) bool { return ev.Verb.States() && ev.Source != "" })
	if e.Record == "" || wasCaptured {
		return nil
	}
	exists, err := files.Exists(j.draft, e.Record)
	if exists {
		return fmt.Errorf("%s is the hand-written record %s; delete that file yourself, then forget whatever `ctxjournal recall --retired` still finds", e.ID, e.Record)
	}
	return err
}

// fingerprint stands for a match key in a forgotten event, so that the bullet is known again though its words are gone.
func fingerprint(key string) string { return eventlog.Digest(key, eventlog.IDLength) }

package journal

import (
	"ctxjournal/internal/text"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
)

// respell gives a bullet the spelling of the live entry that owns it, if it has that of another which this run ended.
// Two entries that differ only in markup have one match key, and so share a bullet.
func (j *Journal) respell(owners page.Owners) {
	ended := map[string]bool{}
	for _, e := range j.changed {
		if was := j.before[e]; was.State == eventlog.Live && e.State != eventlog.Live {
			ended[page.BulletFor(was, j.cfg.Memory)] = true
		}
	}
	for b, e := range owners {
		if len(ended) > 0 && e.State == eventlog.Live && ended[b.Words()] && !(b.Words() == page.BulletFor(e, j.cfg.Memory)) {
			b.Text = b.Marker() + page.BulletFor(e, j.cfg.Memory) + j.page.EOL
		}
	}
}

// handWritten describes as entries the one-paragraph bullets that the log does not know.
func (j *Journal) handWritten(owners page.Owners) []*eventlog.Entry {
	var entries []*eventlog.Entry
	generated := j.page.SummaryBlocks()
	for s, b := range j.page.Blocks {
		if owners[b] == nil && !generated[b] && b.IsPlainBullet() {
			words := text.Clean(b.Words())
			entries = append(entries, &eventlog.Entry{ID: j.log.IDFor(words), Kind: eventlog.Memory, Day: s.Day, Text: words, State: eventlog.Live, Pinned: s.IsPinned()})
		}
	}
	return entries
}

func (j *Journal) owners() page.Owners { return j.page.Owners(j.log.Entries, j.cfg.Memory) }

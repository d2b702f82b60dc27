package journal

import (
	"slices"

	"ctxjournal/internal/files"
	"ctxjournal/internal/text"
	"ctxjournal/internal/words"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
)

// Lessons lists what an agent is given as true, and a command can name by its id: the hand-written bullets of the page,
// then the logged entries that are on it or were pruned from it.
func (j *Journal) Lessons() []*eventlog.Entry { return j.lessonsOn(j.allPages()) }

// LessonsAbout is Lessons for the top page, and the pages of the folders that hold some files. It reads no other page.
func (j *Journal) LessonsAbout(paths []string) []*eventlog.Entry {
	pages := []*pageFile{j.top}
	for _, p := range j.log.Pages() {
		if !p.Deleted && slices.ContainsFunc(paths, func(file string) bool { return files.AtOrBelow(file, p.Folder) }) {
			pages = append(pages, j.packagePage(p))
		}
	}
	return j.lessonsOn(slices.DeleteFunc(pages, (*pageFile).isGone))
}

func (j *Journal) lessonsOn(pages []*pageFile) []*eventlog.Entry {
	isRead := map[string]bool{}
	for _, f := range pages {
		isRead[f.id] = true
	}
	lessons := j.handWrittenBullets(pages, j.unpruned())
	for _, e := range j.log.Entries {
		isListed := e.Holds() && e.Text != "" && !e.Unlisted
		if isListed && isRead[e.ShownOn()] && !j.DeletedByHand(e) {
			lessons = append(lessons, e)
		}
	}
	return lessons
}

// WrittenRecords describes as entries the hand-written decision records that still hold.
func (j *Journal) WrittenRecords() ([]*eventlog.Entry, error) {
	records, err := j.Records()
	return slices.DeleteFunc(j.handWrittenRecords(records), func(e *eventlog.Entry) bool { return !e.Holds() }), err
}

// Resemblances finds the lessons that may repeat or overturn each other.
type Resemblances struct {
	lessons []*eventlog.Entry
	index   map[string]int // by id
	texts   *words.Collection
}

// NewResemblances compares lessons, of which those of one day are listed oldest first. Reverts are left out,
// since each tells of its own change, whatever words it shares with another.
func NewResemblances(lessons []*eventlog.Entry) *Resemblances {
	r := &Resemblances{lessons: make([]*eventlog.Entry, 0, len(lessons)), index: make(map[string]int, len(lessons))}
	texts := make([]string, 0, len(lessons))
	for _, e := range lessons {
		if _, isListed := r.index[e.ID]; !isListed && e.Kind != eventlog.Revert {
			r.index[e.ID] = len(r.lessons)
			r.lessons, texts = append(r.lessons, e), append(texts, e.Text)
		}
	}
	r.texts = words.NewCollection(texts)
	return r
}

// Older lists the earlier lessons that resemble one.
func (r *Resemblances) Older(e *eventlog.Entry) []*eventlog.Entry {
	return r.resembling(e, func(other *eventlog.Entry) bool { return r.follows(e, other) })
}

// Newer lists the later lessons that resemble one.
func (r *Resemblances) Newer(e *eventlog.Entry) []*eventlog.Entry {
	return r.resembling(e, func(other *eventlog.Entry) bool { return r.follows(other, e) })
}

func (r *Resemblances) resembling(e *eventlog.Entry, wanted func(*eventlog.Entry) bool) (found []*eventlog.Entry) {
	i, isListed := r.index[e.ID]
	if !isListed {
		return nil
	}
	for _, other := range r.texts.Resembling(i) {
		if overlap(e, r.lessons[other]) && wanted(r.lessons[other]) {
			found = append(found, r.lessons[other])
		}
	}
	return found
}

// overlap reports whether two lessons can be about the same files. Those of two packages side by side never are.
func overlap(a, b *eventlog.Entry) bool {
	covers := func(outer, inner *eventlog.Entry) bool {
		return isGeneral(outer) || files.AtOrBelow(inner.Scope(), outer.Scope())
	}
	return covers(a, b) || covers(b, a)
}

// follows reports whether a commit stated one lesson after another was written. Those of one commit are meant to stand together.
func (r *Resemblances) follows(newer, older *eventlog.Entry) bool {
	later, earlier := newer.LastStatement(), older.LastStatement()
	switch {
	case later == nil, earlier != nil && earlier.Stamp() == later.Stamp() && earlier.Subject == later.Subject:
		return false
	case newer.Day != older.Day:
		return newer.Day > older.Day
	}
	return earlier == nil || r.index[newer.ID] > r.index[older.ID]
}

// maxResemblanceNotes bounds what one run says. A backfill may find many.
const maxResemblanceNotes = 5

// noteResemblances names the earlier lessons that new entries may overturn.
func (tx *Transaction) noteResemblances(captured []*eventlog.Entry) {
	captured = slices.DeleteFunc(slices.Clone(captured), func(e *eventlog.Entry) bool { return e.Kind == eventlog.Revert || e.Unlisted })
	if len(captured) == 0 {
		return
	}
	lessons := slices.DeleteFunc(tx.now.lessonsOn(tx.now.readPages()), func(e *eventlog.Entry) bool { return tx.hasEnded(e.ID) })
	if slices.ContainsFunc(captured, func(e *eventlog.Entry) bool { return e.Kind == eventlog.Decision }) {
		records, _ := tx.now.WrittenRecords() // a record that cannot be read must not stop a capture
		lessons = append(lessons, records...)
	}
	resemblances, count := NewResemblances(slices.Concat(lessons, captured)), 0
	for _, e := range captured {
		for _, old := range resemblances.Older(e) {
			count++
			if count <= maxResemblanceNotes {
				tx.note("%s resembles the older %s %q; if it takes that one's place, add the trailer `Memory-Replaces: %[2]s`, or run `ctxjournal retire %[2]s`",
					e.ID, old.ID, text.Clip(old.Text, page.Excerpt))
			}
		}
	}
	if count > maxResemblanceNotes {
		tx.note("`ctxjournal review` lists %s", text.Count(count-maxResemblanceNotes, "more such pair", "more such pairs"))
	}
}

// hasEnded reports whether the transaction retired or withdrew an entry, whose bullet may not have left the page yet.
func (tx *Transaction) hasEnded(id string) bool {
	c := tx.byEntry[tx.log.ByID[id]]
	return c != nil && !c.entry.Holds()
}

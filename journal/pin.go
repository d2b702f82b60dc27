package journal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
)

// find returns what an id names: a logged entry, hand-written units, or a hand-written record.
func (j *Journal) find(id string) (*eventlog.Entry, []written, error) {
	if id = strings.ToLower(id); !eventlog.IsID(id) {
		return nil, nil, fmt.Errorf("%q is not an id; `ctxjournal recall WORDS` shows the eight characters of each", id)
	}
	units, err := j.writtenUnits()
	units = slices.DeleteFunc(units, func(u written) bool { return u.ID != id })
	switch e := j.log.ByID[id]; {
	case err != nil:
		return nil, nil, err
	case e != nil && e.Text != "" && e.State != "":
		return e, units, nil
	case len(units) > 0:
		return units[0].Entry, units, nil
	case e != nil && e.State == eventlog.Forgotten:
		return e, nil, nil
	}
	records, err := j.handWrittenRecords()
	if i := slices.IndexFunc(records, func(e *eventlog.Entry) bool { return e.ID == id }); i >= 0 {
		return records[i], nil, nil
	}
	return nil, nil, cmp.Or(err, fmt.Errorf("no entry has the id %s; `ctxjournal recall WORDS` shows the ids", id))
}

// Pin keeps an entry on the page for good, whether it is live, pruned or retired. It returns the entry as it was.
func (j *Journal) Pin(id, today string) (eventlog.Entry, error) {
	e, units, err := j.find(id)
	if err != nil {
		return eventlog.Entry{}, err
	}
	was := *e
	switch {
	case e.State == eventlog.Forgotten:
		return was, fmt.Errorf("%s was forgotten, so there is no text to pin; state it again with a Memory-Pinned: trailer", e.ID)
	case len(units) > 0 && units[0].file == j.cfg.Memory: // it stays hand-written
		if b := units[0].node.OwnBlocks[0]; !e.Pinned {
			j.page.Remove(func(_ *page.Section, other *page.Block) bool { return other == b })
			j.page.PinnedSection().Add(b)
		}
		return was, nil
	case e.Pinned && e.State == eventlog.Live && !j.DeletedByHand(e):
		return was, nil
	case !j.Exists:
		return was, fmt.Errorf("there is no %s yet; run `ctxjournal init`", j.cfg.Log)
	}
	was.Pinned = false
	j.raised[j.touch(e.ID)] = true
	j.record(was.NewEvent(eventlog.WasPinned, cmp.Or(was.Day, today)))
	return was, nil
}

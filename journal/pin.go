package journal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// find returns what an id names: a logged entry, hand-written units, or a hand-written record.
func (j *Journal) find(id string) (*Entry, []written, error) {
	if id = strings.ToLower(id); !isID(id) {
		return nil, nil, fmt.Errorf("%q is not an id; `ctxjournal recall WORDS` shows the eight characters of each", id)
	}
	units, err := j.writtenUnits()
	units = slices.DeleteFunc(units, func(u written) bool { return u.ID != id })
	switch e := j.log.byID[id]; {
	case err != nil:
		return nil, nil, err
	case e != nil && e.Text != "" && e.State != "":
		return e, units, nil
	case len(units) > 0:
		return units[0].Entry, units, nil
	case e != nil && e.State == Forgotten:
		return e, nil, nil
	}
	records, err := j.handWrittenRecords()
	if i := slices.IndexFunc(records, func(e *Entry) bool { return e.ID == id }); i >= 0 {
		return records[i], nil, nil
	}
	return nil, nil, cmp.Or(err, fmt.Errorf("no entry has the id %s; `ctxjournal recall WORDS` shows the ids", id))
}

// Pin keeps an entry on the page for good, whether it is live, pruned or retired. It returns the entry as it was.
func (j *Journal) Pin(id, today string) (Entry, error) {
	e, units, err := j.find(id)
	if err != nil {
		return Entry{}, err
	}
	was := *e
	switch {
	case e.State == Forgotten:
		return was, fmt.Errorf("%s was forgotten, so there is no text to pin; state it again with a Memory-Pinned: trailer", e.ID)
	case len(units) > 0 && units[0].file == j.cfg.Memory: // it stays hand-written
		if b := units[0].node.own[0]; !e.Pinned {
			j.page.remove(func(_ *section, other *block) bool { return other == b })
			j.page.pinnedSection().add(b)
		}
		return was, nil
	case e.Pinned && e.State == Live && !j.DeletedByHand(e):
		return was, nil
	case !j.Exists:
		return was, fmt.Errorf("there is no %s yet; run `ctxjournal init`", j.cfg.Log)
	}
	was.Pinned = false
	j.raised[j.touch(e.ID)] = true
	j.record(was.event(pinned, cmp.Or(was.Day, today)))
	return was, nil
}

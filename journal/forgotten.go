package journal

import (
	"cmp"
	"slices"
	"strings"

	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/journal/archive"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
	"ctxjournal/journal/statement"
)

// What was forgotten stays out, whatever a merge, revert or cherry-pick puts back.

// dropForgotten takes out the forgotten text that is still in the journal's files, or that a merge, revert or cherry-pick put back.
// The log's own lines go later, in scrub.
func (j *Journal) dropForgotten() error {
	names := j.forgottenNames()
	if len(names) == 0 {
		return nil
	}
	if err := j.dropForgottenRecords(); err != nil || len(j.parents) == 0 {
		return err
	}
	rewritten := map[string]bool{} // a parent holds it though it was forgotten there, so it was written again on purpose
	for _, parent := range j.parents {
		known := parent.forgottenNames()
		note := func(id, shape string) bool {
			rewritten[cmp.Or(known[id], known[shape])] = true
			return false
		}
		if err := parent.dropText(note); err != nil {
			return err
		}
	}
	return j.dropText(func(id, shape string) bool {
		if id = cmp.Or(names[id], names[shape]); id == "" || rewritten[id] {
			return false
		}
		j.note("left out the text of %s, which was forgotten", id)
		return true
	})
}

// forgottenNames gives the id of each forgotten entry, by that id and by its bullet's fingerprint.
func (j *Journal) forgottenNames() map[string]string {
	names := map[string]string{}
	for _, e := range j.log.Entries {
		if e.State != eventlog.Forgotten {
			continue
		}
		names[e.ID] = e.ID
		for _, ev := range e.Events {
			if ev.Verb == eventlog.WasForgotten && eventlog.IsID(ev.Bullet) {
				names[ev.Bullet] = e.ID
			}
		}
	}
	return names
}

// dropText cuts each unwanted section, bullet, row and paragraph out of the page and the archive. It asks by id and fingerprint.
// The bullet of a live entry stays.
func (j *Journal) dropText(unwanted func(id, shape string) bool) error {
	owners := j.owners()
	isUnwanted := func(n *page.Node) bool {
		words := n.Words()
		if !n.IsBullet() {
			return unwanted(j.log.IDFor(words), fingerprint(eventlog.MatchKey(words)))
		}
		if e := owners[n.OwnBlocks[0]]; e != nil && e.State == eventlog.Live {
			return false
		}
		return unwanted(j.log.IDFor(words), fingerprint(eventlog.MatchKey(words))) || unwanted(j.log.IDFor(page.StatedIn(n.OwnBlocks[0])), "")
	}
	whole, parts := map[*page.Block]bool{}, map[*page.Block]bool{}
	for n := range j.page.Outline(page.AnyDay).Nodes {
		if n.Section == nil && !n.IsSmallest() || !isUnwanted(n) {
			continue
		}
		gone := parts
		if n.Section != nil {
			gone = whole
		}
		for _, b := range n.Blocks() {
			gone[b] = true
		}
	}
	j.page.TakeOut(whole)
	j.page.Remove(func(_ *page.Section, b *page.Block) bool { return parts[b] })
	return j.cutArchived(func(_ archive.Unit, n *page.Node) bool {
		if n.Section == nil && !n.IsSmallest() {
			return false
		}
		e := j.archivedEntry(archive.Unit{Node: n})
		return unwanted(e.ID, fingerprint(eventlog.MatchKey(e.Text)))
	})
}

// dropForgottenRecords removes the record of each forgotten decision, and its title from the records that it replaced or that replaced it.
func (j *Journal) dropForgottenRecords() error {
	var records []string
	related := map[string]bool{}
	for _, e := range slices.Concat(j.log.Entries, j.forgottenSinceParents()) {
		if j.log.ByID[e.ID].State != eventlog.Forgotten {
			continue
		}
		for _, ev := range e.Events {
			if ev.Text != "" {
				related[e.ID], related[ev.By] = true, true
			}
			if ev.Record != "" && ev.Verb.States() && ev.Source != "" {
				records = append(records, ev.Record)
			}
		}
	}
	if delete(related, ""); len(related) == 0 {
		return nil
	}
	supersedes := j.superseded()
	for _, e := range j.log.Entries {
		if e.Record != "" && (related[e.ID] || related[e.By]) {
			if err := j.mark(e, supersedes[e.ID]); err != nil {
				return err
			}
		}
	}
	return j.removeRecords(records)
}

// forgottenSinceParents lists the entries that a parent has and that are forgotten here, as the parent has them.
func (j *Journal) forgottenSinceParents() []*eventlog.Entry {
	var entries []*eventlog.Entry
	for _, parent := range j.parents {
		for _, there := range parent.log.Entries {
			if e := j.log.ByID[there.ID]; e != nil && e.State == eventlog.Forgotten {
				entries = append(entries, there)
			}
		}
	}
	return entries
}

// removeRecords deletes those of the files that exist and that no entry has as its record.
func (j *Journal) removeRecords(records []string) error {
	for _, file := range records {
		if !safeRecord(file) || slices.ContainsFunc(j.log.Entries, func(e *eventlog.Entry) bool { return e.Record == file }) {
			continue
		}
		exists, err := files.Exists(j.draft, file)
		if exists {
			err = j.draft.Remove(file)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// keepForgotten puts back the forgotten events that a revert took out of the log. The hooks have done so already,
// but a revert that was made on GitHub ran none.
func (run *capture) keepForgotten(c *statement.Commit) error {
	if len(c.Parents) == 0 || !slices.ContainsFunc(c.Changes, func(change git.Change) bool { return change.Path == run.cfg.Log }) {
		return nil
	}
	before := run.history.Repo.At(c.Parents[0])
	logText, _, err := files.ReadOrEmpty(before, run.cfg.Log)
	if err != nil {
		return err
	}
	lost := false
	for line := range strings.Lines(logText) {
		if !strings.Contains(line, eventlog.VerbNames[eventlog.WasForgotten]) {
			continue
		}
		ev := &eventlog.Event{Line: strings.TrimRight(line, "\r\n")}
		if ev.Parse(); ev.Verb == eventlog.WasForgotten && !run.log.Has(ev) {
			run.touch(ev.ID)
			run.log.Put(ev, nil)
			lost = true
		}
	}
	if !lost {
		return nil
	}
	parent, err := Open(before, run.cfg)
	if err == nil {
		run.tidy, run.parents = true, append(run.parents, parent)
	}
	return err
}

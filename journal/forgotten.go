package journal

import (
	"cmp"
	"slices"
	"strings"

	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/markdown"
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
	for _, e := range j.log.entries {
		if e.State != Forgotten {
			continue
		}
		names[e.ID] = e.ID
		for _, ev := range e.events {
			if ev.verb == forgotten && isID(ev.bullet) {
				names[ev.bullet] = e.ID
			}
		}
	}
	return names
}

// dropText cuts each unwanted section, bullet, row and paragraph out of the page and the archive. It asks by id and fingerprint.
// The bullet of a live entry stays.
func (j *Journal) dropText(unwanted func(id, shape string) bool) error {
	owners := j.owners()
	isUnwanted := func(n *node) bool {
		words := n.words()
		if !n.isBullet() {
			return unwanted(j.log.idFor(words), fingerprint(matchKey(words)))
		}
		if e := owners[n.own[0]]; e != nil && e.State == Live {
			return false
		}
		return unwanted(j.log.idFor(words), fingerprint(matchKey(words))) || unwanted(j.log.idFor(statedIn(n.own[0])), "")
	}
	whole, parts := map[*block]bool{}, map[*block]bool{}
	for n := range j.page.outline("9").each {
		if n.section == nil && !n.isSmallest() || !isUnwanted(n) {
			continue
		}
		gone := parts
		if n.section != nil {
			gone = whole
		}
		for _, b := range n.blocks() {
			gone[b] = true
		}
	}
	j.page.takeOut(whole)
	j.page.remove(func(_ *section, b *block) bool { return parts[b] })
	return j.cutArchived(func(_ archived, n *node) bool {
		if n.section == nil && !n.isSmallest() {
			return false
		}
		e := j.archivedEntry(archived{node: n})
		return unwanted(e.ID, fingerprint(matchKey(e.Text)))
	})
}

// statedIn is the text of the entry that would be rendered as this bullet, if no word of it needed a code span.
func statedIn(b *block) string {
	words := b.words()
	if title, isDecision := strings.CutPrefix(words, decisionLead+"["); isDecision {
		words = title[:max(0, strings.LastIndex(title, "]("))]
	}
	return markdown.Unescape(words)
}

// dropForgottenRecords removes the record of each forgotten decision, and its title from the records that it replaced or that replaced it.
func (j *Journal) dropForgottenRecords() error {
	var records []string
	related := map[string]bool{}
	for _, e := range slices.Concat(j.log.entries, j.forgottenSinceParents()) {
		if j.log.byID[e.ID].State != Forgotten {
			continue
		}
		for _, ev := range e.events {
			if ev.text != "" {
				related[e.ID], related[ev.by] = true, true
			}
			if ev.record != "" && ev.verb.states() && ev.source != "" {
				records = append(records, ev.record)
			}
		}
	}
	if delete(related, ""); len(related) == 0 {
		return nil
	}
	supersedes := j.superseded()
	for _, e := range j.log.entries {
		if e.Record != "" && (related[e.ID] || related[e.By]) {
			if err := j.mark(e, supersedes[e.ID]); err != nil {
				return err
			}
		}
	}
	return j.removeRecords(records)
}

// forgottenSinceParents lists the entries that a parent has and that are forgotten here, as the parent has them.
func (j *Journal) forgottenSinceParents() []*Entry {
	var entries []*Entry
	for _, parent := range j.parents {
		for _, there := range parent.log.entries {
			if e := j.log.byID[there.ID]; e != nil && e.State == Forgotten {
				entries = append(entries, there)
			}
		}
	}
	return entries
}

// removeRecords deletes those of the files that exist and that no entry has as its record.
func (j *Journal) removeRecords(records []string) error {
	for _, file := range records {
		if !safeRecord(file) || slices.ContainsFunc(j.log.entries, func(e *Entry) bool { return e.Record == file }) {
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
func (run *capture) keepForgotten(c *Stated) error {
	if len(c.Parents) == 0 || !slices.ContainsFunc(c.changes, func(change git.Change) bool { return change.Path == run.cfg.Log }) {
		return nil
	}
	before := run.history.repo.At(c.Parents[0])
	logText, _, err := files.ReadOrEmpty(before, run.cfg.Log)
	if err != nil {
		return err
	}
	lost := false
	for line := range strings.Lines(logText) {
		if !strings.Contains(line, verbNames[forgotten]) {
			continue
		}
		ev := &event{line: strings.TrimRight(line, "\r\n")}
		if ev.parse(); ev.verb == forgotten && !run.log.has(ev) {
			run.touch(ev.id)
			run.log.put(ev, nil)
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

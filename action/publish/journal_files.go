package publish

import (
	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/journal"
	"ctxjournal/journal/merge"
	"ctxjournal/journal/prune"
)

// mergeJournal drafts the journal's files as the journal branch (ours) and the default branch (theirs) have changed them
// since base. It names those that both did change.
func mergeJournal(into *files.Draft, cfg config.Config, base, ours, theirs files.Snapshot) (both []string, err error) {
	for _, name := range []string{cfg.Memory, cfg.Archive(), cfg.Log} {
		var texts [3]string
		for i, side := range []files.Snapshot{base, ours, theirs} {
			texts[i], _, err = files.ReadOrEmpty(side, name)
			if err != nil {
				return nil, err
			}
		}
		old, our, their := texts[0], texts[1], texts[2]
		isOnlyDeleted := our == "" && their == old
		if our == old || our == their || isOnlyDeleted {
			continue
		}
		if their != old {
			both = append(both, name)
		}
		if err := into.Write(name, merge.KindOf(cfg.Location, name).Merge(old, our, their)); err != nil {
			return nil, err
		}
	}
	return both, nil
}

// copyRecords drafts the decision records that the draft's log names and its files lack, as another snapshot has them.
func copyRecords(into *files.Draft, cfg config.Config, from files.Snapshot) error {
	tx, err := journal.Begin(into, cfg, nil)
	if err != nil {
		return err
	}
	for _, e := range tx.Journal().Entries() {
		if err := tx.PutBackRecord(from, e.Record); err != nil {
			return err
		}
	}
	result, err := tx.Finish("", prune.Job.Nothing)
	if err != nil {
		return err
	}
	return into.Apply(result.Edits)
}

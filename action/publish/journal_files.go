package publish

import (
	"slices"

	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/journal"
	"ctxjournal/journal/merge"
	"ctxjournal/journal/prune"
)

// mergeJournal drafts the journal's files as the journal branch (ours) and the default branch (theirs) have changed them
// since base. It names those that both did change.
func mergeJournal(into *files.Draft, cfg config.Config, base, ours, theirs files.Snapshot) (both []string, err error) {
	paths := [][3]string{{cfg.Memory, cfg.Memory, cfg.Memory}, {cfg.Archive(), cfg.Archive(), cfg.Archive()}, {cfg.Log, cfg.Log, cfg.Log}}
	sides := [3]files.Snapshot{base, ours, theirs}
	pages, err := packagePages(cfg, sides)
	if err != nil {
		return nil, err
	}
	for _, names := range append(paths, pages...) {
		name := names[2]
		var texts [3]string
		for i, side := range sides {
			texts[i], _, err = files.ReadOrEmpty(side, names[i])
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

// packagePages lists the paths that each package's page has on the sides of a merge. Its folder may have moved on the last,
// which has every page that is listed. A side that lacks a page gets that side's path.
func packagePages(cfg config.Config, sides [3]files.Snapshot) ([][3]string, error) {
	var pages [][3]string
	index := map[string]int{} // by the page's id
	for i, side := range slices.Backward(sides[:]) {
		if has, err := journal.HasPackagePages(side, cfg.Location); !has {
			return pages, err
		}
		j, err := journal.Open(side, cfg.Location, nil)
		if err != nil {
			return nil, err
		}
		for _, p := range j.PackagePages() {
			at, isListed := index[p.ID]
			switch {
			case p.IsGone:
			case i == len(sides)-1:
				index[p.ID], pages = len(pages), append(pages, [3]string{p.Memory, p.Memory, p.Memory})
			case isListed:
				pages[at][i] = p.Memory
			}
		}
	}
	return pages, nil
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

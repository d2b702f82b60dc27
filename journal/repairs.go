package journal

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
)

// WithRewordings adds to a set of route repairs the log events that keep each repaired bullet
// the entry that it was. Without them it would read as deleted, and written again by hand.
func WithRewordings(from files.Snapshot, cfg config.Config, repairs []files.Edit, today string) ([]files.Edit, error) {
	mayBePage := func(edit files.Edit) bool { return cfg.Has(edit.Path) }
	if !slices.ContainsFunc(repairs, mayBePage) {
		return repairs, nil
	}
	tx, err := Begin(from, cfg, nil)
	if err != nil || !tx.now.exists {
		return repairs, err
	}
	tx.now.allPages()
	for _, edit := range repairs {
		if f := tx.now.pageAt(edit.Path); f != nil {
			tx.rewordRepaired(f, page.Parse(edit.After), today)
		}
	}
	edit := files.Edit{Path: cfg.Log, Before: tx.now.logText, After: tx.log.String()}
	if edit.After == edit.Before {
		return repairs, nil
	}
	// The log goes first: after a crash, the next run finds the route still stale, and its repair matches the log.
	return append([]files.Edit{edit}, repairs...), nil
}

// rewordRepaired logs the new words of each entry whose bullet is another in the repaired page.
func (tx *Transaction) rewordRepaired(f *pageFile, after *page.Page, today string) {
	repaired := map[int]*page.Block{} // a repair keeps every line in its place
	for _, b := range after.Blocks {
		repaired[b.Line] = b
	}
	owners := f.owners(tx.log.Entries)
	for _, b := range f.page.Blocks {
		e, now := owners[b], repaired[b.Line]
		isRepaired := now != nil && now.Text != b.Text
		if isRepaired && e != nil && e.State == eventlog.Live {
			now.FoldedDay = b.FoldedDay
			tx.reword(e, now.Words(), today)
		}
	}
}

// reword logs that an entry's bullet now has these words.
func (tx *Transaction) reword(e *eventlog.Entry, words, today string) {
	ev := e.NewEvent(eventlog.WasReworded, today)
	if title, target, linked := strings.Cut(strings.TrimPrefix(words, eventlog.DecisionLead+"["), "]("); linked && e.Record != "" {
		target, _ = url.PathUnescape(strings.TrimSuffix(target, ")"))
		words, ev.Record = markdown.Unescape(title), path.Join(path.Dir(tx.now.PageOf(e).Memory), target)
	}
	words, ev.Package = page.CutPackage(eventlog.WithoutLastDay(words, e.Until), e)
	ev.Text = words
	if shown := text.Clip(e.Text, page.MaxBullet); shown != e.Text {
		ev.Text = strings.TrimSuffix(words, "…") + e.Text[len(shown)-len("…"):]
	}
	tx.record(ev)
}

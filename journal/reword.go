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
	i := slices.IndexFunc(repairs, func(edit files.Edit) bool { return edit.Path == cfg.Memory })
	if i < 0 {
		return repairs, nil
	}
	j, err := Open(from, cfg)
	if err != nil || !j.Exists {
		return repairs, err
	}
	repaired := map[int]*page.Block{} // a repair keeps every line in its place
	for _, b := range page.ParsePage(repairs[i].After).Blocks {
		repaired[b.Line] = b
	}
	owners := j.owners()
	for _, b := range j.page.Blocks {
		if e, now := owners[b], repaired[b.Line]; e != nil && e.State == eventlog.Live && now != nil && now.Text != b.Text {
			j.reword(e, now.Words(), today)
		}
	}
	if !j.log.Changed {
		return repairs, nil
	}
	// The log goes first: after a crash, the next run finds the route still stale, and its repair matches the log.
	return append([]files.Edit{{Path: cfg.Log, Before: j.log.Original, After: j.log.String()}}, repairs...), nil
}

func (j *Journal) reword(e *eventlog.Entry, words, today string) {
	ev := e.NewEvent(eventlog.WasReworded, today)
	if title, target, linked := strings.Cut(strings.TrimPrefix(words, eventlog.DecisionLead+"["), "]("); linked && e.Record != "" {
		target, _ = url.PathUnescape(strings.TrimSuffix(target, ")"))
		words, ev.Record = markdown.Unescape(title), path.Join(path.Dir(j.cfg.Memory), target)
	}
	ev.Text = words
	if shown := text.Clip(e.Text, page.MaxBullet); shown != e.Text {
		ev.Text = strings.TrimSuffix(words, "…") + e.Text[len(shown)-len("…"):]
	}
	j.record(ev)
}

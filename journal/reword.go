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
	repaired := map[int]*block{} // a repair keeps every line in its place
	for _, b := range parsePage(repairs[i].After).each {
		repaired[b.line] = b
	}
	owners := j.owners()
	for _, b := range j.page.each {
		if e, now := owners[b], repaired[b.line]; e != nil && e.State == Live && now != nil && now.text != b.text {
			j.reword(e, now.words(), today)
		}
	}
	if !j.log.changed {
		return repairs, nil
	}
	// The log goes first: after a crash, the next run finds the route still stale, and its repair matches the log.
	return append([]files.Edit{{Path: cfg.Log, Before: j.log.original, After: j.log.String()}}, repairs...), nil
}

func (j *Journal) reword(e *Entry, words, today string) {
	ev := e.event(reworded, today)
	if title, target, linked := strings.Cut(strings.TrimPrefix(words, decisionLead+"["), "]("); linked && e.Record != "" {
		target, _ = url.PathUnescape(strings.TrimSuffix(target, ")"))
		words, ev.record = markdown.Unescape(title), path.Join(path.Dir(j.cfg.Memory), target)
	}
	ev.text = words
	if shown := text.Clip(e.Text, maxBullet); shown != e.Text {
		ev.text = strings.TrimSuffix(words, "…") + e.Text[len(shown)-len("…"):]
	}
	j.record(ev)
}

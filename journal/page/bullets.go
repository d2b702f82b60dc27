package page

import (
	"strings"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
	"ctxjournal/journal/eventlog"
)

// MaxBullet is the most characters of an entry that the page shows. The log has them all.
const MaxBullet = 500

// BulletKey is the match key of a bullet, or "" for any other block.
func BulletKey(b *Block) string {
	if b.Marker() == "" {
		return ""
	}
	return eventlog.MatchKey(b.Words())
}

// unindented is the content of a list item, as a document of its own.
func (b *Block) unindented() string {
	var out strings.Builder
	for line := range strings.Lines(strings.TrimPrefix(b.Text, b.Marker())) {
		out.WriteString(strings.TrimLeft(line, " \t"))
	}
	return out.String()
}

// StatedIn is the text of the entry that would be rendered as this bullet, if no word of it needed a code span.
func StatedIn(b *Block) string {
	words := b.Words()
	if title, isDecision := strings.CutPrefix(words, eventlog.DecisionLead+"["); isDecision {
		words = title[:max(0, strings.LastIndex(title, "]("))]
	}
	return markdown.Unescape(words)
}

// shownWords is as much of an entry as its bullet shows, with its last day.
func shownWords(e *eventlog.Entry) string {
	return eventlog.WithLastDay(text.Clip(e.Text, MaxBullet), e.Until)
}

// BulletFor is the text of an entry's bullet, on the page at this path.
func BulletFor(e *eventlog.Entry, path string) string {
	words := shownWords(e)
	if e.Kind != eventlog.Decision || e.Record == "" {
		return markdown.Inline(words)
	}
	return eventlog.DecisionLead + "[" + markdown.Label(words) + "](" + markdown.RelativeLink(path, e.Record) + ")"
}

// KeyFor is the match key of an entry's bullet.
func KeyFor(e *eventlog.Entry) string {
	words := shownWords(e)
	if e.Kind == eventlog.Decision && e.Record != "" {
		words = eventlog.DecisionLead + "[" + words + "]()"
	}
	return eventlog.MatchKey(words)
}

// Owners holds the logged entry behind each bullet. A bullet that has none is hand-written.
type Owners map[*Block]*eventlog.Entry

// Owners matches the bullets of the page at this path with entries.
func (p *Page) Owners(entries []*eventlog.Entry, path string) Owners {
	bullets := map[string][]*Block{}
	for _, b := range p.Blocks {
		if key := BulletKey(b); key != "" {
			bullets[key] = append(bullets[key], b)
		}
	}
	owners := Owners{}
	for _, e := range entries {
		if e.Text == "" {
			continue
		}
		for _, b := range bullets[KeyFor(e)] {
			hasLiveOwner := owners[b] != nil && owners[b].State == eventlog.Live
			if !hasLiveOwner || e.State == eventlog.Live && b.Words() == BulletFor(e, path) {
				owners[b] = e
			}
		}
	}
	return owners
}

// Keys is the set of the match keys of the page's bullets.
func (p *Page) Keys() map[string]bool {
	keys := map[string]bool{}
	for _, b := range p.Blocks {
		if key := BulletKey(b); key != "" {
			keys[key] = true
		}
	}
	return keys
}

// IsPlainBullet reports whether b is a bullet of one paragraph, with nothing nested in it.
func (b *Block) IsPlainBullet() bool {
	return b.Marker() != "" && len(markdown.Blocks(b.unindented())) == 1
}

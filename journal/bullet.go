package journal

import (
	"strings"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

// maxBullet is the most characters of an entry that the page shows. The log has them all.
const maxBullet = 500

const decisionLead = "Decided: "

// render is the text of an entry's bullet.
func (j *Journal) render(e *Entry) string {
	words := text.Clip(e.Text, maxBullet)
	if e.Kind != Decision || e.Record == "" {
		return markdown.Inline(words)
	}
	return decisionLead + "[" + markdown.Label(words) + "](" + markdown.RelativeLink(j.cfg.Memory, e.Record) + ")"
}

// matchKey is what a bullet and its entry have in common, however it was escaped and whatever a formatter has done to it.
// A decision is known by its title, wherever its link leads.
func matchKey(words string) string {
	if end := strings.LastIndex(words, "]("); end > 0 && strings.HasPrefix(words, decisionLead+"[") && strings.HasSuffix(words, ")") {
		words = words[:end]
	}
	return normalise(markdown.Skeleton(words))
}

// key is the match key of an entry's bullet.
func (j *Journal) key(e *Entry) string {
	words := text.Clip(e.Text, maxBullet)
	if e.Kind == Decision && e.Record != "" {
		words = decisionLead + "[" + words + "]()"
	}
	return matchKey(words)
}

// bulletKey is the match key of a bullet, or "" for any other block.
func bulletKey(b *block) string {
	if b.marker() == "" {
		return ""
	}
	return matchKey(b.words())
}

// owners finds the logged entry behind each bullet. A bullet that has none is hand-written.
func (j *Journal) owners() map[*block]*Entry {
	bullets := map[string][]*block{}
	for _, b := range j.page.each {
		if key := bulletKey(b); key != "" {
			bullets[key] = append(bullets[key], b)
		}
	}
	owners := map[*block]*Entry{}
	for _, e := range j.log.entries {
		if e.Text == "" {
			continue
		}
		for _, b := range bullets[j.key(e)] {
			if other := owners[b]; other == nil || other.State != Live || e.State == Live && j.isSpelledFor(b, e) {
				owners[b] = e
			}
		}
	}
	return owners
}

// isSpelledFor reports whether a bullet is letter for letter the one that an entry gets.
func (j *Journal) isSpelledFor(b *block, e *Entry) bool { return b.words() == j.render(e) }

// respell gives a bullet the spelling of the live entry that owns it, if it has that of another which this run ended.
// Two entries that differ only in markup have one match key, and so share a bullet.
func (j *Journal) respell(owners map[*block]*Entry) {
	ended := map[string]bool{}
	for _, e := range j.changed {
		if was := j.before[e]; was.State == Live && e.State != Live {
			ended[j.render(was)] = true
		}
	}
	for b, e := range owners {
		if len(ended) > 0 && e.State == Live && ended[b.words()] && !j.isSpelledFor(b, e) {
			b.text = b.marker() + j.render(e) + j.page.eol
		}
	}
}

// handWritten describes as entries the one-paragraph bullets that the log does not know.
func (j *Journal) handWritten(owners map[*block]*Entry) []*Entry {
	var entries []*Entry
	generated := j.page.summaryBlocks()
	for s, b := range j.page.each {
		if b.marker() != "" && owners[b] == nil && !generated[b] && len(markdown.Blocks(b.unindented())) == 1 {
			words := text.Clean(b.words())
			entries = append(entries, &Entry{ID: j.log.idFor(words), Kind: Memory, Day: s.day, Text: words, State: Live, Pinned: s.isPinned()})
		}
	}
	return entries
}

// unindented is the content of a list item, as a document of its own.
func (b *block) unindented() string {
	var out strings.Builder
	for line := range strings.Lines(strings.TrimPrefix(b.text, b.marker())) {
		out.WriteString(strings.TrimLeft(line, " \t"))
	}
	return out.String()
}

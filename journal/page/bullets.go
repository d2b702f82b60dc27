package page

import (
	"slices"
	"strings"
	"unicode"

	"ctxjournal/internal/files"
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

// shownWords is as much of an entry as its bullet shows, with its package and its last day.
func shownWords(e *eventlog.Entry) string {
	words := text.Clip(e.Text, MaxBullet)
	if e.Package != "" && !namesPackage(words, e.Package) {
		words += packageLead + e.Package + ")"
	}
	return eventlog.WithLastDay(words, e.Until)
}

const packageLead = " (in "

// namesPackage reports whether some words have a package's path, or a path inside it.
// Its bare name is not enough: "the web socket" says nothing of packages/web.
func namesPackage(words, folder string) bool {
	if !strings.Contains(words, folder) {
		return false
	}
	endsPath := func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c) && !strings.ContainsRune("/-_", c)
	}
	return slices.ContainsFunc(strings.FieldsFunc(words, endsPath), func(name string) bool {
		return strings.Contains(name, "/") && files.AtOrBelow(name, folder)
	})
}

// CutPackage splits the words of an entry's bullet, less its last day, into the entry's own and the package that they name.
func CutPackage(words string, e *eventlog.Entry) (own, folder string) {
	at := strings.LastIndex(words, packageLead)
	if at < 0 || e.Package == "" || namesPackage(text.Clip(e.Text, MaxBullet), e.Package) {
		return words, e.Package
	}
	return words[:at], markdown.Unescape(strings.TrimSuffix(words[at+len(packageLead):], ")"))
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
	bullets, hashes := map[string][]*Block{}, map[uint64]bool{}
	for _, b := range p.Blocks {
		if key := BulletKey(b); key != "" {
			bullets[key], hashes[hashLetters(key)] = append(bullets[key], b), true
		}
	}
	owners := Owners{}
	for _, e := range entries {
		if e.Text == "" || !mayHaveBullet(e, hashes) {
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

// mayHaveBullet is a quick test that rules out most of a long log, whose match keys are slow to make.
// The key of plain words has the same letters and digits as they do, so its hash is among those of the page's keys.
func mayHaveBullet(e *eventlog.Entry, hashes map[uint64]bool) bool {
	words := shownWords(e)
	isPlain := text.IsPlain(words) && e.Record == "" && !text.ContainsAny(words, "](", "&#")
	return !isPlain || hashes[hashLetters(words)]
}

// hashLetters hashes the ASCII letters and digits of some words, whatever their case.
func hashLetters(words string) (hash uint64) {
	const lowerCase = 0x20
	for i := range len(words) {
		if text.IsAlphanumeric(words[i]) {
			hash = hash*131 + uint64(words[i]|lowerCase)
		}
	}
	return hash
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

package journal

import (
	"fmt"
	"slices"
	"strings"

	"ctxjournal/internal/adr"
	"ctxjournal/internal/secret"
	"ctxjournal/internal/text"
	"ctxjournal/internal/words"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
)

// How well the words of a Memory-Replaces name an entry. Only the best matches count.
const (
	noMatch = iota
	hasWords
	hasPhrase
	sameWords
	namesRecord // by its number or its file
	isExact
)

// matchQuality says how well some words name the entry with this id and text.
func matchQuality(query, id, entryText string) int {
	if strings.Contains(query, secret.Mark) { // an older log may hold the credential itself
		entryText = secret.Redact(entryText)
	}
	query = eventlog.Normalise(strings.Trim(query, "\"'`“”"))
	if first, _, _ := strings.Cut(query, " "); strings.TrimRight(first, ":,") == id || query == eventlog.Normalise(entryText) {
		return isExact
	}
	wanted, found := words.ForSearch(query), words.ForSearch(eventlog.Normalise(entryText))
	switch {
	case len(wanted) == 0:
		return noMatch
	case slices.Equal(wanted, found):
		return sameWords
	case strings.Contains(" "+strings.Join(found, " ")+" ", " "+strings.Join(wanted, " ")+" "):
		return hasPhrase
	case slices.ContainsFunc(wanted, func(word string) bool { return !slices.Contains(found, word) }):
		return noMatch
	}
	return hasWords
}

// namesEvent reports whether the words of a Memory-Replaces fit an event's entry at all.
func namesEvent(query string, ev *eventlog.Event) bool {
	return matchQuality(query, ev.ID, ev.Text) > noMatch || adr.At(ev.Record, ev.Text).IsNamedBy(query)
}

// mismatch says why words that match no entry, or several, retire nothing.
func mismatch(query string, matches []*eventlog.Entry) string {
	return mismatchOf("Memory-Replaces:", query, "none is retired", matches)
}

// mismatchOf is mismatch for the trailer or flag that held the words, and what comes of it.
func mismatchOf(source, query, outcome string, matches []*eventlog.Entry) string {
	const shown = 3
	lead := fmt.Sprintf("%s %q", source, text.Clip(query, page.Excerpt))
	if len(matches) == 0 {
		return lead + " matches no entry, so " + outcome + "; `ctxjournal recall` shows the ids"
	}
	var named []string
	for _, e := range matches[:min(shown, len(matches))] {
		named = append(named, fmt.Sprintf("%s %q", e.ID, text.Clip(e.Text, page.Excerpt/2)))
	}
	return fmt.Sprintf("%s matches %d entries, so %s; give one id: %s", lead, len(matches), outcome, strings.Join(named, ", "))
}

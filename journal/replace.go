package journal

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"ctxjournal/internal/adr"
	"ctxjournal/internal/files"
	"ctxjournal/internal/secret"
	"ctxjournal/internal/text"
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

func matchQuality(query, id, entryText string) int {
	if strings.Contains(query, secret.Mark) { // an older log may hold the credential itself
		entryText = secret.Redact(entryText)
	}
	query = normalise(strings.Trim(query, "\"'`“”"))
	if first, _, _ := strings.Cut(query, " "); strings.TrimRight(first, ":,") == id || query == normalise(entryText) {
		return isExact
	}
	wanted, words := splitWords(query), splitWords(normalise(entryText))
	switch {
	case len(wanted) == 0:
		return noMatch
	case slices.Equal(wanted, words):
		return sameWords
	case strings.Contains(" "+strings.Join(words, " ")+" ", " "+strings.Join(wanted, " ")+" "):
		return hasPhrase
	case slices.ContainsFunc(wanted, func(word string) bool { return !slices.Contains(words, word) }):
		return noMatch
	}
	return hasWords
}

// isNamedBy reports whether the words of a Memory-Replaces fit the event's entry at all.
func (ev *event) isNamedBy(query string) bool {
	return matchQuality(query, ev.id, ev.text) > noMatch || adr.At(ev.record, ev.text).IsNamedBy(query)
}

// splitWords takes each Chinese or Japanese character for a word, since those scripts have no spaces.
func splitWords(s string) []string {
	var spaced strings.Builder
	for _, c := range s {
		switch {
		case c > unicode.MaxLatin1 && unicode.In(c, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai):
			spaced.WriteString(" " + string(c) + " ")
		case unicode.IsLetter(c) || unicode.IsDigit(c) || unicode.IsMark(c):
			spaced.WriteRune(c)
		default:
			spaced.WriteByte(' ')
		}
	}
	return strings.Fields(spaced.String())
}

// replaceable finds what the words of a Memory-Replaces name, among the entries that still hold,
// hand-written bullets and records included.
func (j *Journal) replaceable(query string, eligible func(*Entry) bool) ([]*Entry, error) {
	records, err := j.allRecords()
	if err != nil {
		return nil, err
	}
	archived, err := j.archivedByID(query)
	if err != nil {
		return nil, err
	}
	var matches []*Entry
	best, seen := hasWords, map[string]bool{}
	named := recordsNamed(records, query)
	if len(named) > 0 { // even one that no longer holds: an entry that only cites it is not meant
		best = namesRecord
	}
	for _, e := range slices.Concat(j.log.entries, j.unlogged(records), archived, j.handWritten(j.owners())) {
		if e.State != Live && e.State != Pruned {
			continue
		}
		quality := matchQuality(query, e.ID, e.Text)
		if named[e.Record] {
			quality = max(quality, namesRecord)
		}
		if quality < best || seen[e.ID] || !eligible(e) || len(e.events) > 0 && e.Record == "" && j.DeletedByHand(e) {
			continue
		}
		if quality > best {
			best, matches = quality, nil
		}
		matches, seen[e.ID] = append(matches, e), true
	}
	return matches, nil
}

func (j *Journal) handWrittenRecords() ([]*Entry, error) {
	records, err := j.allRecords()
	return j.unlogged(records), err
}

// unlogged describes as entries the records that still hold and that the log does not name.
func (j *Journal) unlogged(records []adr.Record) []*Entry {
	var entries []*Entry
	for _, record := range records {
		if title := text.Clean(record.Title); record.State == adr.Accepted && title != "" && !j.isRecord(record.Path) {
			entries = append(entries, &Entry{ID: j.log.idFor(title), Kind: Decision, Day: record.Day, Text: title, State: Pruned, Record: record.Path})
		}
	}
	return entries
}

// replace retires the one earlier entry that the statement names. Either way it logs the outcome, so it resolves once.
func (run *capture) replace(c *Stated, s *Statement) error {
	own, successor := run.ownEntries(s.body)
	matches, err := run.replaceable(s.Replaces, func(e *Entry) bool { return !own[e.ID] && run.earlier(e) })
	if err != nil {
		return err
	}
	if refusal := run.refusal(c, s, matches); refusal != "" {
		run.unmatched = append(run.unmatched, refusal)
		run.record(c.event(s, &Entry{ID: digest(s.key, idLength), Text: s.Replaces}, unmatched))
		return nil
	}
	ev := c.event(s, matches[0], retired)
	ev.cause, ev.by = Replaced, successor
	if run.outdated(run.touch(ev.id)) { // a later commit stated it again
		run.log.put(ev, nil)
	} else {
		run.record(ev)
	}
	return nil
}

// refusal says why a Memory-Replaces retires nothing, or is "" if it retires its one match.
func (run *capture) refusal(c *Stated, s *Statement, matches []*Entry) string {
	if len(matches) != 1 {
		return mismatch(s.Replaces, matches)
	}
	_, isOther := run.history.otherAuthor(c, s)
	if e := matches[0]; isOther && (e.Pinned || run.pinnedByHand(e)) {
		return fmt.Sprintf("another author's Memory-Replaces: names the pinned entry %s %q, which stays; to retire it, commit the trailer `Memory-Replaces: %[1]s` yourself",
			e.ID, text.Clip(e.Text, Excerpt))
	}
	return ""
}

// ownEntries returns the ids that a message states, and the one that succeeds whatever it replaces: its decision, if it has one.
func (j *Journal) ownEntries(body []*Statement) (own map[string]bool, successor string) {
	own = map[string]bool{}
	decided := false
	for _, s := range body {
		if s.Kind == "" {
			continue
		}
		id := j.log.idFor(s.Text)
		if own[id] = true; successor == "" || s.Kind == Decision && !decided {
			successor, decided = id, s.Kind == Decision
		}
	}
	return own, successor
}

// earlier reports whether the entry was first stated before the statement being applied.
func (run *capture) earlier(e *Entry) bool {
	return len(e.events) == 0 || slices.ContainsFunc(e.events, func(ev *event) bool { return ev.verb != pruned && run.position[ev.source] < run.now })
}

func mismatch(query string, matches []*Entry) string {
	const shown = 3
	lead := fmt.Sprintf("Memory-Replaces: %q", text.Clip(query, Excerpt))
	if len(matches) == 0 {
		return lead + " matches no entry, so none is retired; `ctxjournal recall` shows the ids"
	}
	var named []string
	for _, e := range matches[:min(shown, len(matches))] {
		named = append(named, fmt.Sprintf("%s %q", e.ID, text.Clip(e.Text, Excerpt/2)))
	}
	return fmt.Sprintf("%s matches %d entries, so none is retired; give one id: %s", lead, len(matches), strings.Join(named, ", "))
}

// Mismatches returns a line for each Memory-Replaces of a history that would retire nothing in a snapshot's journal.
func Mismatches(from files.Snapshot, h *History) ([]string, error) {
	replaces := func(c *Stated) bool {
		return slices.ContainsFunc(c.Statements, func(s *Statement) bool { return s.Replaces != "" })
	}
	if !slices.ContainsFunc(h.Stated, replaces) {
		return nil, nil
	}
	j, err := Open(from, h.cfg)
	if err != nil {
		return nil, err
	}
	err = j.Capture(h)
	return j.unmatched, err
}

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
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
	"ctxjournal/journal/statement"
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
	query = eventlog.Normalise(strings.Trim(query, "\"'`“”"))
	if first, _, _ := strings.Cut(query, " "); strings.TrimRight(first, ":,") == id || query == eventlog.Normalise(entryText) {
		return isExact
	}
	wanted, words := splitWords(query), splitWords(eventlog.Normalise(entryText))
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

// namesEvent reports whether the words of a Memory-Replaces fit an event's entry at all.
func namesEvent(query string, ev *eventlog.Event) bool {
	return matchQuality(query, ev.ID, ev.Text) > noMatch || adr.At(ev.Record, ev.Text).IsNamedBy(query)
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
func (j *Journal) replaceable(query string, eligible func(*eventlog.Entry) bool) ([]*eventlog.Entry, error) {
	records, err := j.allRecords()
	if err != nil {
		return nil, err
	}
	archived, err := j.archivedByID(query)
	if err != nil {
		return nil, err
	}
	var matches []*eventlog.Entry
	best, seen := hasWords, map[string]bool{}
	named := recordsNamed(records, query)
	if len(named) > 0 { // even one that no longer holds: an entry that only cites it is not meant
		best = namesRecord
	}
	for _, e := range slices.Concat(j.log.Entries, j.unlogged(records), archived, j.handWritten(j.owners())) {
		if e.State != eventlog.Live && e.State != eventlog.Pruned {
			continue
		}
		quality := matchQuality(query, e.ID, e.Text)
		if named[e.Record] {
			quality = max(quality, namesRecord)
		}
		if quality < best || seen[e.ID] || !eligible(e) || len(e.Events) > 0 && e.Record == "" && j.DeletedByHand(e) {
			continue
		}
		if quality > best {
			best, matches = quality, nil
		}
		matches, seen[e.ID] = append(matches, e), true
	}
	return matches, nil
}

func (j *Journal) handWrittenRecords() ([]*eventlog.Entry, error) {
	records, err := j.allRecords()
	return j.unlogged(records), err
}

// unlogged describes as entries the records that still hold and that the log does not name.
func (j *Journal) unlogged(records []adr.Record) []*eventlog.Entry {
	var entries []*eventlog.Entry
	for _, record := range records {
		if title := text.Clean(record.Title); record.State == adr.Accepted && title != "" && !j.isRecord(record.Path) {
			entries = append(entries, &eventlog.Entry{ID: j.log.IDFor(title), Kind: eventlog.Decision, Day: record.Day, Text: title, State: eventlog.Pruned, Record: record.Path})
		}
	}
	return entries
}

// replace retires the one earlier entry that the statement names. Either way it logs the outcome, so it resolves once.
func (run *capture) replace(c *statement.Commit, s *statement.Statement) error {
	own, successor := run.ownEntries(s.Siblings)
	matches, err := run.replaceable(s.Replaces, func(e *eventlog.Entry) bool { return !own[e.ID] && run.earlier(e) })
	if err != nil {
		return err
	}
	if refusal := run.refusal(c, s, matches); refusal != "" {
		run.unmatched = append(run.unmatched, refusal)
		run.record(c.NewEvent(s, &eventlog.Entry{ID: eventlog.Digest(s.Key, eventlog.IDLength), Text: s.Replaces}, eventlog.WasUnmatched))
		return nil
	}
	ev := c.NewEvent(s, matches[0], eventlog.WasRetired)
	ev.Cause, ev.By = eventlog.Replaced, successor
	if run.outdated(run.touch(ev.ID)) { // a later commit stated it again
		run.log.Put(ev, nil)
	} else {
		run.record(ev)
	}
	return nil
}

// refusal says why a Memory-Replaces retires nothing, or is "" if it retires its one match.
func (run *capture) refusal(c *statement.Commit, s *statement.Statement, matches []*eventlog.Entry) string {
	if len(matches) != 1 {
		return mismatch(s.Replaces, matches)
	}
	_, isOther := run.history.OtherAuthor(c, s)
	if e := matches[0]; isOther && (e.Pinned || run.pinnedByHand(e)) {
		return fmt.Sprintf("another author's Memory-Replaces: names the pinned entry %s %q, which stays; to retire it, commit the trailer `Memory-Replaces: %[1]s` yourself",
			e.ID, text.Clip(e.Text, page.Excerpt))
	}
	return ""
}

// ownEntries returns the ids that a message states, and the one that succeeds whatever it replaces: its decision, if it has one.
func (j *Journal) ownEntries(body []*statement.Statement) (own map[string]bool, successor string) {
	own = map[string]bool{}
	decided := false
	for _, s := range body {
		if s.Kind == "" {
			continue
		}
		id := j.log.IDFor(s.Text)
		if own[id] = true; successor == "" || s.Kind == eventlog.Decision && !decided {
			successor, decided = id, s.Kind == eventlog.Decision
		}
	}
	return own, successor
}

// earlier reports whether the entry was first stated before the statement being applied.
func (run *capture) earlier(e *eventlog.Entry) bool {
	return len(e.Events) == 0 || slices.ContainsFunc(e.Events, func(ev *eventlog.Event) bool {
		return ev.Verb != eventlog.WasPruned && run.position[ev.Source] < run.now
	})
}

func mismatch(query string, matches []*eventlog.Entry) string {
	const shown = 3
	lead := fmt.Sprintf("Memory-Replaces: %q", text.Clip(query, page.Excerpt))
	if len(matches) == 0 {
		return lead + " matches no entry, so none is retired; `ctxjournal recall` shows the ids"
	}
	var named []string
	for _, e := range matches[:min(shown, len(matches))] {
		named = append(named, fmt.Sprintf("%s %q", e.ID, text.Clip(e.Text, page.Excerpt/2)))
	}
	return fmt.Sprintf("%s matches %d entries, so none is retired; give one id: %s", lead, len(matches), strings.Join(named, ", "))
}

// Mismatches returns a line for each Memory-Replaces of a history that would retire nothing in a snapshot's journal.
func Mismatches(from files.Snapshot, h *statement.History) ([]string, error) {
	replaces := func(c *statement.Commit) bool {
		return slices.ContainsFunc(c.Statements, func(s *statement.Statement) bool { return s.Replaces != "" })
	}
	if !slices.ContainsFunc(h.Commits, replaces) {
		return nil, nil
	}
	j, err := Open(from, h.Cfg)
	if err != nil {
		return nil, err
	}
	err = j.Capture(h)
	return j.unmatched, err
}

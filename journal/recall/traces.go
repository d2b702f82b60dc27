package recall

import (
	"slices"
	"strings"

	"ctxjournal/internal/text"
	"ctxjournal/journal"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
)

// `recall --retired WORDS` is how a person finds text to forget, so it reaches all that the journal's files hold.

// seeksTraces reports whether the search is for any text at all, whether or not it ever held.
func (s Search) seeksTraces() bool { return s.Retired && s.Words != "" }

// asSearched returns a logged entry as a search shows it, or nil if the search leaves it out.
func asSearched(j *journal.Journal, e *eventlog.Entry, s Search) *eventlog.Entry {
	switch {
	case e.Text != "" && e.State != "" && !j.DeletedByHand(e):
		return e
	case !s.seeksTraces():
		return nil
	case e.Text == "":
		return e.AsUnmatched()
	}
	shown := *e
	if shown.State != eventlog.Retired {
		shown.State, shown.Cause, shown.Pinned = eventlog.Retired, eventlog.Deleted, false
	}
	return &shown
}

// shortestTrace is the fewest bytes that are looked for inside words, paths and subjects. Fewer would be found everywhere.
const shortestTrace = 4

// withTraces adds to what a search found all else that holds its words letter for letter: in the middle of a word,
// in an earlier wording, a path, a heading or a commit's subject.
func withTraces(j *journal.Journal, found, all []Hit, s Search) []Hit {
	foundByID := len(found) > 0 && found[0].ByID
	if !s.seeksTraces() || len(s.Words) < shortestTrace || foundByID {
		return found
	}
	words := strings.Fields(strings.ToLower(s.Words))
	holdsWords := func(trace string) bool {
		trace = strings.ToLower(trace)
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(trace, word) })
	}
	shown := map[*eventlog.Entry]bool{}
	ownWords := map[string]bool{} // the ids of hits whose own text has the words: their subjects go when they do
	for _, h := range found {
		shown[h.Entry], ownWords[h.ID] = true, holdsWords(h.Text)
	}
	for _, h := range all {
		if shown[h.Entry] {
			continue
		}
		traces := h.traces()
		if i := slices.IndexFunc(traces, holdsWords); i >= 0 {
			if i > 0 {
				h.Trace = text.Clean(traces[i])
			}
			found, ownWords[h.ID] = append(found, h), holdsWords(h.Text)
		}
	}
	isNamed := func(subject string) bool { return eventlog.IsID(words[0]) && eventlog.SubjectID(subject) == words[0] }
	for _, subject := range j.Subjects(func(ev *eventlog.Event) bool {
		return !ownWords[ev.ID] && holdsWords(ev.Subject) || isNamed(ev.Subject)
	}) {
		found = append(found, Hit{Entry: subject})
	}
	return found
}

// traces lists the text that goes when a hit is forgotten. The first is what any search reads.
func (h Hit) traces() []string {
	traces := []string{h.body, h.Record}
	for _, ev := range h.Events {
		traces = append(traces, ev.Text, ev.Paths, ev.Record, ev.Link)
	}
	if h.written != nil && h.State == eventlog.Pruned {
		traces = append(traces, page.Verbatim(h.written.Node.Context()))
	}
	return traces
}

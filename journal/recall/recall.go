// Package recall searches all that a project remembers, by words, by path or by id.
package recall

import (
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/summary"
	"ctxjournal/internal/text"
	"ctxjournal/internal/words"
	"ctxjournal/journal"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
)

// Search is what to recall. With neither paths nor words, it is the latest entries.
type Search struct {
	Paths   []string // files or folders, from the top of the work tree
	Words   string   // or an id
	Retired bool     // include what no longer holds
	Limit   int      // 0 is none
}

// Hit is one result of a search.
type Hit struct {
	*eventlog.Entry
	Excerpt   string // the part of the text to show
	File      string // where hand-written text or a record is
	Line      int
	Successor *eventlog.Entry // what replaced a retired entry
	Trace     string          // what matched, if that is not the text: an earlier wording, a path or a heading
	ByID      bool            // it was asked for by its id, and is shown whole
	Weak      bool            // it has only some of the words, or common ones, so it may be about something else

	body    string // all that is searched
	written *journal.HandWritten
	named   bool // its record was asked for by number
}

// HasID reports whether commands such as `retire` can name the hit. They cannot name a paragraph, a row or a nested list.
func (h Hit) HasID() bool { return h.written == nil || !h.written.OnlyForget }

// maxExcerpt keeps a page of results to a few hundred tokens.
const maxExcerpt = 300

// maxWeak is how many weak matches a search with a limit gives.
const maxWeak = 3

// Find returns the best matches, and how many there are in all.
func Find(j *journal.Journal, s Search) (hits []Hit, total int, err error) {
	if hits, err = searchable(j, s); err != nil {
		return nil, 0, err
	}
	matches, err := match(j, hits, s)
	if err != nil {
		return nil, 0, err
	}
	hits = withTraces(j, matches, hits, s)
	return presentAll(j, hits, s.query(), s.Limit), len(hits), nil
}

func (s Search) query() *words.Query {
	if s.Words == "" && len(s.Paths) > 0 {
		return words.NewQuery(path.Base(s.Paths[0]))
	}
	return words.NewQuery(s.Words)
}

// match returns the hits that answer a search, best first. An id gives its one entry, whole.
func match(j *journal.Journal, hits []Hit, s Search) (_ []Hit, err error) {
	if i := slices.IndexFunc(hits, func(h Hit) bool { return h.ID != "" && strings.EqualFold(h.ID, s.Words) }); i >= 0 {
		hits[i].ByID = true
		return hits[i : i+1], nil
	}
	if s.Words != "" && slices.ContainsFunc(hits, func(h Hit) bool { return h.named }) {
		return namedFirst(hits, s.Words), nil
	}
	if len(s.Paths) > 0 {
		hits, err = about(j, hits, s)
		if err != nil {
			return nil, err
		}
	}
	if s.Words != "" {
		hits = ranked(hits, s.query())
	}
	return hits, nil
}

// namedFirst returns the records that words name, and then whatever cites them in the same words.
func namedFirst(hits []Hit, query string) []Hit {
	var named, citing []Hit
	phrase := " " + strings.Join(words.ForSearch(strings.ToLower(query)), " ") + " "
	for _, h := range hits {
		if h.named {
			named = append(named, h)
		} else if strings.Contains(" "+strings.Join(words.ForSearch(strings.ToLower(h.body)), " ")+" ", phrase) {
			citing = append(citing, h)
		}
	}
	return append(named, citing...)
}

func presentAll(j *journal.Journal, hits []Hit, query *words.Query, limit int) []Hit {
	hits = limited(hits, limit, func(h Hit) bool { return h.Weak })
	for i := range hits {
		present(j, &hits[i], query)
	}
	return hits
}

// limited returns the first results, of which few may be weak. A limit of 0 keeps all.
func limited[T any](results []T, limit int, isWeak func(T) bool) []T {
	if limit == 0 {
		return results
	}
	if firstWeak := slices.IndexFunc(results, isWeak); firstWeak >= 0 {
		limit = min(limit, firstWeak+maxWeak)
	}
	return results[:min(limit, len(results))]
}

func ranked(hits []Hit, query *words.Query) []Hit {
	bodies := make([]string, len(hits))
	for i, h := range hits {
		bodies[i] = h.body
	}
	order := query.Rank(bodies)
	best := make([]Hit, len(order))
	for i, m := range order {
		best[i] = hits[m.Index]
		best[i].Weak = m.Weak
	}
	return best
}

// present fills in what a person or an agent is shown: for a long section, its heading and the part that matches best.
func present(j *journal.Journal, h *Hit, query *words.Query) {
	limit := maxExcerpt
	if h.ByID {
		limit = len(h.Text) + 1
	}
	if by := j.Entry(h.By); by != nil && by.Text != "" && !j.DeletedByHand(by) {
		h.Successor = by
	}
	h.Trace = query.Excerpt(h.Trace, page.Excerpt)
	if h.written == nil {
		h.Excerpt = query.Excerpt(h.Text, max(limit, page.MaxBullet))
		return
	}
	n := h.written.Node
	h.Excerpt, h.Line = query.Excerpt(h.Text, limit), h.written.LinesAbove+n.Line()
	if topic := n.Topic(); summary.Forbids(topic) {
		h.Excerpt = text.Clean(strings.TrimRight(topic, ":：")) + ": " + h.Excerpt
	}
	if n.Section == nil || len(h.Text) <= limit {
		return
	}
	var parts []*page.Node
	var bodies []string
	for d := range n.Nodes {
		if d.IsSmallest() {
			parts, bodies = append(parts, d), append(bodies, d.Words())
		}
	}
	if best := query.Rank(bodies); len(best) > 0 {
		h.Excerpt = text.Clip(text.Clean(n.Section.Title), limit/3) + ": " + query.Excerpt(bodies[best[0].Index], limit*2/3)
		h.Line = h.written.LinesAbove + parts[best[0].Index].Line()
	}
}

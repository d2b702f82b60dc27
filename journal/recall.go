package journal

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/adr"
	"ctxjournal/internal/summary"
	"ctxjournal/internal/text"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
)

// Search is what to recall. With neither paths nor words, it is the latest entries.
type Search struct {
	Paths   []string // files or folders, from the top of the work tree
	Words   string   // or an id
	Retired bool     // include what no longer holds
	OffPage bool     // only what an agent that read the page has not seen
	Limit   int      // 0 is none
	Reach   int      // the most commits to read for renames and touched files; 0 is all that the entries span
}

// Hit is one result of a search.
type Hit struct {
	*eventlog.Entry
	Excerpt   string // the part of the text to show
	File      string // where hand-written text or a record is
	Line      int
	Successor *eventlog.Entry // what replaced a retired entry
	Trace     string          // what matched, if that is not the text: an earlier wording, a path or a heading

	body    string // all that is searched
	written *written
	named   bool // its record was asked for by number
	whole   bool // it was asked for by its id
}

// maxExcerpt keeps a page of results to a few hundred tokens.
const maxExcerpt = 300

// Recall returns the best matches, and how many there are in all.
func (j *Journal) Recall(s Search) (hits []Hit, total int, err error) {
	if hits, err = j.searchable(s); err != nil {
		return nil, 0, err
	}
	hits = j.withTraces(j.match(hits, s), hits, s)
	return j.presentAll(hits, s.query(), s.Limit), len(hits), nil
}

func (s Search) query() summary.Query {
	if s.Words == "" && len(s.Paths) > 0 {
		return summary.NewQuery(path.Base(s.Paths[0]))
	}
	return summary.NewQuery(s.Words)
}

// match returns the hits that answer a search, best first. An id gives its one entry, whole.
func (j *Journal) match(hits []Hit, s Search) []Hit {
	if i := slices.IndexFunc(hits, func(h Hit) bool { return h.ID != "" && strings.EqualFold(h.ID, s.Words) }); i >= 0 {
		hits[i].whole = true
		return hits[i : i+1]
	}
	if s.Words != "" && slices.ContainsFunc(hits, func(h Hit) bool { return h.named }) {
		return namedFirst(hits, s.Words)
	}
	if len(s.Paths) > 0 {
		hits = j.about(hits, s)
	}
	if s.Words != "" {
		hits = ranked(hits, s.query())
	}
	return hits
}

// namedFirst returns the records that words name, and then whatever cites them in the same words.
func namedFirst(hits []Hit, words string) []Hit {
	var named, citing []Hit
	phrase := " " + strings.Join(splitWords(strings.ToLower(words)), " ") + " "
	for _, h := range hits {
		if h.named {
			named = append(named, h)
		} else if strings.Contains(" "+strings.Join(splitWords(strings.ToLower(h.body)), " ")+" ", phrase) {
			citing = append(citing, h)
		}
	}
	return append(named, citing...)
}

func (j *Journal) presentAll(hits []Hit, query summary.Query, limit int) []Hit {
	if limit > 0 {
		hits = hits[:min(limit, len(hits))]
	}
	for i := range hits {
		j.present(&hits[i], query)
	}
	return hits
}

func ranked(hits []Hit, query summary.Query) []Hit {
	bodies := make([]string, len(hits))
	for i, h := range hits {
		bodies[i] = h.body
	}
	order := query.Rank(bodies)
	best := make([]Hit, len(order))
	for i, index := range order {
		best[i] = hits[index]
	}
	return best
}

// successionLine is the line of a record that names the decision before or after it. Its words are that other entry's.
var successionLine = text.Pattern(`(?im)^\W*(?:status\W+)?supersede(?:s|d by)\b.*$`)

// searchable lists all that a search may find, newest first.
func (j *Journal) searchable(s Search) ([]Hit, error) {
	records, err := j.allRecords()
	if err != nil {
		return nil, err
	}
	units, err := j.writtenUnits()
	if err != nil {
		return nil, err
	}
	hits, contents := make([]Hit, 0, len(j.log.Entries)+len(units)+len(records)), map[string]string{}
	for _, r := range records {
		if contents[r.Path] = r.Content; !j.isRecord(r.Path) {
			hits = append(hits, j.recordHit(r))
		}
	}
	for i, u := range units {
		if u.ID == "" && s.seeksTraces() { // only forget takes the id of a paragraph or row on the page
			u.ID = j.log.IDFor(u.Text)
		}
		hits = append(hits, Hit{Entry: u.Entry, File: u.file, body: u.Text + "\n" + u.node.Topic(), written: &units[i]})
	}
	supersedes := j.superseded()
	for _, e := range slices.Backward(j.log.Entries) {
		if e = j.asSearched(e, s); e == nil {
			continue
		}
		h := Hit{Entry: e, File: e.Record, body: e.Text}
		if e.Record != "" {
			content := contents[e.Record]
			if e.Cause == eventlog.Replaced || len(supersedes[e.ID]) > 0 {
				content = successionLine().ReplaceAllString(content, "")
			}
			h.body += "\n" + content
		}
		hits = append(hits, h)
	}
	named := recordsNamed(records, s.Words)
	for i := range hits {
		hits[i].named = named[hits[i].Record]
	}
	hits = slices.DeleteFunc(hits, func(h Hit) bool {
		isAskedFor := h.named || strings.EqualFold(h.ID, s.Words)
		return h.State == eventlog.Retired && !s.Retired && !isAskedFor || s.OffPage && (h.State == eventlog.Live || h.Unlisted)
	})
	return newestFirst(hits), nil
}

// newestFirst is a stable sort that moves only indexes about.
func newestFirst(hits []Hit) []Hit {
	order := make([]int, len(hits))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(strings.Compare(hits[b].Day, hits[a].Day), a-b) })
	sorted := make([]Hit, len(hits))
	for i, index := range order {
		sorted[i] = hits[index]
	}
	return sorted
}

func (j *Journal) recordHit(r adr.Record) Hit {
	e := &eventlog.Entry{ID: j.log.IDFor(r.Title), Kind: eventlog.Decision, Day: r.Day, Text: r.Title, State: eventlog.Pruned, Record: r.Path}
	switch r.State {
	case adr.Superseded:
		e.State, e.Cause = eventlog.Retired, eventlog.Replaced
	case adr.Reverted:
		e.State, e.Cause = eventlog.Retired, eventlog.Reverted
	case adr.Accepted:
	}
	return Hit{Entry: e, File: r.Path, body: r.Title + "\n" + r.Content}
}

// present fills in what a person or an agent is shown: for a long section, its heading and the part that matches best.
func (j *Journal) present(h *Hit, query summary.Query) {
	limit := maxExcerpt
	if h.whole {
		limit = len(h.Text) + 1
	}
	if by := j.log.ByID[h.By]; by != nil && by.Text != "" && !j.DeletedByHand(by) {
		h.Successor = by
	}
	h.Trace = query.Excerpt(h.Trace, page.Excerpt)
	if h.written == nil {
		h.Excerpt = query.Excerpt(h.Text, max(limit, page.MaxBullet))
		return
	}
	n := h.written.node
	h.Excerpt, h.Line = query.Excerpt(h.Text, limit), h.written.top+n.Line()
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
		h.Excerpt = text.Clip(text.Clean(n.Section.Title), limit/3) + ": " + query.Excerpt(bodies[best[0]], limit*2/3)
		h.Line = h.written.top + parts[best[0]].Line()
	}
}

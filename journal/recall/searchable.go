package recall

import (
	"cmp"
	"slices"
	"strings"

	"ctxjournal/internal/text"
	"ctxjournal/internal/words"
	"ctxjournal/journal"
	"ctxjournal/journal/eventlog"
)

// successionLine is the line of a record that names the decision before or after it. Its words are that other entry's.
var successionLine = text.Pattern(`(?im)^\W*(?:status\W+)?supersede(?:s|d by)\b.*$`)

// searchable lists all that a search may find, newest first.
func searchable(j *journal.Journal, s Search) ([]Hit, error) {
	records, err := j.Records()
	if err != nil {
		return nil, err
	}
	units, err := j.HandWritten()
	if err != nil {
		return nil, err
	}
	units = append(units, linkedText(j)...)
	hits, contents := make([]Hit, 0, len(j.Logged())+len(units)+len(records)), map[string]string{}
	for _, r := range records {
		contents[r.Path] = r.Content
		if !j.IsRecord(r.Path) {
			hits = append(hits, Hit{Entry: j.RecordAsEntry(r), File: r.Path, body: r.Title + "\n" + r.Content})
		}
	}
	for i, u := range units {
		if !strings.ContainsFunc(u.Text, words.IsPart) { // a rule, such as ---
			continue
		}
		if u.OnlyForget && !s.seeksTraces() {
			u.ID = ""
		}
		hits = append(hits, Hit{Entry: u.Entry, File: u.File, body: u.Text + "\n" + u.Node.Topic(), written: &units[i]})
	}
	supersedes := j.Superseded()
	for _, logged := range slices.Backward(j.Logged()) {
		e := asSearched(j, logged, s)
		if e == nil {
			continue
		}
		h := Hit{Entry: e, File: e.Record, body: e.Text}
		if e.Record != "" {
			content := contents[e.Record]
			if e.Cause == eventlog.Replaced || len(supersedes[e.ID]) > 0 {
				content = successionLine().ReplaceAllString(content, "")
			}
			h.body += "\n" + content
		} else if e.Kind == eventlog.Decision { // only its commit's subject says what it is about
			h.body += "\n" + e.Subject
		}
		hits = append(hits, h)
	}
	named := journal.RecordsNamed(records, s.Words)
	for i := range hits {
		hits[i].named = named[hits[i].Record]
	}
	hits = slices.DeleteFunc(hits, func(h Hit) bool {
		isAskedFor := h.named || h.ID != "" && strings.EqualFold(h.ID, s.Words)
		return h.State == eventlog.Retired && !s.Retired && !isAskedFor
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

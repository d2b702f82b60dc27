package app

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/text"
	"ctxjournal/journal"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
	"ctxjournal/journal/recall"
	"ctxjournal/journal/review"
)

// RecallOptions is what to look for. With no terms, it is the latest entries.
type RecallOptions struct {
	Terms       []string // each is a path, words or an id
	Retired     bool     // include what no longer holds
	Limit       int      // 0 is none
	WithCommits bool     // find each entry's commit, which reads history
}

// RecallResult is the best matches.
type RecallResult struct {
	Entries []Hit `json:"entries"`
	Total   int   `json:"-"` // of all matches, whatever the limit
}

// Hit is an entry, or a piece of hand-written text, that matches a search.
type Hit struct {
	Entry
	Pinned     bool           `json:"pinned,omitempty"`
	File       string         `json:"file,omitempty"`
	Line       int            `json:"line,omitempty"`
	Cause      eventlog.Cause `json:"cause,omitempty"`
	ReplacedBy string         `json:"replacedBy,omitempty"`
	RetiredIn  string         `json:"retiredIn,omitempty"`
	Doubts     []Doubt        `json:"doubts,omitempty"`

	Description string `json:"-"` // all of it in one line
}

// Recall finds what the project remembers about files or topics, pruned entries too.
func (w *Workspace) Recall(o RecallOptions) (*RecallResult, error) {
	j, err := w.journalWithWaiting()
	if err != nil {
		return nil, err
	}
	terms := make([]recall.Term, len(o.Terms))
	for i, typed := range o.Terms {
		terms[i] = w.searchTerm(typed)
	}
	hits, total, err := recall.FindAny(j, recall.Search{Retired: o.Retired, Limit: o.Limit}, terms)
	if err != nil {
		return nil, err
	}
	var commits map[*eventlog.Entry]*git.Commit
	if o.WithCommits {
		commits = recall.Commits(j, hits)
	}
	doubts := doubtsAbout(j, hits)
	result := &RecallResult{Entries: make([]Hit, len(hits)), Total: total}
	for i, h := range hits {
		hit := Hit{Entry: newEntry(h.Entry), Pinned: h.Pinned, File: h.File, Line: h.Line, Cause: h.Cause, RetiredIn: h.RetiredIn, Doubts: newDoubts(doubts[h.Entry])}
		hit.Description = describeHit(h, hit.Doubts...)
		if h.Cause == eventlog.Replaced {
			hit.ReplacedBy = h.By
		}
		if c := commits[h.Entry]; c != nil {
			hit.Commit, hit.Reverts = c.ID, append(hit.Reverts, recall.Undone(j, w.Config, h.Entry, c)...)
		}
		result.Entries[i] = hit
	}
	return result, nil
}

// doubtsAbout reviews the hits that still hold. The marks are an extra, so a history that cannot be read fails no search.
func doubtsAbout(j *journal.Journal, hits []recall.Hit) map[*eventlog.Entry][]review.Doubt {
	holding := slices.DeleteFunc(slices.Clone(hits), func(h recall.Hit) bool { return !h.Holds() || !h.HasID() })
	found, _ := review.Find(j, recall.Entries(holding), review.Options{Depth: quickDepth})
	return found.Doubts
}

// searchTerm reads what the user typed as words, and as a path too where it is one or looks like one.
func (w *Workspace) searchTerm(typed string) recall.Term {
	path, inside := w.pathOf(typed)
	if !inside || typed == "" {
		return recall.Term{Words: typed}
	}
	exists := files.OnDisk(w.env.absolute(typed))
	if !exists && filepath.IsLocal(typed) && files.OnDisk(filepath.Join(w.Repo.Root, typed)) {
		path, exists = filepath.ToSlash(filepath.Clean(typed)), true // from the top, as the summary writes it
	}
	looksLikePath := strings.ContainsAny(typed, "/.") && !strings.Contains(typed, " ")
	if !exists && !looksLikePath {
		return recall.Term{Words: typed}
	}
	return recall.Term{Words: typed, Path: path, Certain: exists && strings.ContainsAny(typed, `/\.`)}
}

// describeHit is one line: the id, the date, the text, and where the rest of it is or what became of it.
func describeHit(h recall.Hit, doubts ...Doubt) string {
	var details []string
	if h.Pinned {
		details = append(details, "pinned")
	}
	if h.Waiting && h.Holds() {
		details = append(details, "not in the journal's files yet")
	}
	if h.Until != "" {
		details = append(details, "until "+h.Until)
	}
	if h.Kind == eventlog.Decision && h.Record == "" && h.Subject != "" { // it has no record to say what it is about
		details = append(details, "commit: "+h.Subject)
	}
	if h.State == eventlog.Retired {
		details = append(details, describeRetirement(h))
	}
	if len(doubts) > 0 {
		details = append(details, "in doubt: "+doubts[0].Message)
	}
	if h.Line > 0 {
		details = append(details, fmt.Sprintf("%s:%d", h.File, h.Line))
	} else if h.File != "" {
		details = append(details, h.File)
	}
	if h.Link != "" {
		details = append(details, h.Link)
	}
	if h.Trace != "" {
		details = append(details, "found in: "+h.Trace)
	}
	line := fmt.Sprintf("%s %s ", cmp.Or(h.ID, "-"), cmp.Or(h.Day, "undated"))
	if h.Kind == eventlog.Decision {
		line += "Decided: "
	}
	line += strings.TrimPrefix(strings.TrimPrefix(h.Excerpt, h.Day+": "), h.Day+" ")
	if len(details) > 0 {
		line += " (" + strings.Join(details, "; ") + ")"
	}
	return text.Clean(line)
}

func describeRetirement(h recall.Hit) string {
	switch {
	case h.Kind == eventlog.CommitSubject:
		return "a commit's subject in the log"
	case h.Cause == eventlog.Unmatched:
		return "a Memory-Replaces that retired nothing"
	case h.Cause == eventlog.Deleted:
		return "deleted or reworded by hand"
	case h.Successor != nil && h.Cause == eventlog.Replaced:
		return "retired: replaced by " + h.Successor.ID + ` "` + text.Clip(h.Successor.Text, page.Excerpt) + `"`
	case h.Cause == eventlog.Relanded && h.RetiredIn != "":
		return "retired: the change came back in commit: " + h.RetiredIn
	case h.Cause == eventlog.Relanded:
		return "retired: the change came back"
	case h.Cause == eventlog.Expired:
		return "retired: its last day has passed"
	case h.RetiredIn != "":
		return "retired: " + string(h.Cause) + " in commit: " + h.RetiredIn
	}
	return "retired: " + string(h.Cause)
}

package app

import (
	"path/filepath"
	"slices"
	"strings"

	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/journal"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/recall"
	"ctxjournal/journal/review"
)

// RecallOptions is what to look for. With no terms, it is the latest entries.
type RecallOptions struct {
	Terms       []string // each is a path, words or an id
	Retired     bool     // include what no longer holds
	History     bool     // search commit messages too
	Limit       int      // 0 is none
	WithCommits bool     // find each entry's commit, which reads history
}

// RecallResult is the best matches.
type RecallResult struct {
	Entries []Hit       `json:"entries"`
	Commits []CommitHit `json:"commits,omitempty"` // only with History
	Total   int         `json:"-"`                 // of all matches, whatever the limit
}

// Hit is an entry, or a piece of hand-written text, that matches a search.
type Hit struct {
	Entry
	Package    string         `json:"package,omitempty"` // the folder that it is about
	Pinned     bool           `json:"pinned,omitempty"`
	File       string         `json:"file,omitempty"`
	Line       int            `json:"line,omitempty"`
	Cause      eventlog.Cause `json:"cause,omitempty"`
	ReplacedBy string         `json:"replacedBy,omitempty"`
	RetiredIn  string         `json:"retiredIn,omitempty"`
	Weak       bool           `json:"weak,omitempty"`
	Doubts     []Doubt        `json:"doubts,omitempty"`

	Description string `json:"-"` // all of it in one line, and for an id a line each for the commit and the files
}

// CommitHit is a commit whose message matches a search.
type CommitHit struct {
	Commit string `json:"commit"`
	Date   string `json:"date"`
	Text   string `json:"text"` // the subject, and the part of the body that matches best
	Weak   bool   `json:"weak,omitempty"`
}

// hasClearMatch reports whether anything that was found is more than a weak match.
func (r *RecallResult) hasClearMatch() bool {
	return slices.ContainsFunc(r.Entries, func(h Hit) bool { return !h.Weak }) || slices.ContainsFunc(r.Commits, func(c CommitHit) bool { return !c.Weak })
}

// Unshown is how many matches the limit left out.
func (r *RecallResult) Unshown() int { return r.Total - len(r.Entries) - len(r.Commits) }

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
	search := recall.Search{Retired: o.Retired, Limit: o.Limit}
	hits, total, err := recall.FindAny(j, search, terms)
	if err != nil {
		return nil, err
	}
	var commits map[*eventlog.Entry]*git.Commit
	if o.WithCommits || len(hits) == 1 && hits[0].ByID {
		commits = recall.Commits(j, hits)
	}
	doubts := doubtsAbout(j, hits)
	result := &RecallResult{Entries: make([]Hit, len(hits)), Total: total}
	for i, h := range hits {
		hit := Hit{Entry: newEntry(h.Entry), Package: h.Scope(), Pinned: h.Pinned, File: h.File, Line: h.Line, Cause: h.Cause, RetiredIn: h.RetiredIn, Weak: h.Weak, Doubts: newDoubts(doubts[h.Entry])}
		hit.Description = describeHit(h, hit.Doubts...)
		if h.Cause == eventlog.Replaced {
			hit.ReplacedBy = h.By
		}
		if c := commits[h.Entry]; c != nil {
			hit.Commit, hit.Reverts = c.ID, append(hit.Reverts, recall.Undone(j, w.Config, h.Entry, c)...)
		}
		if h.ByID {
			hit.Description += describeOrigin(j, h.Entry, commits[h.Entry])
		}
		result.Entries[i] = hit
	}
	if !o.History {
		return result, nil
	}
	messages, total, err := recall.FindMessages(j, search, terms, hits)
	for _, m := range messages {
		result.Commits = append(result.Commits, CommitHit{Commit: m.Commit.ID, Date: eventlog.Day(m.Commit.When), Text: m.Excerpt, Weak: m.Weak})
	}
	result.Total += total
	return result, err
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

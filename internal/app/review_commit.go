package app

import (
	"fmt"
	"slices"

	"ctxjournal/internal/git"
	"ctxjournal/internal/text"
	"ctxjournal/journal"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
	"ctxjournal/journal/review"
)

// maxDeletionNotices is how many entries a commit names.
const maxDeletionNotices = 5

// deletionNotices names the entries on the page that are about what the next commit deletes, a message each.
// For a commit that deletes no file it reads nothing. This is only advice, so what cannot be read gives none.
func (w *Workspace) deletionNotices(staged []git.Change) []string {
	if !slices.ContainsFunc(staged, func(c git.Change) bool { return c.Status == 'D' }) || w.Repo.IsReverting() { // a revert retires the entries itself
		return nil
	}
	j, err := journal.Open(w.tree, w.Config.Location, w.Repo)
	if err != nil || !j.Exists() {
		return nil
	}
	var deleted []string
	for _, change := range staged {
		if change.Status == 'D' {
			deleted = append(deleted, change.Path)
		}
	}
	entries := slices.DeleteFunc(j.LessonsAbout(deleted), func(e *eventlog.Entry) bool { return e.State != eventlog.Live })
	found, _ := review.Find(j, entries, review.Options{Staged: staged, Depth: quickDepth})
	var notices []string
	for _, e := range entries {
		if doubts := found.Doubts[e]; doubts != nil && len(notices) < maxDeletionNotices {
			notices = append(notices, fmt.Sprintf("%s %q is in doubt: %s\n  `%s` if it no longer holds; else `%s`",
				e.ID, text.Clip(e.Text, page.Excerpt), text.Clean(doubts[0].EvidenceBy("this commit")), retireCommand(e.ID), keepCommand(e.ID)))
		}
	}
	if rest := len(found.Doubts) - len(notices); rest > 0 {
		notices = append(notices, "this commit puts "+text.Count(rest, "more entry", "more entries")+" in doubt; `ctxjournal review` lists them all")
	}
	return notices
}

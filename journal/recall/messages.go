package recall

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"ctxjournal/internal/git"
	"ctxjournal/internal/secret"
	"ctxjournal/internal/text"
	"ctxjournal/internal/words"
	"ctxjournal/journal"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
	"ctxjournal/journal/statement"
)

// Message is a commit whose message matches a search.
type Message struct {
	Commit  *git.Commit
	Excerpt string // the subject, and the part of the body that matches best
	Weak    bool
}

// FindMessages searches the commit messages of HEAD's history, and returns the best matches and how many there are in all.
// It leaves out the commits behind the hits that are shown already, and behind entries that have ended.
func FindMessages(j *journal.Journal, s Search, terms []Term, shown []Hit) (messages []Message, total int, err error) {
	s = s.with(terms, func(t Term) bool { return t.Certain })
	commits, err := commitsTouching(j.Repo(), s.Paths)
	if err != nil {
		return nil, 0, err
	}
	query := s.query()
	matches := make([]words.Match, len(commits))
	texts := make([]string, len(commits))
	for i, c := range commits {
		matches[i].Index, texts[i] = i, c.Message
	}
	if s.Words != "" {
		matches = query.Rank(texts)
	}
	isLeftOut := s.commitsLeftOut(j, shown)
	matches = slices.DeleteFunc(matches, func(m words.Match) bool { return isLeftOut(commits[m.Index]) })
	for _, m := range limited(matches, s.Limit, func(m words.Match) bool { return m.Weak }) {
		c := commits[m.Index]
		messages = append(messages, Message{Commit: c, Excerpt: excerptOfMessage(c, query), Weak: m.Weak})
	}
	return messages, len(matches), nil
}

// commitsTouching lists the commits of HEAD that changed any of the paths, newest first. With no paths, it lists all.
func commitsTouching(repo *git.Repo, paths []string) ([]*git.Commit, error) {
	if _, err := repo.Commit("HEAD"); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	selection := []string{"HEAD", "--"}
	for _, name := range paths {
		selection = append(selection, ":(literal)"+name)
	}
	return repo.Log(selection...)
}

// commitsLeftOut returns a test for the commits that would repeat a hit, or bring back a lesson that has ended.
func (s Search) commitsLeftOut(j *journal.Journal, shown []Hit) func(*git.Commit) bool {
	isShown := map[string]bool{}
	for _, h := range shown {
		isShown[h.ID] = true
	}
	subjects := map[string][]string{} // by the commits' stamps
	for _, e := range j.Logged() {
		hasEnded := e.State == eventlog.Retired || e.Text != "" && j.DeletedByHand(e)
		isHidden := e.State == eventlog.Forgotten || hasEnded && !s.Retired
		if !isShown[e.ID] && !isHidden {
			continue
		}
		for _, ev := range e.Events {
			if ev.IsStatedByCommit() {
				subjects[ev.Stamp()] = append(subjects[ev.Stamp()], ev.Subject)
			}
		}
	}
	return func(c *git.Commit) bool {
		return slices.ContainsFunc(subjects[statement.StampOf(c)], func(subject string) bool {
			return subject == "" || statement.IsSubject(c, subject) // `forget` takes the subject out of the log
		})
	}
}

func excerptOfMessage(c *git.Commit, query *words.Query) string {
	subject, body, _ := strings.Cut(strings.TrimSpace(secret.Redact(text.WithLineEnd(c.Message, "\n"))), "\n\n")
	excerpt := query.Excerpt(text.Clean(subject), 2*page.Excerpt)
	body = text.Clean(body)
	if body != "" {
		excerpt = strings.TrimRight(excerpt, ".") + ": " + query.Excerpt(body, maxExcerpt*2/3)
	}
	return excerpt
}

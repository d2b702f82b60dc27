package plan

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"ctxjournal/action/fetch"
	"ctxjournal/internal/app"
	"ctxjournal/internal/boilerplate"
	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/journal"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/statement"
	"ctxjournal/journal/waiting"
)

const outsiderNote = "Memory-Pinned and Memory-Replaces have no special effect from a fork, or from someone who cannot push, unless trust-forks is true"

// Options are the settings of Capture.
type Options struct {
	Config     config.Config
	TrustForks bool
	Now        time.Time

	Tip            string // the commit that the changes lead up to
	TakesLeftovers bool   // the changes are all that is unread, so no later run will claim a waiting lesson that none of them brought
}

// Unread lists, newest first, the commits after since. With "", it lists those from the one that added the log.
func Unread(f *fetch.Fetcher, cfg config.Config, tip, since string) ([]*git.Commit, error) {
	var commits []*git.Commit
	cut := false
	_, err := f.Deepen(fetch.AnyDepth, func() (bool, error) {
		selection, err := statement.Select(f.Repo, cfg.Location, tip, statement.Range{Since: since})
		cut = selection.Cut
		if err != nil || cut || selection.Args == nil {
			return !cut, err
		}
		commits, err = f.Repo.Log(selection.Args...)
		// A branch that seems to start at the first commit may have forked beyond where the clone shows the other side.
		return !slices.ContainsFunc(commits, func(c *git.Commit) bool { return len(c.Parents) == 0 }), err
	})
	if err == nil && cut {
		err = fmt.Errorf("the remote does not hold all the history of %s", git.Short(tip))
	}
	return git.ParentsLast(commits), err
}

// Capture returns the edits that add changes to a snapshot's journal, and prune it.
func Capture(f *fetch.Fetcher, snapshot files.Snapshot, changes []*Change, opts Options) (*journal.Result, error) {
	var notes []string
	lessons := newLessonIntake(f.Repo, snapshot, opts)
	captured, err := app.Capture(snapshot, opts.Config, f.Repo, opts.Now, nil, func(tx *journal.Transaction) (*statement.History, error) {
		for _, change := range changes {
			for _, c := range change.commits {
				tx.ExpireBy(eventlog.Day(c.When))
			}
		}
		read, err := ruledHistory(f, tx.Journal(), changes, lessons, opts)
		if err == nil && !tx.Journal().Exists() && len(read.Commits) == 0 { // nothing asks for a journal
			notes, read = read.Notes, nil
		}
		return read, err
	})
	if errors.Is(err, files.ErrNotFile) {
		return nil, fmt.Errorf("%w; name the file itself, not a link to it, as journal.memory or journal.log in .ctxjournal", err)
	} else if err != nil {
		return nil, err
	}
	captured.Notes = slices.Concat(captured.Notes, notes, lessons.notes)
	captured.Edits = append(captured.Edits, lessons.removals...)
	return captured.Result, nil
}

// ruledHistory reads what the changes state, as the rules of their pull requests leave it.
func ruledHistory(f *fetch.Fetcher, book *journal.Journal, changes []*Change, lessons *lessonIntake, opts Options) (*statement.History, error) {
	read, err := readHistory(f, opts.Config, changes)
	if err != nil {
		return nil, err
	}
	template, err := boilerplate.ReadTemplate(book.Files())
	if err != nil {
		return nil, err
	}
	inLog := map[string]bool{} // by the pull request's link
	for _, e := range book.Entries() {
		inLog[e.Link] = true
	}
	stated := map[string]*statement.Commit{}
	for _, c := range read.Commits {
		stated[c.ID] = c
	}
	read.Commits = nil
	for _, change := range changes {
		rules := newPullRules(change, template, opts)
		described, err := statement.Read(f.Repo, opts.Config, rules.descriptionCommits())
		if err != nil {
			return nil, err
		}
		read.Notes = append(read.Notes, described.Notes...)
		brought, err := lessons.claim(change)
		if err != nil {
			return nil, err
		}
		before, after := waiting.Around(brought)
		lessons.add(read, before, change.commits[0].ID, rules)
		for _, c := range change.commits {
			if stated[c.ID] != nil {
				addRuled(read, stated[c.ID], rules.link, rules.onCommit)
			}
		}
		lessons.add(read, after, change.last().ID, rules)
		for _, c := range described.Commits {
			if err := read.SpeaksFor(c, change.commits); err != nil {
				return nil, err
			}
			addRuled(read, c, rules.link, rules.onDescription(inLog[rules.link]))
		}
		if err := addReviewLessons(read, rules, opts.Config); err != nil {
			return nil, err
		}
	}
	lessons.addLeftovers(read)
	return read, nil
}

// addRuled adds a commit to a history, with its statements as a rule leaves them. Nothing else changes a statement.
func addRuled(to *statement.History, c *statement.Commit, link string, rule func(statement.Statement) ruling) {
	var kept []*statement.Statement
	for _, s := range c.Statements {
		ruled := rule(*s)
		*s = ruled.statement // in place, since the statements of one message point to each other
		if !ruled.dropped {
			kept = append(kept, s)
		}
		if ruled.limited && !slices.Contains(to.Notes, outsiderNote) {
			to.Notes = append(to.Notes, outsiderNote)
		}
	}
	c.Statements, c.Link = kept, link
	if len(kept) > 0 {
		to.Commits = append(to.Commits, c)
	}
}

// Unmerged lists the live entries that the journal of branch has and that of base lacks, if they date from the day of until or earlier.
func Unmerged(repo *git.Repo, cfg config.Config, branch, base string, until time.Time) ([]*eventlog.Entry, error) {
	proposed, err := journal.Open(repo.At(branch), cfg.Location, repo)
	if err != nil {
		return nil, fmt.Errorf("reading the journal of %s: %w", git.Short(branch), err)
	}
	merged, err := journal.Open(repo.At(base), cfg.Location, repo)
	if err != nil {
		return nil, fmt.Errorf("reading the journal of %s: %w", git.Short(base), err)
	}
	isMerged := map[string]bool{}
	for _, e := range merged.Entries() {
		isMerged[e.ID] = true
	}
	return slices.DeleteFunc(proposed.Entries(), func(e *eventlog.Entry) bool {
		isLive := e.State == eventlog.Live && !proposed.DeletedByHand(e)
		return isMerged[e.ID] || !isLive || e.Day > eventlog.Day(until)
	}), nil
}

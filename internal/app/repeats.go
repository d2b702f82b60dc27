package app

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"

	"ctxjournal/internal/config"
	"ctxjournal/internal/git"
	"ctxjournal/internal/reland"
	"ctxjournal/internal/report"
	"ctxjournal/internal/text"
	"ctxjournal/journal"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
	"ctxjournal/journal/recall"
	"ctxjournal/journal/statement"
)

// Proposal is a change that is about to join a branch.
type Proposal struct {
	Base    string           // that branch's tip
	Reverts *journal.Reverts // that branch's; nil if it has none
	Diff    reland.Diff
	Commits []*git.Commit // of the change, newest first
}

// RepeatedReverts warns of each reverted change that a proposal makes again. One whose commit says that it reverts the revert is left out.
func RepeatedReverts(repo *git.Repo, cfg config.Config, p Proposal) ([]report.Finding, error) {
	if p.Reverts == nil {
		return nil, nil
	}
	repeats, err := p.Reverts.Repeats(p.Diff)
	if len(repeats) == 0 {
		return nil, err
	}
	book, err := p.Reverts.Journal()
	if err != nil {
		return nil, err
	}
	history, err := statement.Read(repo, cfg, p.Commits)
	if err != nil {
		return nil, err
	}
	repeats = slices.DeleteFunc(repeats, func(r journal.Repeat) bool { return book.DeletedByHand(r.Entry) || reapplies(history, r.Entry) })
	hits := make([]recall.Hit, len(repeats))
	for i, r := range repeats {
		hits[i].Entry = r.Entry
	}
	commits := recall.CommitsUpTo(book, p.Base, hits)
	findings := make([]report.Finding, len(repeats))
	for i, r := range repeats {
		findings[i] = repeatFinding(r, commits[r.Entry])
	}
	return findings, nil
}

// reapplies reports whether a history has a commit that reverts the revert behind an entry.
func reapplies(h *statement.History, e *eventlog.Entry) bool {
	subject, _ := statement.SplitRevert(e.Text)
	return h.Any(func(s *statement.Statement) bool {
		if s.Revert == nil || !s.Revert.Reapply {
			return false
		}
		again, _ := statement.SplitRevert(statement.RevertText(s.Revert))
		return again == subject
	})
}

// repeatFinding describes a repeat. revert is nil if this clone lacks that commit.
func repeatFinding(r journal.Repeat, revert *git.Commit) report.Finding {
	subject, reason := statement.SplitRevert(r.Text)
	finding := report.Finding{Rule: report.RepeatsRevert, Severity: report.Warning, File: r.File, Line: r.Line, Column: 1}
	where := r.Link
	if revert != nil {
		finding.Commit, where = revert.ID, git.Short(revert.ID)
	}
	if where != "" {
		where = " in " + where
	}
	why := ", with no reason given"
	if reason != "" {
		why = ": " + text.Clip(reason, page.MaxBullet)
	}
	finding.Message = fmt.Sprintf(`this repeats "%s", which was reverted on %s%s%s`, subject, r.Day, where, why)
	return finding
}

// prepareStagedRepeats returns the function that warns of the reverted changes which the staged ones make again.
// Every commit waits for that, so the journal is read, and git is started, while the caller lists those changes.
func (w *Workspace) prepareStagedRepeats() func(staged []git.Change) ([]report.Finding, error) {
	open := sync.OnceValues(func() (*journal.Reverts, error) {
		if w.Repo.IsReverting() || w.Repo.IsMerging() { // what git has staged is not the author's change
			return nil, nil
		}
		return journal.OpenReverts(w.Repo.WorkTree(), w.Config.Location, w.Repo)
	})
	go open() //nolint:errcheck // the second call returns the error
	return func(staged []git.Change) ([]report.Finding, error) {
		reverts, err := open()
		if err != nil {
			return nil, err
		}
		return RepeatedReverts(w.Repo, w.Config, Proposal{Base: "HEAD", Reverts: reverts, Diff: reland.Diff{Changes: staged}})
	}
}

// repeatsSince warns of the reverted changes that are made again by the commits since the fork from base, and by what is staged.
// The journal is base's, since the hooks have retired those reverts in this branch's.
func (w *Workspace) repeatsSince(base string) ([]report.Finding, error) {
	if cmp.Or(base, "HEAD") == "HEAD" {
		findRepeats := w.prepareStagedRepeats()
		staged, listErr := w.Repo.StagedChanges()
		repeats, err := findRepeats(staged)
		return repeats, errors.Join(listErr, err)
	}
	tip, err := w.Repo.Commit(base)
	if err != nil {
		return nil, err
	}
	fork, err := w.Repo.ForkPoint(tip.ID, "HEAD")
	if err != nil {
		return nil, err
	}
	p := Proposal{Base: tip.ID}
	p.Reverts, err = journal.OpenReverts(w.Repo.At(tip.ID), w.Config.Location, w.Repo)
	if p.Reverts == nil || err != nil {
		return nil, err
	}
	if p.Diff.Changes, err = w.Repo.StagedSince(fork); err != nil {
		return nil, err
	}
	if p.Commits, err = w.Repo.Log("--date-order", "HEAD", "^"+fork, "--"); err != nil {
		return nil, err
	}
	return RepeatedReverts(w.Repo, w.Config, p)
}

// relands reports whether a commit makes again a change whose revert stands in the journal of its first parent.
func (w *Workspace) relands(c *git.Commit) (bool, error) {
	reverts, err := journal.OpenReverts(w.Repo.At(c.FirstParent()), w.Config.Location, w.Repo)
	if reverts == nil || err != nil {
		return false, err
	}
	changes, err := w.Repo.Changes([]*git.Commit{c})
	if err != nil {
		return false, err
	}
	repeats, err := reverts.Repeats(reland.Diff{From: c.FirstParent(), To: c.ID, Changes: changes[c.ID]})
	return len(repeats) > 0, err
}

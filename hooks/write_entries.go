package hooks

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"ctxjournal/hooks/pending"
	"ctxjournal/hooks/rewrite"
	"ctxjournal/internal/app"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/journal"
	"ctxjournal/journal/waiting"
)

// keepPending is how long a commit on some other branch is waited for. After that, `sync` still finds it.
const keepPending = 90 * 24 * time.Hour

// work is what one hook has found to do.
type work struct {
	chain       []*git.Commit          // the commits that may be rewritten, oldest first; the last is HEAD
	changes     []journal.CommitChange // that are newly due
	rewritten   []git.Rewritten        // what git has just rewritten
	deferReason string                 // why HEAD must not move now
	lessons     []waiting.Lesson       // that HEAD is to take; writeEntries finds them
}

func (w work) head() *git.Commit { return w.chain[len(w.chain)-1] }

// deferEntries only saves what is due. In a rebase git would stop if HEAD moved, and post-rewrite follows at the end.
func (s *session) deferEntries(w work) error {
	branch, err := s.repo.HeadRef()
	if err == nil {
		_, err = pending.In(s.repo).Add(w.changes, w.rewritten, cmp.Or(branch, s.repo.GitDir), s.Env.Now())
	}
	return err
}

// writeEntries rewrites the chain so that each commit holds its own changes to the journal, and HEAD those of older commits
// that are still pending, and the waiting lessons. It returns HEAD's id afterwards. Where it cannot, it says so, and the changes stay pending.
func (s *session) writeEntries(w work) (newHead string, err error) {
	list, tip := pending.In(s.repo), w.head().ID
	if w.deferReason == "" {
		w.lessons = s.workspace.LessonsFor(w.head())
	}
	if len(w.changes)+len(w.lessons) == 0 && list.IsEmpty() {
		return tip, nil
	}
	unlock, err := files.Lock(s.Context, s.repo.GitDir)
	if err != nil {
		return tip, err
	}
	defer unlock()
	isMerge := len(w.head().Parents) > 1 // the driver has left most merges with nothing to put right
	head, err := rewrite.ReadHead(s.repo, !isMerge)
	if err != nil {
		return tip, err
	}
	branch := cmp.Or(head.Branch, s.repo.GitDir)
	due, err := s.findDue(w, branch)
	if err != nil || len(due)+len(w.lessons) == 0 {
		return tip, err
	}
	plans, pairs, err := s.planAndRewrite(w, head, due)
	if err != nil {
		s.sayDeferred(err, due)
		return tip, nil
	}
	s.lessonsLanded(w.lessons, plans[len(plans)-1], rewrite.NewID(pairs, tip))
	err = s.clearPending(due, head, branch)
	for _, plan := range plans {
		id := rewrite.NewID(pairs, plan.Commit.ID)
		s.sayWritten(plan.Result, id)
		if i := slices.IndexFunc(due, func(c pending.Commit) bool { return c.Commit == plan.Commit.ID }); i >= 0 {
			err = errors.Join(err, s.rememberTarget(plan.Commit, id, due[i].Reverts))
		}
	}
	return rewrite.NewID(pairs, tip), err
}

// clearPending drops the pending commits that were written, except those whose own branch still lacks the entries.
func (s *session) clearPending(written []pending.Commit, head rewrite.Head, branch string) (err error) {
	for _, c := range written {
		isDone := s.isFrom(c, branch)
		if !isDone {
			var refs []git.Ref
			refs, err = head.Refs()
			isDone = err == nil && !slices.ContainsFunc(refs, func(ref git.Ref) bool { return ref.Name == c.Branch })
		}
		if isDone {
			pending.In(s.repo).Remove(c.Commit)
		}
	}
	return err
}

// isFrom reports whether a commit became pending on this branch, or in this work tree with HEAD detached.
func (s *session) isFrom(c pending.Commit, branch string) bool {
	return c.Branch == branch || c.Branch == s.repo.GitDir
}

// findDue saves what is newly due, drops what never will be, and returns the pending commits that HEAD contains.
func (s *session) findDue(w work, branch string) ([]pending.Commit, error) {
	list, now := pending.In(s.repo), s.Env.Now()
	all, err := list.Add(w.changes, w.rewritten, branch, now)
	if err != nil {
		return nil, err
	}
	due, err := list.ContainedIn(w.head().ID, all)
	if err != nil {
		return nil, err
	}
	for _, c := range all {
		abandoned := s.isFrom(c, branch) && !slices.ContainsFunc(due, func(other pending.Commit) bool { return other.Commit == c.Commit })
		if abandoned || now.Sub(c.Saved) > keepPending {
			list.Remove(c.Commit)
		}
	}
	return due, nil
}

func (s *session) planAndRewrite(w work, head rewrite.Head, due []pending.Commit) ([]app.CommitPlan, []git.Rewritten, error) {
	changes := make([]journal.CommitChange, len(due))
	for i, c := range due {
		changes[i] = c.CommitChange
	}
	plans, err := s.workspace.PlanCommits(w.chain, changes, w.lessons)
	if err != nil {
		return nil, nil, err
	}
	chain := make([]rewrite.Commit, len(plans))
	for i, plan := range plans {
		chain[i] = rewrite.Commit{Commit: plan.Commit, Edits: plan.Edits}
	}
	pairs, err := s.rewriter(w.deferReason).Chain(head, chain)
	if err == nil && len(pairs) > 0 {
		err = s.redirectStackedBranches(pairs)
	}
	return plans, pairs, err
}

func (s *session) rewriter(deferReason string) rewrite.Rewriter {
	r := rewrite.Rewriter{Repo: s.repo, Location: s.cfg.Location, DeferReason: deferReason, UnderPreCommit: s.Env.Getenv("PRE_COMMIT") != ""}
	if index := s.Env.Getenv("GIT_INDEX_FILE"); index != "" {
		r.IndexFile = s.locate(index)
	}
	return r
}

func (s *session) sayDeferred(cause error, due []pending.Commit) {
	reason, _, _ := strings.Cut(cause.Error(), "\n")
	remedy := "it lands with the next commit"
	if !errors.As(cause, new(rewrite.TransientError)) {
		remedy = "it lands with the next commit that can take it, or with `ctxjournal sync`"
	}
	if slices.ContainsFunc(due, func(c pending.Commit) bool { return len(c.Replaces) > 0 }) {
		remedy += ", and until then this commit's files hold the old entry"
	}
	s.Say("the entry is deferred: %s; %s", reason, remedy)
}

func (s *session) sayWritten(result *journal.Result, commit string) {
	if result == nil {
		return
	}
	lines := slices.Concat(result.Unmatched, result.Notes)
	if len(result.Edits) > 0 {
		lines = result.Report(" in " + git.Short(commit))
	}
	for _, line := range lines {
		s.Say("%s", line)
	}
}

package hooks

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/journal"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/merge"
)

// fold rewrites new commits so that each holds its own changes to the journal.
type fold struct {
	*session
	chain     []*git.Commit   // oldest first; the last is HEAD
	fresh     []pending       // what this hook found to be owed
	renamed   []git.Rewritten // what git has just rewritten
	hindrance string          // why HEAD must not move now

	branch   string
	refs     []git.Ref
	lastMove func() ([]git.Move, error) // of HEAD; git reads it while the edits are planned
	newHead  string                     // once the chain is rewritten
}

// link is one commit of the chain, and how its files change.
type link struct {
	commit *git.Commit
	edits  []files.Edit
	result *journal.Result // nil when it only follows its parents
	id     string          // once it is rewritten
}

func (f *fold) head() *git.Commit { return f.chain[len(f.chain)-1] }

// note only records what is owed. In a rebase git would stop if HEAD moved, and post-rewrite follows at the end.
func (f *fold) note() error {
	_, err := f.saveFresh()
	return err
}

func (f *fold) run() error {
	unlock, err := files.Lock(f.Context, f.repo.GitDir)
	if err != nil {
		return err
	}
	defer unlock()
	f.lastMove = sync.OnceValues(func() ([]git.Move, error) { return f.repo.Moves(1) })
	go f.lastMove() //nolint:errcheck // the call that needs the answer gets the error
	owed, err := f.openLedger()
	if err != nil || len(owed) == 0 {
		return err
	}
	links, err := f.plan(owed)
	if err == nil {
		err = f.land(links)
	}
	if err != nil {
		f.sayDeferred(err, owed)
		return nil
	}
	for _, p := range owed {
		if f.isHere(p) || !slices.ContainsFunc(f.refs, func(ref git.Ref) bool { return ref.Name == p.Branch }) {
			ledgerOf(f.repo).remove(p.Commit)
		}
	}
	f.sayDone(links)
	for _, l := range links {
		if i := slices.IndexFunc(owed, func(p pending) bool { return p.Commit == l.commit.ID }); i >= 0 {
			err = errors.Join(err, f.rememberTarget(l.commit, cmp.Or(l.id, l.commit.ID), owed[i].Reverts))
		}
	}
	return err
}

// moveHead puts the rewritten tip in place of HEAD.
func (f *fold) moveHead(tip *link) error {
	moves, err := f.lastMove()
	if err != nil {
		return err
	}
	branch := f.branch
	if branch == f.repo.GitDir {
		branch = ""
	}
	if err := f.repo.ReplaceHead(tip.commit.ID, tip.id, branch, append(moves, git.Move{})[0]); err != nil {
		return err
	}
	f.newHead = tip.id
	return nil
}

func (f *fold) isHere(p pending) bool { return p.Branch == f.branch || p.Branch == f.repo.GitDir }

// openLedger saves what is newly owed, drops what never will be, and returns all that HEAD owes.
func (f *fold) openLedger() ([]pending, error) {
	book := ledgerOf(f.repo)
	list, err := f.saveFresh()
	if err != nil {
		return nil, err
	}
	owed, err := containedIn(f.repo, f.head().ID, list)
	if err != nil {
		return nil, err
	}
	for _, p := range list {
		abandoned := f.isHere(p) && !slices.ContainsFunc(owed, func(other pending) bool { return other.Commit == p.Commit })
		if abandoned || f.Now.Sub(p.Saved) > keepPending {
			book.remove(p.Commit)
		}
	}
	f.refs, err = f.repo.Refs()
	return owed, err
}

// saveFresh adds this hook's findings to the ledger, and passes what was owed to a rewritten commit on to its successor.
func (f *fold) saveFresh() ([]pending, error) {
	branch, err := f.repo.HeadRef()
	if err != nil {
		return nil, err
	}
	f.branch = cmp.Or(branch, f.repo.GitDir)
	list := ledgerOf(f.repo).all()
	add := func(p pending) {
		i := slices.IndexFunc(list, func(other pending) bool { return other.Commit == p.Commit })
		if i < 0 {
			i, list = len(list), append(list, pending{Commit: p.Commit})
		}
		list[i].inherit(p)
		list[i].Branch, list[i].Saved = f.branch, f.Now.Add(time.Duration(len(list))) // later finds sort later
		err = errors.Join(err, ledgerOf(f.repo).save(list[i]))
	}
	for _, p := range f.fresh {
		add(p)
	}
	for _, p := range slices.Clone(list) {
		for _, pair := range f.renamed {
			if pair.Old == p.Commit && pair.Old != pair.New {
				p.Commit, p.Missed = pair.New, nil // its ancestors may be others now
				add(p)
			}
		}
	}
	return list, err
}

// plan works out each commit's edits. What is owed to an older commit lands in HEAD.
func (f *fold) plan(owed []pending) ([]*link, error) {
	due := map[string][]pending{}
	for _, p := range owed {
		at := f.head().ID
		if slices.ContainsFunc(f.chain, func(c *git.Commit) bool { return c.ID == p.Commit }) {
			at = p.Commit
		}
		due[at] = append(due[at], p)
	}
	var links []*link
	planned := map[string]*link{}
	var reworded []pending
	for _, c := range f.chain {
		draft := files.NewDraft(f.repo.At(c.ID))
		for _, parent := range c.Parents {
			if earlier := planned[parent]; earlier != nil {
				if err := merge.Carry(draft, f.cfg, earlier.edits); err != nil {
					return nil, err
				}
			}
		}
		l := &link{commit: c}
		if err := f.planCommit(l, draft, due[c.ID], reworded); err != nil {
			return nil, err
		}
		l.edits, planned[c.ID], links = draft.Edits(), l, append(links, l)
		reworded = append(reworded, slices.DeleteFunc(due[c.ID], func(p pending) bool { return !p.withdraws() })...)
	}
	return links, nil
}

// planCommit settles what is due to one commit. An entry reworded earlier in the chain may have landed only here, having been deferred.
func (f *fold) planCommit(l *link, draft *files.Draft, due, reworded []pending) error {
	if len(due) == 0 {
		if changed, err := f.changesJournal(l.commit); !changed || len(reworded) == 0 {
			return err
		}
	}
	j, err := journal.Open(draft, f.cfg)
	if err != nil || !j.Exists && !slices.ContainsFunc(due, f.startsJournal) {
		return err
	}
	for _, p := range reworded {
		if err := f.settleOne(j, pending{Commit: p.Commit, Reverts: p.Reverts, Replaces: p.Replaces, Absorbs: p.Absorbs}, firstParent(l.commit)); err != nil {
			return err
		}
	}
	if err := f.settle(j, due); err != nil {
		return err
	}
	if l.result, err = j.Finish(eventlog.Day(l.commit.When)); err != nil {
		return err
	}
	return merge.Carry(draft, f.cfg, l.result.Edits)
}

func (f *fold) sayDeferred(cause error, owed []pending) {
	reason, _, _ := strings.Cut(cause.Error(), "\n")
	remedy := "it lands with the next commit"
	if !errors.As(cause, new(passing)) {
		remedy = "it lands with the next commit that can take it, or with `ctxjournal sync`"
	}
	if slices.ContainsFunc(owed, func(p pending) bool { return len(p.Replaces) > 0 }) {
		remedy += ", and until then this commit's files hold the old entry"
	}
	f.Say("the entry is deferred: %s; %s", reason, remedy)
}

func (f *fold) sayDone(links []*link) {
	for _, l := range links {
		if l.result == nil {
			continue
		}
		for _, line := range l.result.Report(f.cfg, " in "+git.Short(l.id)) {
			if len(l.result.Edits) > 0 || slices.Contains(l.result.Notes, line) {
				f.Say("%s", line)
			}
		}
	}
}

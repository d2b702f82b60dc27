package hooks

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"

	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/journal"
	"ctxjournal/journal/statement"
)

// SettleDeferred does in a journal what the hooks have deferred for the commits of HEAD, and
// returns how many commits those are. Some of it is nowhere in history: a withdrawal, or the target of a revert.
func SettleDeferred(j *journal.Journal, repo *git.Repo, cfg config.Config) (int, error) {
	list := ledgerOf(repo).all()
	if len(list) == 0 {
		return 0, nil
	}
	head, err := repo.Commit("HEAD")
	if errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	if list, err = containedIn(repo, head.ID, list); err != nil {
		return 0, err
	}
	return len(list), (&session{repo: repo, cfg: cfg}).settle(j, list)
}

// settle applies to a journal all that is owed to these commits, oldest first.
func (s *session) settle(j *journal.Journal, list []pending) error {
	for _, p := range list {
		if err := s.settleOne(j, p, ""); err != nil {
			return err
		}
	}
	return nil
}

// settleOne withdraws nothing that the commit base has, which by default is the pending commit's parent.
func (s *session) settleOne(j *journal.Journal, p pending, base string) error {
	commit, history, err := s.read(p)
	if err != nil {
		return err
	}
	parent := s.repo.At(firstParent(commit))
	history.Picked = p.Merged && p.Former == "" && len(p.Absorbs) > 0
	if err := s.withdraw(j, history, p, s.repo.At(cmp.Or(base, firstParent(commit)))); err != nil {
		return err
	}
	if p.Former != "" && len(history.Commits) > 0 {
		if err := j.WithdrawOrphans(s.repo.At(p.Former), parent); err != nil {
			return err
		}
	}
	if p.Merged {
		if err := s.reconcile(j, commit); err != nil {
			return err
		}
	}
	if len(p.Missed) > 0 {
		if err := s.catchUp(j, p, history.User); err != nil {
			return err
		}
	}
	if p.Reset != "" {
		if err := j.NoteCarriedOver(history, commit, s.repo.At(p.Reset)); err != nil {
			return err
		}
	}
	if len(history.Reverts()) > 0 || p.Stale {
		if err := j.PutBack(parent, s.repo.At(commit.ID)); err != nil {
			return err
		}
	}
	return j.Capture(history)
}

func (s *session) read(p pending) (*git.Commit, *statement.History, error) {
	commit, err := s.repo.Commit(p.Commit)
	if err != nil {
		return nil, nil, err
	}
	history, err := statement.Read(s.repo, s.cfg, []*git.Commit{withRevertTarget(commit, p.Reverts)})
	if err == nil {
		history.Hooked = true
		history.User, err = s.repo.Committer(commit.ID)
	}
	return commit, history, err
}

func firstParent(c *git.Commit) string {
	if len(c.Parents) == 0 {
		return ""
	}
	return c.Parents[0]
}

func (s *session) withdraw(j *journal.Journal, history *statement.History, p pending, base files.Snapshot) error {
	for _, id := range slices.Concat(p.Replaces, p.Absorbs) {
		old, err := s.repo.Commit(id)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			continue
		case err != nil:
		case slices.Contains(p.Replaces, id):
			err = j.Withdraw(history, old, base)
		default:
			history.Copied = append(history.Copied, old)
			err = j.WithdrawDropped(history, old, base)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *session) reconcile(j *journal.Journal, commit *git.Commit) error {
	var parents []*journal.Journal
	for _, id := range commit.Parents {
		// A parent whose journal cannot be read has nothing to say about this one.
		if parent, err := journal.Open(s.repo.At(id), s.cfg); err == nil {
			parents = append(parents, parent)
		}
	}
	j.Merged(parents...)
	if base := s.baseOfArchiving(commit); base != nil {
		return j.KeepDeletedText(base, parents...)
	}
	return nil
}

// baseOfArchiving returns the journal at the base of a merge whose sides have different archives, or else nil.
func (s *session) baseOfArchiving(commit *git.Commit) *journal.Journal {
	if len(commit.Parents) != 2 {
		return nil
	}
	ours, _ := s.repo.At(commit.Parents[0]).BlobID(s.cfg.Archive()) // an archive that cannot be read counts as none
	if theirs, _ := s.repo.At(commit.Parents[1]).BlobID(s.cfg.Archive()); ours == theirs {
		return nil
	}
	id, err := s.repo.CommonAncestor(commit.Parents[0], commit.Parents[1])
	if err != nil || id == "" {
		return nil
	}
	base, _ := journal.Open(s.repo.At(id), s.cfg) // nil if it cannot be read
	return base
}

// startsJournal reports whether a commit on a branch that has no journal, such as an old one, should get one.
// Only a trailer that its author has just written asks for that.
func (s *session) startsJournal(p pending) bool {
	commit, history, err := s.read(p)
	return err == nil && !p.Merged && len(history.Commits) > 0 && len(history.Reverts()) == 0 && !s.hasLog(firstParent(commit))
}

func (s *session) hasLog(commit string) bool {
	id, err := s.repo.At(commit).BlobID(s.cfg.Log)
	return err == nil && id != ""
}

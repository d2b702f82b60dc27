package hooks

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"ctxjournal/internal/config"
	"ctxjournal/internal/git"
	"ctxjournal/journal"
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
		commit, err := s.repo.Commit(p.Commit)
		if err != nil {
			return err
		}
		if err := s.withdraw(j, commit, p.Replaces); err != nil {
			return err
		}
		if p.Merged {
			s.reconcile(j, commit)
		}
		if err := s.capture(j, commit, p.Reverts); err != nil {
			return err
		}
	}
	return nil
}

func firstParent(c *git.Commit) string {
	if len(c.Parents) == 0 {
		return ""
	}
	return c.Parents[0]
}

func (s *session) withdraw(j *journal.Journal, commit *git.Commit, replaced []string) error {
	for _, id := range replaced {
		old, err := s.repo.Commit(id)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return err
		}
		history, err := journal.ReadHistory(s.repo, s.cfg, []*git.Commit{old})
		if err != nil {
			return err
		}
		if err := j.Withdraw(history, s.repo.At(firstParent(commit))); err != nil {
			return err
		}
	}
	return nil
}

func (s *session) reconcile(j *journal.Journal, commit *git.Commit) {
	var parents []*journal.Journal
	for _, id := range commit.Parents {
		// A parent whose journal cannot be read has nothing to say about this one.
		if parent, err := journal.Open(s.repo.At(id), s.cfg); err == nil {
			parents = append(parents, parent)
		}
	}
	j.Merged(parents...)
}

func (s *session) capture(j *journal.Journal, commit *git.Commit, reverts string) error {
	history, err := journal.ReadHistory(s.repo, s.cfg, []*git.Commit{withRevertTarget(commit, reverts)})
	if err != nil {
		return err
	}
	if len(history.Stated) > 0 && slices.ContainsFunc(history.Stated[0].Statements, func(st *journal.Statement) bool { return st.Revert != nil }) {
		if err := j.PutBack(s.repo.At(firstParent(commit)), s.repo.At(commit.ID)); err != nil {
			return err
		}
	}
	return j.Capture(history)
}

// withRevertTarget restores git's line to a revert whose author wrote a message of their own.
func withRevertTarget(commit *git.Commit, target string) *git.Commit {
	if target == "" || strings.Contains(commit.Message, git.Short(target)) {
		return commit
	}
	named := *commit
	named.Message += "\nThis reverts commit " + target + ".\n"
	return &named
}

package journal

import (
	"cmp"
	"errors"
	"io/fs"

	"ctxjournal/internal/config"
	"ctxjournal/internal/git"
	"ctxjournal/journal/statement"
)

// CommitChange is a commit that git has just made, with what only a hook can see of how it came to be.
// The hooks store it as JSON while they cannot apply it.
type CommitChange struct {
	Commit string

	Reverts  string   `json:",omitempty"` // a commit that the message may not name
	Replaces []string `json:",omitempty"` // commits that an amend or a reword replaced
	Absorbs  []string `json:",omitempty"` // commits whose messages were copied into its own, where they could be edited
	Former   string   `json:",omitempty"` // what it was before a rebase
	Merged   bool     `json:",omitempty"` // git merged the journal's files to make it

	Reset         string `json:",omitempty"` // where HEAD was before a reset, whose changes it may hold
	ResetSideways bool   `json:",omitempty"` // that was not to an ancestor, so it may lack entries that its parent has

	Missed []string `json:",omitempty"` // itself and its ancestors, newest first, when some of those ran no hooks
}

// Withdraws reports whether applying the change may take entries back.
func (c CommitChange) Withdraws() bool { return len(c.Replaces)+len(c.Absorbs) > 0 }

// isPick reports whether the commit has just been cherry-picked.
func (c CommitChange) isPick() bool { return c.Merged && c.Former == "" && len(c.Absorbs) > 0 }

// Read reads what the commit states, as a history of that one commit whose user is its committer.
func (c CommitChange) Read(repo *git.Repo, cfg config.Config) (*git.Commit, *statement.History, error) {
	commit, err := repo.Commit(c.Commit)
	if err != nil {
		return nil, nil, err
	}
	h, err := statement.Read(repo, cfg, []*git.Commit{statement.NamingTarget(commit, c.Reverts)})
	if err == nil {
		h.User, err = repo.Committer(commit.ID)
	}
	return commit, h, err
}

// Apply does all that a new commit asks of the journal. The order matters: old words go first, then what a merge, a missed hook
// or a revert did to the files is put right, and only then does the commit's own message speak.
func (tx *Transaction) Apply(c CommitChange) error { return tx.apply(c, nil) }

// ApplyRewording is Apply for a later commit of the same rebase, where the reworded entries may have landed after a deferral.
// It only withdraws and captures, and leaves what that commit's parent has.
func (tx *Transaction) ApplyRewording(c CommitChange, later *git.Commit) error {
	return tx.apply(CommitChange{Commit: c.Commit, Reverts: c.Reverts, Replaces: c.Replaces, Absorbs: c.Absorbs}, later)
}

func (tx *Transaction) apply(c CommitChange, later *git.Commit) error {
	commit, h, err := c.Read(tx.now.repo, tx.cfg)
	if err != nil {
		return err
	}
	tx.tip = cmp.Or(later, commit).ID
	steps := []struct {
		needed bool
		run    func() error
	}{
		{c.Withdraws(), func() error { return tx.withdrawOldMessages(c, h, cmp.Or(later, commit)) }},
		{c.Former != "" && len(h.Commits) > 0, func() error { return tx.withdrawOrphans(c.Former, commit) }},
		{c.Merged, func() error { return tx.mendMerge(commit) }},
		{len(c.Missed) > 0, func() error { return tx.catchUp(c.Missed, h.User) }},
		{c.Reset != "", func() error { return tx.noteCarriedOver(h, commit, c.Reset) }},
		{len(h.Reverts()) > 0 || c.ResetSideways, func() error { return tx.putBack(commit) }},
		{tx.log.HasPages(), func() error { return tx.followChangedPages(commit, c.Merged || len(h.Reverts()) > 0) }},
	}
	for _, step := range steps {
		if !step.needed {
			continue
		}
		if err := step.run(); err != nil {
			return err
		}
	}
	run := tx.newCapture(h)
	run.isNew, run.isPick = true, c.isPick()
	return run.applyAll()
}

// catchUp captures what the ancestors of a commit say, in one history, so that their order counts. ids starts with that commit.
func (tx *Transaction) catchUp(ids []string, user string) error {
	var commits []*git.Commit
	for _, id := range ids {
		c, err := tx.now.repo.Commit(id)
		if errors.Is(err, fs.ErrNotExist) { // a rebase replaced it long ago
			return nil
		} else if err != nil {
			return err
		}
		commits = append(commits, c)
	}
	h, err := statement.Read(tx.now.repo, tx.cfg, commits)
	if err != nil {
		return err
	}
	h.Without(ids[0]) // it was read only so that a merge which discards the others is seen
	h.User = user
	for _, c := range h.Commits {
		if !c.Any(func(s *statement.Statement) bool { return s.Revert != nil && !tx.log.HasSource(s.Key) }) {
			continue
		}
		if err := tx.putBack(c.Commit); err != nil {
			return err
		}
	}
	_, err = tx.Capture(h)
	return err
}

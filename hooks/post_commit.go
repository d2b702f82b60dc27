package hooks

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ctxjournal/internal/config"
	"ctxjournal/internal/git"
	"ctxjournal/internal/text"
	"ctxjournal/journal"
)

func (s *session) postCommit() error {
	head, err := s.repo.Commit("HEAD")
	if err != nil {
		return err
	}
	m, picked := takeMarker(s.repo.GitDir, head.Parents)
	own := pending{Commit: head.ID, Reverts: m.Reverts, Absorbs: append(m.Picks, squashedCommits(head.Message)...), Merged: picked || len(head.Parents) > 1}
	switch {
	case s.cfg.Writer == config.WriterAction:
		return s.promise(head)
	case rebaseDir(s.repo.GitDir) != "" && journal.MayState(head, s.cfg):
		return (&fold{session: s, fresh: []pending{own}}).note()
	case rebaseDir(s.repo.GitDir) != "":
		return nil
	}
	owed, err := s.isOwed(head, own)
	if err != nil || !owed && len(ledgerOf(s.repo).all()) == 0 || s.isAmend(head) {
		return err
	}
	f := fold{session: s, chain: []*git.Commit{head}, hindrance: s.sequenceHindrance(m)}
	if owed {
		f.fresh = []pending{own}
	}
	return f.run()
}

// squashedCommits lists the commits that `git merge --squash` named in a message. A message
// of the author's own names none, and then all their entries stay.
func squashedCommits(message string) []string {
	var ids []string
	if strings.Contains(message, "Squashed commit of the following:") {
		for _, match := range squashedLine().FindAllStringSubmatch(message, -1) {
			ids = append(ids, match[1])
		}
	}
	return ids
}

var squashedLine = text.Pattern(`(?m)^commit ([0-9a-f]{40,64})\r?$`)

// isOwed reports whether a new commit may need anything of the journal.
func (s *session) isOwed(c *git.Commit, own pending) (bool, error) {
	if journal.MayState(c, s.cfg) || own.Reverts != "" {
		return true, nil
	}
	if !own.Merged && !own.withdraws() {
		return false, nil
	}
	return s.changesJournal(c)
}

// changesJournal reports whether the page or the log differs from the first parent's.
func (s *session) changesJournal(c *git.Commit) (bool, error) {
	here, parent := s.repo.At(c.ID), s.repo.At(firstParent(c))
	for _, file := range []string{s.cfg.Memory, s.cfg.Log} {
		now, err := here.BlobID(file)
		if err != nil {
			return false, err
		}
		if before, err := parent.BlobID(file); err != nil || now != before {
			return err == nil, err
		}
	}
	return false, nil
}

// isAmend reports whether HEAD has just replaced a sibling. Git copies notes after post-commit,
// so an amend is left to post-rewrite, which also knows what it replaced.
func (s *session) isAmend(head *git.Commit) bool {
	previous, err := s.repo.Commit("HEAD@{1}")
	return err == nil && slices.Equal(previous.Parents, head.Parents) && (len(head.Parents) > 0 || s.repo.LastMoveWasAmend())
}

// sequenceHindrance says why git would fail if HEAD moved under `git revert A B` or `git cherry-pick A B`.
func (s *session) sequenceHindrance(m marker) string {
	todo, err := os.ReadFile(filepath.Join(s.repo.GitDir, "sequencer", "todo"))
	switch {
	case strings.Count(strings.TrimSpace(string(todo)), "\n") > 0:
		return "git has more commits to make"
	case err != nil && m.Sequence:
		return "git is finishing a sequence that it resumed"
	}
	return ""
}

// promise tells the author that the Action, not this hook, will write the entries.
func (s *session) promise(head *git.Commit) error {
	if !journal.MayState(head, s.cfg) || rebaseDir(s.repo.GitDir) != "" {
		return nil
	}
	history, err := journal.ReadHistory(s.repo, s.cfg, []*git.Commit{head})
	if err != nil {
		return err
	}
	for _, note := range history.Notes {
		s.Say("%s", note)
	}
	if len(history.Stated) > 0 {
		s.Say("this commit's entry lands in %s on merge", s.cfg.Memory)
	}
	return nil
}

package hooks

import (
	"slices"

	"ctxjournal/internal/app"
	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/text"
	"ctxjournal/journal/waiting"
)

// Where the Action writes, the hooks write no entries. They only add the files of waiting lessons to a commit, so that those reach it.

// addLessonsToNew is for a commit that git has just made. An amend or a rebase is left to post-rewrite.
func (s *session) addLessonsToNew(head *git.Commit, m marker) error {
	if s.isRebasing() || len(s.workspace.LessonsFor(head)) == 0 {
		return nil
	}
	if amends, err := s.isAmend(head); amends || err != nil {
		return err
	}
	_, err := s.writeEntries(work{chain: []*git.Commit{head}, deferReason: s.sequenceReason(m)})
	return err
}

// addLessonsToRewritten is for the end of an amend or a rebase.
func (s *session) addLessonsToRewritten(pairs []git.Rewritten) error {
	endsRebase := s.arg() == "rebase"
	if s.isRebasing() && !endsRebase || len(s.workspace.WaitingLessons()) == 0 {
		return nil
	}
	head, err := s.repo.Commit("HEAD")
	chain := []*git.Commit{head}
	if endsRebase {
		chain, err = s.rebased(pairs)
	}
	if err == nil && len(chain) > 0 {
		_, err = s.writeEntries(work{chain: chain, deferReason: s.sequenceReason(marker{})})
	}
	return err
}

// lessonsLanded follows the rewrite that put lessons in a commit. Where the hooks write, their entries are reported with the others.
func (s *session) lessonsLanded(lessons []waiting.Lesson, plan app.CommitPlan, commit string) {
	s.workspace.LessonsLanded(lessons)
	added := slices.DeleteFunc(slices.Clone(plan.Edits), func(edit files.Edit) bool { return !edit.Create })
	if len(added) > 0 && s.cfg.Writer == config.WriterAction {
		s.Say("added %s to %s, to land in the journal on merge", text.Count(len(added), "waiting lesson", "waiting lessons"), git.Short(commit))
	}
}

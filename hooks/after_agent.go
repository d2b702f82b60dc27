package hooks

import (
	"strings"
	"time"

	"ctxjournal/hooks/install"
	"ctxjournal/hooks/pending"
	"ctxjournal/internal/text"
)

// longestCommand is how old a commit may be and still count as the agent's. If its command failed, HEAD is someone's earlier work.
const longestCommand = 15 * time.Minute

// AfterUnhookedCommand does what git's hooks would have done for the commit that an agent has just made in a shell that runs none.
// Earlier commits of the same command are caught up on, as any that ran no hooks are.
func (call Call) AfterUnhookedCommand() error {
	return call.inRepository(func(s *session) error {
		moves, err := s.repo.Moves(2)
		if err != nil || len(moves) == 0 || !text.HasPrefix(moves[0].Reason, "commit", "revert", "cherry-pick", "merge", "pull") {
			return err
		}
		last := moves[0]
		checked, err := pending.ReadChecked(s.repo)
		madeNoCommit := text.ContainsAny(strings.ToLower(last.Reason), ": fast-forward", "(finish)")
		if err != nil || madeNoCommit || checked.Has(last.To) {
			return err
		}
		made, err := s.repo.CommitTime(last.To)
		if err != nil || s.Env.Now().Sub(made) > longestCommand {
			return err
		}
		clone, err := install.Survey(s.repo, s.cfg)
		if err != nil || !clone.Installed() {
			return err
		}
		commit, err := s.repo.Commit(last.To)
		if err != nil {
			return err
		}
		s.warnOfMessage(commit.Message, commit.When, s.cfg)
		if !last.IsAmend() {
			return s.postCommit()
		}
		s.Args, s.Stdin = []string{"amend"}, strings.NewReader(last.From+" "+last.To+"\n")
		return s.postRewrite()
	})
}

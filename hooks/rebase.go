package hooks

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"ctxjournal/hooks/rewrite"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/revert"
	"ctxjournal/journal"
	"ctxjournal/journal/statement"
)

// afterRebase puts right each commit that the rebase made, so that a reworded trailer is gone from all of them.
func (s *session) afterRebase(pairs []git.Rewritten) error {
	chain, err := s.rebased(pairs)
	if err != nil {
		return err
	}
	changes, err := s.rebaseChanges(chain, pairs)
	if err == nil && len(chain) > 0 {
		_, err = s.writeEntries(work{chain: chain, changes: changes, rewritten: pairs})
	}
	if onto := s.rebaseState("onto"); err == nil && onto != "" {
		return s.mentionUncaptured(onto, "^"+pairs[len(pairs)-1].Old)
	}
	return err
}

// rebaseChanges works out what each rebased commit asks of the journal.
func (s *session) rebaseChanges(chain []*git.Commit, pairs []git.Rewritten) ([]journal.CommitChange, error) {
	replaced := map[string][]string{}
	for _, pair := range pairs {
		if pair.Old != pair.New {
			replaced[pair.New] = append(replaced[pair.New], pair.Old)
		}
	}
	dropped, err := s.droppedByRebase(pairs)
	if err != nil {
		return nil, err
	}
	var changes []journal.CommitChange
	reworded := false
	for _, c := range chain {
		if replaced[c.ID] == nil {
			continue
		}
		change, err := s.rebasedFrom(c, replaced[c.ID])
		if err != nil {
			return nil, err
		}
		reworded = reworded || change.Withdraws()
		if reverts := change.Reverts != "" || revert.MayRevert(c.Message); reverts && reworded { // its bullet quotes what it undoes
			change.Replaces = replaced[c.ID][:1]
		}
		change.Absorbs = append(change.Absorbs, dropped...)
		needed, err := s.needsJournal(c, change)
		if !needed && err == nil { // its new base may have reverted the same change
			needed, err = s.workspace.MayAskUnstated(c)
		}
		if err != nil {
			return nil, err
		}
		if needed {
			changes = append(changes, change)
		}
	}
	return changes, nil
}

// droppedByRebase lists the commits that the rebase left out, and whose entries a later commit may hold, having caught up on them.
func (s *session) droppedByRebase(pairs []git.Rewritten) ([]string, error) {
	before := s.rebaseState("orig-head")
	if before == "" {
		return nil, nil
	}
	commits, err := s.repo.Log("-n", strconv.Itoa(catchUpReach), "--no-merges", before, "^HEAD", "--")
	if err != nil {
		return nil, err
	}
	var dropped []string
	for _, c := range commits {
		if !statement.MayState(c, s.cfg) || slices.ContainsFunc(pairs, func(pair git.Rewritten) bool { return pair.Old == c.ID }) {
			continue
		}
		holdsItsOwn, err := s.workspace.ChangesJournal(c)
		if err != nil {
			return nil, err
		}
		if !holdsItsOwn {
			dropped = append(dropped, c.ID)
		}
	}
	return dropped, nil
}

// rebaseState reads one of the files in which git keeps the state of a rebase.
func (s *session) rebaseState(name string) string {
	data, _ := os.ReadFile(filepath.Join(rebaseDir(s.repo.GitDir), name)) // `rebase --apply` writes it only if it stops
	return strings.TrimSpace(string(data))
}

// rebased lists, oldest first, the commits that the rebase made and that no other branch has.
func (s *session) rebased(pairs []git.Rewritten) ([]*git.Commit, error) {
	bound := s.rebaseState("onto")
	if bound == "" {
		bound = pairs[0].New + "^@"
	}
	branch, err := s.repo.HeadRef()
	if err != nil {
		return nil, err
	}
	return s.repo.Log("--topo-order", "--reverse", "HEAD", "--not", bound, "--remotes", "--exclude="+strings.TrimPrefix(branch, "refs/heads/"), "--branches", "--")
}

// rebasedFrom works out what is due to a commit that a rebase made from these. A fixup drops
// its own message without anyone editing it, so its entries stay; a squash puts it in the editor.
func (s *session) rebasedFrom(now *git.Commit, olds []string) (journal.CommitChange, error) {
	change := journal.CommitChange{Commit: now.ID, Merged: true, Former: olds[0]}
	first, err := s.repo.Commit(olds[0])
	if err != nil {
		return change, err
	}
	if first.Message != now.Message || !sharesAuthorTime(first, now) {
		change.Replaces = olds[:1]
	}
	for _, id := range olds[1:] {
		if done := "\n" + s.rebaseState("done"); strings.Contains(done, "\nsquash "+id) || strings.Contains(done, "\ns "+id) {
			change.Absorbs = append(change.Absorbs, id)
		}
	}
	change.Reverts, err = s.revertTarget(first)
	return change, err
}

// redirectStackedBranches keeps `rebase --update-refs`, which moves its branches after this hook, on the rewritten commits.
func (s *session) redirectStackedBranches(pairs []git.Rewritten) error {
	state := s.rebaseState("update-refs")
	if state == "" || !s.isRebasing() {
		return nil
	}
	lines := strings.Split(state, "\n")
	for i := 2; i < len(lines); i += 3 { // a ref, its old commit, its new commit
		lines[i] = rewrite.NewID(pairs, lines[i])
	}
	return files.WriteFile(filepath.Join(rebaseDir(s.repo.GitDir), "update-refs"), strings.Join(lines, "\n")+"\n", 0o666)
}

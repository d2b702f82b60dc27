package hooks

import (
	"bufio"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/revert"
	"ctxjournal/journal/statement"
)

func (s *session) postRewrite() error {
	var pairs []git.Rewritten
	input := bufio.NewScanner(s.Stdin)
	for input.Scan() {
		if ids := strings.Fields(input.Text()); len(ids) >= 2 {
			pairs = append(pairs, git.Rewritten{Old: ids[0], New: ids[1]})
		}
	}
	switch {
	case input.Err() != nil || len(pairs) == 0 || s.cfg.Writer == config.WriterAction:
		return input.Err()
	case s.arg() == "rebase":
		return s.afterRebase(pairs)
	}
	return s.afterAmend(pairs[0])
}

func (s *session) afterAmend(pair git.Rewritten) error {
	head, err := s.repo.Commit("HEAD")
	if err != nil {
		return err
	}
	old, err := s.repo.Commit(pair.Old)
	if err != nil {
		return err
	}
	if head.ID != pair.New { // with no reflog, post-commit took the amend for a new commit
		refs, err := s.repo.Refs()
		if err != nil {
			return err
		}
		if err := s.repo.CopyNotes(refs, []git.Rewritten{{Old: pair.New, New: head.ID}}); err != nil {
			return err
		}
	}
	target, err := s.revertTarget(old)
	if err != nil {
		return err
	}
	own := pending{Commit: head.ID, Reverts: target, Replaces: []string{old.ID}}
	owed := target != "" || statement.MayState(old, s.cfg) || statement.MayState(head, s.cfg)
	f := &fold{session: s, chain: []*git.Commit{head}, renamed: []git.Rewritten{{Old: old.ID, New: head.ID}}, hindrance: s.sequenceHindrance(marker{})}
	if rebaseDir(s.repo.GitDir) != "" {
		if owed {
			f.fresh = []pending{own}
		}
		return f.note()
	}
	checked, err := readChecked(s.repo)
	if err != nil {
		return err
	}
	return f.runForHead(own, owed, old.ID, checked)
}

// afterRebase puts right each commit that the rebase made, so that a reworded trailer is gone from all of them.
func (s *session) afterRebase(pairs []git.Rewritten) error {
	chain, err := s.rebased(pairs)
	if err != nil {
		return err
	}
	f := fold{session: s, chain: chain, renamed: pairs}
	replaced := map[string][]string{}
	for _, pair := range pairs {
		if pair.Old != pair.New {
			replaced[pair.New] = append(replaced[pair.New], pair.Old)
		}
	}
	dropped, err := s.droppedByRebase(pairs)
	if err != nil {
		return err
	}
	reworded := false
	for _, c := range chain {
		if replaced[c.ID] == nil {
			continue
		}
		own, err := s.rebasedFrom(c, replaced[c.ID])
		if err != nil {
			return err
		}
		reworded = reworded || own.withdraws()
		if reverts := own.Reverts != "" || revert.MayRevert(c.Message); reverts && reworded { // its bullet quotes what it undoes
			own.Replaces = replaced[c.ID][:1]
		}
		own.Absorbs = append(own.Absorbs, dropped...)
		if owed, err := s.isOwed(c, own); err != nil {
			return err
		} else if owed {
			f.fresh = append(f.fresh, own)
		}
	}
	if len(chain) > 0 && (len(f.fresh) > 0 || len(ledgerOf(s.repo).all()) > 0) {
		if err := f.run(); err != nil {
			return err
		}
	}
	if onto := s.rebaseState("onto"); onto != "" {
		return s.mentionUncaptured(onto, "^"+pairs[len(pairs)-1].Old)
	}
	return nil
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
		holdsItsOwn, err := s.changesJournal(c)
		if err != nil {
			return nil, err
		}
		if !holdsItsOwn {
			dropped = append(dropped, c.ID)
		}
	}
	return dropped, nil
}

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

// rebasedFrom works out what is owed to a commit that a rebase made from these. A fixup drops
// its own message without anyone editing it, so its entries stay; a squash puts it in the editor.
func (s *session) rebasedFrom(now *git.Commit, olds []string) (pending, error) {
	own := pending{Commit: now.ID, Merged: true, Former: olds[0]}
	first, err := s.repo.Commit(olds[0])
	if err != nil {
		return own, err
	}
	if first.Message != now.Message || !first.When.Equal(now.When) || first.Author != now.Author {
		own.Replaces = olds[:1]
	}
	for _, id := range olds[1:] {
		if done := "\n" + s.rebaseState("done"); strings.Contains(done, "\nsquash "+id) || strings.Contains(done, "\ns "+id) {
			own.Absorbs = append(own.Absorbs, id)
		}
	}
	own.Reverts, err = s.revertTarget(first)
	return own, err
}

// redirectStackedBranches keeps `rebase --update-refs`, which moves its branches after this hook, on the rewritten commits.
func (s *session) redirectStackedBranches(pairs []git.Rewritten) error {
	state := s.rebaseState("update-refs")
	if state == "" || rebaseDir(s.repo.GitDir) == "" {
		return nil
	}
	lines := strings.Split(state, "\n")
	for i := 2; i < len(lines); i += 3 { // a ref, its old commit, its new commit
		if at := slices.IndexFunc(pairs, func(pair git.Rewritten) bool { return pair.Old == lines[i] }); at >= 0 {
			lines[i] = pairs[at].New
		}
	}
	return files.WriteFile(filepath.Join(rebaseDir(s.repo.GitDir), "update-refs"), strings.Join(lines, "\n")+"\n", 0o666)
}

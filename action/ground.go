package action

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/journal"
	"ctxjournal/journal/merge"
)

// ground is what new entries are written on: the default branch, or the journal branch with that merged in.
type ground struct {
	commit string
	needed bool // GitHub could not make this commit itself, so it is pushed even without new entries
}

func (j *job) groundFor(s *standing) (ground, error) {
	if !s.pending {
		return ground{commit: s.tip.ID}, nil
	}
	if s.fork == "" || s.rewritten {
		beyond, err := j.repo.Log(s.branch, "^"+s.tip.ID, "--")
		if err != nil {
			return ground{}, err
		}
		if s.fork == "" || slices.ContainsFunc(beyond, j.byPerson) {
			return j.startOver(s, beyond)
		}
	}
	if s.fork == s.tip.ID {
		return ground{commit: s.branch}, nil
	}
	if j.plan.skipMerge {
		j.warn("The token may not merge %s into %s, since that changes a workflow. Entries are still added to it: merge its pull request, or update its branch.",
			j.event.branch(), j.branch)
		return ground{commit: s.branch}, nil
	}
	return j.mergeTip(s)
}

// mergeTip merges the default branch into the journal branch.
func (j *job) mergeTip(s *standing) (g ground, err error) {
	tip := s.tip.ID
	if s.squashed != "" { // git cannot see that the default branch has this part already
		if tip, err = j.repo.NewCommit(tip+"^{tree}", commitSubject, tip, s.squashed); err != nil {
			return g, err
		}
	}
	tree, conflicts, err := j.repo.MergeTree(s.branch, tip)
	if err != nil {
		return g, err
	}
	merged := files.NewDraft(j.repo.At(tree))
	both, err := j.mergeJournal(merged, cmp.Or(s.squashed, s.fork), s)
	if err != nil {
		return g, err
	}
	if conflicts = slices.DeleteFunc(conflicts, func(name string) bool { return slices.Contains(both, name) }); len(conflicts) > 0 {
		j.warn("%s conflicts with %s in %s. Entries are still added to it.", j.branch, j.event.branch(), strings.Join(conflicts, ", "))
		return ground{commit: s.branch}, nil
	}
	g.needed = len(both) > 0 || s.squashed != ""
	g.commit, err = j.commit(tree, merged.Edits(), j.mergeMessage(), s.branch, s.tip.ID)
	return g, err
}

// mergeJournal drafts the journal's files as both branches have changed them since base, and names those that both did change.
func (j *job) mergeJournal(into *files.Draft, base string, s *standing) (both []string, err error) {
	for _, name := range []string{j.cfg.Memory, j.cfg.Archive(), j.cfg.Log} {
		var sides [3]string
		for i, commit := range []string{base, s.branch, s.tip.ID} {
			if sides[i], _, err = files.ReadOrEmpty(j.repo.At(commit), name); err != nil {
				return nil, err
			}
		}
		if sides[1] == sides[0] || sides[1] == sides[2] || sides[1] == "" && sides[2] == sides[0] {
			continue
		}
		if sides[2] != sides[0] {
			both = append(both, name)
		}
		if err := into.Write(name, merge.KindOf(j.cfg, name).Merge(sides[0], sides[1], sides[2])); err != nil {
			return nil, err
		}
	}
	return both, nil
}

// startOver replaces a journal branch that may hold commits which a force push dropped, and would bring them back.
// What the Action alone wrote is captured again. A reviewer's journal is carried over, and their commits are set aside.
func (j *job) startOver(s *standing, beyond []*git.Commit) (g ground, err error) {
	line := firstParents(byID(beyond), s.branch)
	first := slices.IndexFunc(line, j.isProposal)
	if first < 0 && s.fork == "" {
		return g, fmt.Errorf("the branch %s shares no history with %s, and the Action did not make it; name another in the input branch",
			j.branch, j.event.branch())
	}
	g.commit = s.tip.ID
	if edited := first < 0 || slices.ContainsFunc(line[first:], j.byPerson); edited {
		if g, err = j.carryOver(s); err != nil {
			return g, err
		}
		aside := j.branch + "-" + git.Short(s.branch)
		if err := j.repo.Push(s.branch, "refs/heads/"+aside); err != nil {
			return g, &refusal{aside, err}
		}
		j.warn("%s was rewritten, so %s starts again with its journal as it was edited; that may hold entries of dropped commits. "+
			"Its old commits are on %s: take what you need, and delete that branch.", j.event.branch(), j.branch, aside)
	} else {
		j.say("%s was rewritten, so %s starts again.", j.event.branch(), j.branch)
	}
	s.pull = nil // deleting its branch closes it
	return g, j.deleteBranch(s)
}

// carryOver puts the journal branch's journal and its new records, and nothing else, on the default branch's tip.
func (j *job) carryOver(s *standing) (g ground, err error) {
	old, draft := j.repo.At(s.branch), files.NewDraft(j.repo.At(s.tip.ID))
	if _, err := j.mergeJournal(draft, s.fork, s); err != nil {
		return g, err
	}
	book, err := journal.Open(draft, j.cfg)
	if err != nil {
		return g, err
	}
	for _, e := range book.Entries() {
		if err := book.PutBackRecord(old, e.Record); err != nil {
			return g, err
		}
	}
	result, err := book.FinishUnpruned()
	if err == nil {
		err = apply(draft, result.Edits)
	}
	if err != nil || len(draft.Edits()) == 0 {
		return ground{commit: s.tip.ID}, err
	}
	g.commit, err = j.commit(s.tip.ID, draft.Edits(), commitMessage("Carry over the edited journal.", proposedTrailer), s.tip.ID)
	g.needed = true
	return g, err
}

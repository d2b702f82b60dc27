package publish

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
)

// writeBase is the commit that new entries are written on: the default branch's tip, or the journal branch with that merged in.
type writeBase struct {
	commit   string
	mustPush bool // GitHub could not make this commit itself, so it is pushed even without new entries
}

// baseBuilder finds or makes the write base.
type baseBuilder struct {
	w     *writer
	bot   Bot
	state *remoteState
}

func (b baseBuilder) build() (writeBase, error) {
	branch, tip := b.state.journal, b.state.tip.ID
	if !branch.pending {
		return writeBase{commit: tip}, nil
	}
	if branch.fork == "" || b.state.rewritten {
		unmerged, err := b.state.unmergedCommits(b.w.repo)
		if err != nil {
			return writeBase{}, err
		}
		if branch.fork == "" || slices.ContainsFunc(unmerged, b.bot.isByPerson) {
			return b.startOver(unmerged)
		}
	}
	switch {
	case branch.fork == tip:
	case b.w.how.skipMerge:
		b.w.log.warn("The token may not merge %s into %s, since that changes a workflow. Entries are still added to it: merge its pull request, or update its branch.",
			b.w.branches.Default, b.w.branches.Journal)
	default:
		return b.mergeDefault()
	}
	return writeBase{commit: branch.tip}, nil
}

// mergeDefault merges the default branch into the journal branch.
func (b baseBuilder) mergeDefault() (_ writeBase, err error) {
	repo, names, branch, tip := b.w.repo, b.w.branches, b.state.journal, b.state.tip.ID
	theirs := tip
	if branch.squashed != "" { // git cannot see that the default branch has this part already
		theirs, err = repo.NewCommit(tip+"^{tree}", commitSubject, tip, branch.squashed)
		if err != nil {
			return writeBase{}, err
		}
	}
	tree, conflicts, err := repo.MergeTree(branch.tip, theirs)
	if err != nil {
		return writeBase{}, err
	}
	draft := files.NewDraft(repo.At(tree))
	merged, err := mergeJournal(draft, b.state.config, repo.At(cmp.Or(branch.squashed, branch.fork)), repo.At(branch.tip), repo.At(tip))
	if err != nil {
		return writeBase{}, err
	}
	conflicts = slices.DeleteFunc(conflicts, func(name string) bool { return slices.Contains(merged, name) })
	if len(conflicts) > 0 {
		b.w.log.warn("%s conflicts with %s in %s. Entries are still added to it.", names.Journal, names.Default, strings.Join(conflicts, ", "))
		return writeBase{commit: branch.tip}, nil
	}
	commit, err := b.w.commit(tree, draft.Edits(), mergeMessage(names.Default), branch.tip, tip)
	return writeBase{commit: commit, mustPush: len(merged) > 0 || branch.squashed != ""}, err
}

// startOver deletes a journal branch that may hold commits which a force push dropped, and would bring them back.
// What the Action alone wrote is captured again. A reviewer's journal is carried over, and their commits are set aside.
func (b baseBuilder) startOver(unmerged []*git.Commit) (base writeBase, err error) {
	names, branch := b.w.branches, &b.state.journal
	line := git.NewCommitSet(unmerged).FirstParents(branch.tip)
	first := slices.IndexFunc(line, b.bot.proposed)
	if first < 0 && branch.fork == "" {
		return base, fmt.Errorf("the branch %s shares no history with %s, and the Action did not make it; name another in the input branch",
			names.Journal, names.Default)
	}
	if wasEdited := first < 0 || slices.ContainsFunc(line[first:], b.bot.isByPerson); wasEdited {
		base, err = b.carryOver()
		if err != nil {
			return base, err
		}
		aside := names.Journal + "-" + git.Short(branch.tip)
		if err := b.w.repo.Push(branch.tip, "refs/heads/"+aside); err != nil {
			return base, &refusal{aside, err}
		}
		b.w.log.warn("%s was rewritten, so %s starts again with its journal as it was edited; that may hold entries of dropped commits. "+
			"Its old commits are on %s: take what you need, and delete that branch.", names.Default, names.Journal, aside)
	} else {
		base.commit = b.state.tip.ID
		b.w.log.say("%s was rewritten, so %s starts again.", names.Default, names.Journal)
	}
	branch.pull = nil // deleting its branch closes it
	return base, b.w.deleteJournalBranch(branch)
}

// carryOver puts the journal branch's journal and its new records, and nothing else, on the default branch's tip.
func (b baseBuilder) carryOver() (writeBase, error) {
	repo, tip := b.w.repo, b.state.tip.ID
	edited, draft := repo.At(b.state.journal.tip), files.NewDraft(repo.At(tip))
	_, err := mergeJournal(draft, b.state.config, repo.At(b.state.journal.fork), edited, repo.At(tip))
	if err == nil {
		err = copyRecords(draft, b.state.config, edited)
	}
	if err != nil || len(draft.Edits()) == 0 {
		return writeBase{commit: tip}, err
	}
	commit, err := b.w.commit(tip, draft.Edits(), commitMessage("Carry over the edited journal.", proposedTrailer), tip)
	return writeBase{commit: commit, mustPush: true}, err
}

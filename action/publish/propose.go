package publish

import (
	"errors"
	"fmt"
	"net/http"

	"ctxjournal/action/github"
	"ctxjournal/internal/git"
	"ctxjournal/internal/workflow"
)

const pullBody = "These are the entries that recent merges left for the project's memory. " +
	"ctxjournal adds to this pull request until it is merged.\n\n" +
	"Edit the memory file freely: a bullet that you reword or delete stays so. Leave the log as it is.\n"

// propose writes an update on the journal branch, and sees that it has a pull request.
// It never rewrites that branch: a reviewer may have committed there.
func propose(w *writer, state *remoteState, base writeBase, update Update) (result Result, err error) {
	branch := &state.journal
	head := branch.tip
	if len(update.Edits) > 0 {
		head, err = w.commit(base.commit, update.Edits, commitMessage(update.Counts, proposedTrailer), base.commit)
	} else if base.mustPush {
		head = base.commit
	}
	if err == nil && !branch.pending { // all of it is merged
		err = w.deleteJournalBranch(branch)
		if errors.Is(err, git.ErrRejected) { // a rule forbids deleting branches
			head, err = w.commit(head, nil, mergeMessage(w.branches.Default), branch.tip, head)
		}
	}
	if err == nil && head != branch.tip {
		head, err = w.push(head, w.branches.Journal, branch.tip != "")
		result.Commit = head
	}
	if err != nil {
		return Result{}, err
	}
	next := state.checkpoint
	next.heldIn, next.proposed, next.proposedIn = state.tip.ID, update.Through, head
	w.saveCheckpoint(next, state)

	result.Proposed = true
	switch pull := branch.pull; {
	case pull != nil && pull.State == "open":
		result.Pull = pull
	case pull != nil && pull.MergedAt == nil && pull.Head.Commit == head: // someone closed it, and nothing is new
	default:
		result.Pull = openPull(w.api, w.branches, w.log)
	}
	return result, nil
}

// openPull opens the journal pull request. When it cannot, it says how a person can, and returns nil.
func openPull(api *github.Client, branches Branches, log *logger) *github.Pull {
	pull, err := api.OpenPull(branches.Journal, branches.Default, commitSubject, pullBody)
	switch {
	case err == nil:
		return &pull
	case github.Is(err, http.StatusUnprocessableEntity, "already exists"):
		existing, err := api.LatestPull(branches.Journal, branches.Default)
		if err != nil {
			log.say("The journal pull request is open, but its number could not be read: %v", err)
		}
		return existing
	case github.Is(err, http.StatusForbidden, "not permitted to create"):
		err = fmt.Errorf("%w. To let the Action do it, turn on %s", err, workflow.PullSetting)
	}
	log.warn("The entries are on the branch %s. Open its pull request at %s\n%v.", branches.Journal, api.CompareURL(branches.Default, branches.Journal), err)
	return nil
}

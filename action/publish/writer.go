package publish

import (
	"cmp"

	"ctxjournal/action/github"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
)

// writer makes commits and moves the remote's refs, for one try.
type writer struct {
	repo     *git.Repo
	api      *github.Client
	branches Branches
	how      *strategy
	log      *logger
	made     map[string]bool // the commits that it has made
}

// commit stores a commit whose files are those of base, a tree or a commit, with the edits made.
func (w *writer) commit(base string, edits []files.Edit, message string, parents ...string) (string, error) {
	tree, err := w.repo.WriteTree(base, edits)
	if err != nil {
		return "", err
	}
	id, err := w.repo.NewCommit(tree, message, parents...)
	w.made[id] = true
	return id, err
}

// push moves a branch of the remote forward, or creates it. It returns the new tip, which is a copy of the commit if that is to be signed.
func (w *writer) push(commit, branch string, exists bool) (tip string, err error) {
	if w.how.sign {
		tip, err = signer{w.repo, w.api, w.made}.push(commit, branch, exists)
	} else {
		tip, err = commit, w.repo.Push(commit, "refs/heads/"+branch)
	}
	if err != nil {
		return "", &refusal{branch, err}
	}
	return tip, nil
}

// deleteJournalBranch deletes it, unless someone has pushed to it since it was fetched.
func (w *writer) deleteJournalBranch(branch *journalBranch) error {
	if branch.tip == "" {
		return nil
	}
	if err := w.repo.Swap("", "refs/heads/"+w.branches.Journal, branch.tip); err != nil {
		return &refusal{w.branches.Journal, err}
	}
	branch.tip, branch.pending = "", false
	return nil
}

// saveCheckpoint replaces the checkpoint that was fetched. When that fails, the next run only has more to read.
func (w *writer) saveCheckpoint(c checkpoint, state *remoteState) {
	if c == state.stored {
		return
	}
	id, err := w.repo.EmptyTree()
	if err == nil {
		id, err = w.repo.NewCommit(id, c.message())
	}
	if err == nil {
		err = w.repo.Swap(id, checkpointRef, state.storedID)
	}
	if err != nil {
		w.log.say("%s was not updated, so the next run reads these commits again: %v", checkpointRef, err)
	}
}

// pushToDefault writes an update on the default branch.
func pushToDefault(w *writer, state *remoteState, update Update) (result Result, err error) {
	tip := state.tip.ID
	if len(update.Edits) > 0 {
		commit, err := w.commit(tip, update.Edits, commitMessage(update.Counts, directTrailer), tip)
		if err != nil {
			return result, err
		}
		result.Commit, err = w.push(commit, w.branches.Default, true)
		if err != nil {
			return result, err
		}
	}
	next := checkpoint{from: state.checkpoint.from, through: update.Through, heldIn: cmp.Or(result.Commit, tip)}
	if next.through == tip {
		next.through = next.heldIn
	}
	w.saveCheckpoint(next, state)
	if state.journal.accepted && !state.journal.pending {
		if err := w.deleteJournalBranch(&state.journal); err != nil { // left there, it only gives later runs more to look at
			w.log.say("The merged journal branch was not deleted: %v", err)
		}
	}
	return result, nil
}

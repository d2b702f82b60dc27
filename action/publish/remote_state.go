package publish

import (
	"cmp"
	"path"
	"slices"

	"ctxjournal/action/fetch"
	"ctxjournal/action/github"
	"ctxjournal/internal/config"
	"ctxjournal/internal/git"
)

// Where the default branch and the checkpoint are fetched to.
const (
	fetchedTip   = "refs/fetched/tip"
	fetchedState = "refs/fetched/state/"
)

// remoteState is the remote as it was last fetched.
type remoteState struct {
	tip     *git.Commit // of the default branch
	config  config.Config
	journal journalBranch

	stored     checkpoint // as the remote has it
	storedID   string     // the commit that holds it, if any
	checkpoint checkpoint // less what a force push or a deleted branch has made untrue
	rewritten  bool       // the history that it rested on is gone
}

// journalBranch is the state of the journal pull request's branch.
type journalBranch struct {
	tip      string       // "" when there is none
	pending  bool         // it holds work that is not merged
	fork     string       // the last commit that it shares with the default branch, if any
	squashed string       // its last commit that was merged as a squash or a rebase, when more have followed
	accepted bool         // what was last put there has been merged
	pull     *github.Pull // its latest pull request
}

// unmergedCommits lists, newest first, the journal branch's commits that the default branch lacks.
func (s *remoteState) unmergedCommits(repo *git.Repo) ([]*git.Commit, error) {
	return repo.Log(s.journal.tip, "^"+s.tip.ID, "--")
}

// stateReader fetches the remote's state.
type stateReader struct {
	fetcher  *fetch.Fetcher
	api      *github.Client
	branches Branches
	log      *logger
}

func (r stateReader) read(usesJournalBranch bool) (*remoteState, error) {
	err := r.fetcher.Fetch("+refs/heads/"+r.branches.Default+":"+fetchedTip, "+refs/ctxjournal/*:"+fetchedState+"*", r.branches.JournalRefspec())
	if err != nil {
		return nil, err
	}
	s := &remoteState{}
	s.tip, err = r.fetcher.Repo.Commit(fetchedTip)
	if err != nil {
		return nil, err
	}
	s.config, err = config.Load(r.fetcher.Repo.At(s.tip.ID))
	if err != nil {
		return nil, err
	}
	stored, err := r.fetcher.Commit(fetchedState + path.Base(checkpointRef))
	if err != nil {
		return nil, err
	}
	if stored != nil {
		s.stored, s.storedID = parseCheckpoint(stored.Message), stored.ID
	}
	branch, err := r.fetcher.Commit(FetchedJournal)
	if err != nil {
		return nil, err
	}
	r.fetcher.Follow(s.tip.ID)
	if branch != nil && usesJournalBranch {
		s.journal = journalBranch{tip: branch.ID, pending: true}
		r.fetcher.Follow(s.tip.ID, branch.ID)
	}
	if err := r.verifyCheckpoint(s); err != nil {
		return nil, err
	}
	return s, r.traceProposal(s)
}

// verifyCheckpoint keeps the stored checkpoint if the default branch still holds its commits.
func (r stateReader) verifyCheckpoint(s *remoteState) error {
	holds, err := r.fetcher.Contains(s.tip.ID, s.stored.heldIn, fetch.SearchDepth)
	if holds && s.stored.through != "" {
		holds, err = r.fetcher.Contains(s.tip.ID, s.stored.through, fetch.AnyDepth)
	}
	s.checkpoint = s.stored
	if !holds {
		s.checkpoint, s.rewritten = checkpoint{from: s.stored.from}, s.stored.heldIn != ""
	}
	return err
}

// traceProposal finds out what became of the entries that were last put on the journal branch.
func (r stateReader) traceProposal(s *remoteState) (err error) {
	branch, proposal := &s.journal, s.checkpoint.proposedIn
	if branch.tip == "" && proposal == "" {
		return nil
	}
	branch.pull, err = r.api.LatestPull(r.branches.Journal, r.branches.Default)
	if err != nil {
		r.log.warn("The journal pull request could not be read (%v). If it was squashed or rebased, a later run will notice.", err)
	}
	branch.fork, err = r.forkPoint(branch.tip, s.tip.ID)
	if err != nil {
		return err
	}
	isOnBranch, err := r.fetcher.Contains(branch.tip, proposal, fetch.SearchDepth)
	if err != nil {
		return err
	}
	if branch.tip != "" && branch.fork == branch.tip {
		branch.pending, branch.accepted = false, isOnBranch
	}
	if err := r.traceMergedPull(branch, s.tip.ID, proposal); err != nil {
		return err
	}
	if branch.accepted {
		s.checkpoint.through = cmp.Or(s.checkpoint.proposed, s.checkpoint.through)
	}
	if branch.accepted || !isOnBranch || !branch.pending {
		s.checkpoint.proposed, s.checkpoint.proposedIn = "", ""
	}
	return nil
}

// forkPoint returns the last commit that the journal branch shares with the default branch, or "".
func (r stateReader) forkPoint(branch, tip string) (fork string, err error) {
	if branch == "" {
		return "", nil
	}
	_, err = r.fetcher.Deepen(fetch.AnyDepth, func() (_ bool, err error) {
		fork, err = r.fetcher.Repo.CommonAncestor(branch, tip)
		return fork != "", err
	})
	return fork, err
}

// traceMergedPull adds what git cannot show: how much of the journal branch was merged as a squash or a rebase.
func (r stateReader) traceMergedPull(branch *journalBranch, tip, proposal string) error {
	pull := branch.pull
	if pull == nil || pull.MergedAt == nil {
		return nil
	}
	if isMerged, err := r.fetcher.Contains(tip, pull.MergeCommit, fetch.SearchDepth); !isMerged {
		return err
	}
	branch.accepted = branch.accepted || r.pullHolds(pull, proposal)
	branch.pending = branch.pending && pull.Head.Commit != branch.tip
	if !branch.pending {
		return nil
	}
	if hasMerge, err := r.fetcher.Contains(branch.tip, pull.MergeCommit, 0); hasMerge || err != nil {
		return err
	}
	hasGrown, err := r.fetcher.Contains(branch.tip, pull.Head.Commit, 0)
	if hasGrown {
		branch.squashed = pull.Head.Commit
	}
	return err
}

func (r stateReader) pullHolds(pull *github.Pull, commit string) bool {
	if commit == "" || pull.Head.Commit == commit {
		return commit != ""
	}
	commits, err := r.api.Commits(pull)
	if err != nil {
		r.log.warn("The commits of the journal pull request could not be read (%v), so its merges are read again.", err)
	}
	return slices.ContainsFunc(commits, func(c github.Commit) bool { return c.ID == commit })
}

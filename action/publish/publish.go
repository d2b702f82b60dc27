// Package publish writes the journal to the remote: in a commit on the default branch, or on the journal branch with
// a pull request. It keeps the checkpoint that says how far history has been read, and tries again when a write is refused.
package publish

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"ctxjournal/action/fetch"
	"ctxjournal/action/github"
	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
)

// Mode says how the journal is written.
type Mode string

// The modes, as the input names them.
const (
	Auto        Mode = "auto"
	Push        Mode = "push"
	PullRequest Mode = "pull-request"
	Check       Mode = "check" // not at all
)

// maxMoves is how often the work is done before a branch that keeps moving is left to the next run.
const maxMoves = 6

// Publisher brings the remote's journal up to date.
type Publisher struct {
	Fetcher    *fetch.Fetcher
	API        *github.Client
	Mode       Mode
	Branches   Branches
	Bot        Bot
	PushedFrom string // the default branch's tip before the push that started the run, if that was no force push
	Say        func(format string, args ...any)
	Sleep      func(time.Duration) error
}

// Task says what an update is to cover.
type Task struct {
	Config       config.Config
	Tip          string // of the default branch
	Base         string // the commit whose files are edited
	EntriesSince string // the last commit whose entries are captured already; "" means from the one that added the log
	RoutesSince  string // the last commit whose routes are checked already; "" when Tip is the first
}

// Update is what there is to write.
type Update struct {
	Edits    []files.Edit
	Counts   string // the body of the commit message
	Through  string // the last commit up to which all were read in full, or ""
	Warnings []string
}

// Result is what the last try did.
type Result struct {
	Commit   string       // the one that was pushed, if any
	Proposed bool         // the entries are on the journal branch
	Pull     *github.Pull // its open pull request, if known
	Warnings []string     // the update's among them
}

// Run reads the remote, asks prepare for an update, and writes that. After a refused write it starts again: on the
// new tip if a branch has moved, and otherwise in a way that the remote may take.
func (p Publisher) Run(prepare func(Task) (Update, error)) (Result, error) {
	how := &strategy{propose: p.Mode == PullRequest}
	moves, refusals := 0, map[strategy]int{}
	state, log, err := p.readRemote()
	for err == nil {
		result, failure := p.try(state, how, log, prepare)
		var refused *refusal
		if !errors.As(failure, &refused) {
			result.Warnings = log.warnings
			return result, failure
		}
		before := state
		err = p.Sleep(time.Duration(moves+refusals[*how]) * time.Second)
		if err == nil {
			state, log, err = p.readRemote()
		}
		switch {
		case err != nil:
			err = errors.Join(refused, err)
		case state.tip.ID == before.tip.ID && state.journal.tip == before.journal.tip:
			refusals[*how]++
			err = how.adapt(refused, refusals[*how], p.Mode, p.Branches.Default, p.Say)
		default:
			moves++
			if moves == maxMoves {
				err = fmt.Errorf("%s moved during each of %d tries; the next run will catch up: %w", p.Branches.Default, maxMoves, refused)
			}
		}
	}
	return Result{}, err
}

// logger prints lines at once, but keeps warnings, since only those of the last try are reported.
type logger struct {
	say      func(format string, args ...any)
	warnings []string
}

func (l *logger) warn(format string, args ...any) {
	l.warnings = append(l.warnings, fmt.Sprintf(format, args...))
}

// readRemote begins a try.
func (p Publisher) readRemote() (*remoteState, *logger, error) {
	log := &logger{say: p.Say}
	state, err := stateReader{p.Fetcher, p.API, p.Branches, log}.read(p.Mode == Auto || p.Mode == PullRequest)
	return state, log, err
}

// try prepares an update and writes it, once.
func (p Publisher) try(state *remoteState, how *strategy, log *logger, prepare func(Task) (Update, error)) (Result, error) {
	w := &writer{repo: p.Fetcher.Repo, api: p.API, branches: p.Branches, how: how, log: log, made: map[string]bool{}}
	wasPending := state.journal.pending // the branch may have to start over
	base, err := baseBuilder{w, p.Bot, state}.build()
	if err != nil {
		return Result{}, err
	}
	task := Task{Config: state.config, Tip: state.tip.ID, Base: base.commit}
	task.EntriesSince, task.RoutesSince, err = p.startingPoints(state)
	if err != nil {
		return Result{}, err
	}
	update, err := prepare(task)
	log.warnings = append(log.warnings, update.Warnings...)
	if err != nil || p.Mode == Check {
		return Result{}, err
	}
	update.Through = cmp.Or(update.Through, task.EntriesSince)
	hasNews := base.mustPush || len(update.Edits) > 0
	proposesNews := hasNews && (how.propose || wasPending)
	if !proposesNews && !state.journal.pending {
		return pushToDefault(w, state, update)
	}
	if hasNews && !how.sign {
		how.sign, err = p.proposalNeedsSigning(state)
		if err != nil {
			return Result{}, err
		}
	}
	return propose(w, state, base, update)
}

// startingPoints returns the commits after which entries and routes are read.
func (p Publisher) startingPoints(state *remoteState) (entries, routes string, err error) {
	if last := cmp.Or(state.checkpoint.proposed, state.checkpoint.through); last != "" && p.Mode != Check {
		return last, last, nil
	}
	routes, err = p.beforePush(state.tip)
	if err != nil || p.Mode == Check {
		return routes, routes, err
	}
	if _, hasLog, err := files.ReadOrEmpty(p.Fetcher.Repo.At(state.tip.ID), state.config.Log); err != nil || hasLog {
		return "", routes, err
	}
	hasBegun, err := p.Fetcher.Contains(state.tip.ID, state.checkpoint.from, fetch.SearchDepth)
	if !hasBegun {
		state.checkpoint.from = routes
	}
	return state.checkpoint.from, routes, err
}

// beforePush returns the commit that this push started from, or else the tip's first parent, or else "".
func (p Publisher) beforePush(tip *git.Commit) (string, error) {
	if found, err := p.Fetcher.Contains(tip.ID, p.PushedFrom, fetch.SearchDepth); found || err != nil {
		return p.PushedFrom, err
	}
	return tip.FirstParent(), nil
}

// proposalNeedsSigning reports whether the default branch would refuse to merge unsigned commits, which the
// journal branch itself may well take. An open proposal goes on as it began.
func (p Publisher) proposalNeedsSigning(state *remoteState) (bool, error) {
	if state.journal.pending {
		unmerged, err := state.unmergedCommits(p.Fetcher.Repo)
		if err != nil {
			return false, err
		}
		if i := slices.IndexFunc(unmerged, p.Bot.proposed); i >= 0 {
			return p.Fetcher.Repo.IsSigned(unmerged[i].ID)
		}
	}
	if p.Mode != PullRequest { // the refusal of the push would have said so
		return false, nil
	}
	required, err := p.API.RequiresSignatures(p.Branches.Default)
	if err != nil {
		p.Say("The commits are not signed, since the rules of %s could not be read: %v", p.Branches.Default, err)
	}
	return required, nil
}

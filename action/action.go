// Package action is the GitHub Action. On the default branch it captures each merge and writes the journal
// back; on a pull request it reports what the change breaks and what its merge will add.
//
// It works on commits alone, in a scratch repository. The job's checkout is never changed.
package action

import (
	"context"
	"errors"
	"io"
	"strconv"
	"sync"
	"time"

	"ctxjournal/action/github"
	"ctxjournal/internal/config"
	"ctxjournal/internal/git"
	"ctxjournal/journal"
)

// World is all that a run may know.
type World struct {
	Context context.Context
	Dir     string // in the checkout
	Env     []string
	Log     io.Writer
	Now     func() time.Time
	Sleep   func(time.Duration)
}

// Run's errors. It has already said what is wrong, in the runner's own way.
var (
	ErrBroken = errors.New("the change breaks routes")
	ErrFailed = errors.New("the Action failed")
)

// job is one run.
type job struct {
	*runner
	world World
	in    inputs
	event event
	api   *github.Client

	checkout *git.Repo // the job's, which is only read
	repo     *git.Repo // the run's own
	depth    int       // of the last fetch
	cfg      config.Config

	branch string // of the journal pull request
	plan   writePlan
	made   map[string]bool // the commits that this run has made

	settings func() (github.Repository, error) // asked at most once
	answers  map[string]answer                 // by commit, kept when the work is redone on a new tip
	waits    int                               // for GitHub to name a pull request
	outcome  outcome
}

// Run handles the event that the environment describes.
func Run(w World) error {
	j := &job{runner: &runner{env: w.Env, log: w.Log}, world: w, answers: map[string]answer{}, outcome: outcome{result: &journal.Result{}}}
	err := j.open()
	if err == nil {
		err = j.inScratch(j.handle)
	}
	if err != nil && !errors.Is(err, ErrBroken) {
		j.annotate("error", "%v", err)
		return ErrFailed
	}
	return err
}

func (j *job) open() (err error) {
	if j.in, err = readInputs(j.runner); err != nil {
		return err
	}
	if j.in.token != "" {
		j.secrets = []string{j.in.token, basicAuth(j.in.token)}
	}
	if j.event, err = readEvent(j.runner); err != nil {
		return err
	}
	j.api = &github.Client{
		URL: j.getenv("GITHUB_API_URL"), Repository: j.getenv("GITHUB_REPOSITORY"), Token: j.in.token,
		Now: j.world.Now, Sleep: j.world.Sleep,
	}
	j.settings = sync.OnceValues(j.api.Settings)
	return nil
}

func (j *job) handle() (err error) {
	isReview := true
	switch e := j.event; {
	case e.Pull != nil && e.Pull.State != "closed":
		err = j.reviewPull(e.Pull)
	case e.Group != nil:
		err = j.review(e.Group.Base, e.Group.Head, nil)
	case e.Pull == nil && e.onDefaultBranch():
		isReview = j.in.mode == modeCheck
		err = j.journalMerges()
	default:
		j.say("Nothing to do: this is neither an open pull request nor the default branch.")
		return errors.Join(j.writeSARIF(), j.setOutputs())
	}
	if err != nil {
		return err
	}
	if err := errors.Join(j.report(isReview), j.writeSARIF(), j.setOutputs()); err != nil {
		return err
	}
	if j.outcome.isOutdated { // no later run would do better
		return github.ErrVersionEnded
	}
	if isReview && j.outcome.broken() > 0 {
		return ErrBroken
	}
	return nil
}

func (j *job) setOutputs() error {
	o, pull := j.outcome, ""
	if o.pull != nil {
		pull = strconv.Itoa(o.pull.Number)
	}
	result := o.result
	return errors.Join(
		j.setOutput("captured", strconv.Itoa(len(result.Captured))),
		j.setOutput("pruned", strconv.Itoa(len(result.Pruned))),
		j.setOutput("stale-routes", strconv.Itoa(o.broken())),
		j.setOutput("commit", o.commit),
		j.setOutput("pull-request", pull),
	)
}

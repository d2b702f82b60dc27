// Package action is the GitHub Action. On the default branch it captures each merge and writes the journal
// back; on a pull request it reports what the change breaks and what its merge will add.
//
// This package reads the event and the inputs, runs the steps, and reports. Package plan works out what the journal
// gains, and package publish writes that to the remote. All work is done on commits, in a scratch repository:
// the job's checkout is never changed.
package action

import (
	"context"
	"errors"
	"io"
	"time"

	"ctxjournal/action/fetch"
	"ctxjournal/action/github"
	"ctxjournal/action/publish"
	"ctxjournal/internal/git"
	"ctxjournal/internal/report"
	"ctxjournal/journal"
)

// World is all that a run may know.
type World struct {
	Context context.Context // ends every git process, request and wait
	Dir     string          // in the checkout
	Env     []string
	Log     io.Writer
	Now     func() time.Time
	Sleep   func(context.Context, time.Duration) error
}

// Sleep waits in real time, and fails if ctx ends first.
func Sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Run's errors. It has already said what is wrong, in the runner's own way.
var (
	ErrBroken = errors.New("the change breaks routes")
	ErrFailed = errors.New("the Action failed")
)

// job is what the steps of one run start from. None of them changes it.
type job struct {
	runner   *runner
	in       inputs
	event    event
	api      *github.Client
	bot      publish.Bot
	checkout *git.Repo      // the job's, which is only read
	fetcher  *fetch.Fetcher // of the scratch repository
	now      func() time.Time
	sleep    func(time.Duration) error
}

// Run handles the event that the environment describes.
func Run(w World) error {
	r := &runner{env: w.Env, log: w.Log}
	err := run(w, r)
	if err != nil && !errors.Is(err, ErrBroken) {
		r.annotate(report.Error, "%v", err)
		return ErrFailed
	}
	return err
}

func run(w World, r *runner) error {
	in, err := readInputs(r)
	if err != nil {
		return err
	}
	if in.token != "" {
		r.secrets = []string{in.token, basicAuth(in.token)}
	}
	event, err := readEvent(r)
	if err != nil {
		return err
	}
	sleep := func(d time.Duration) error { return w.Sleep(w.Context, d) }
	api := &github.Client{
		Context: w.Context, URL: r.getenv("GITHUB_API_URL"), ServerURL: r.getenv("GITHUB_SERVER_URL"),
		Repository: r.getenv("GITHUB_REPOSITORY"), Token: in.token, Now: w.Now, Sleep: sleep,
	}
	bot := publish.BotOf(api.ServerURL)
	checkout, err := openCheckout(w.Context, w.Dir, r, bot)
	if err != nil {
		return err
	}
	defer checkout.Close()
	return inScratch(checkout, r, tokenSettings(api.ServerURL, in.token), func(repo *git.Repo) error {
		return job{
			runner: r, in: in, event: event, api: api, bot: bot,
			checkout: checkout, fetcher: &fetch.Fetcher{Repo: repo}, now: w.Now, sleep: sleep,
		}.handle()
	})
}

// handle does what the event calls for, and reports it.
func (j job) handle() (err error) {
	o := &outcome{journal: &journal.Result{}}
	switch {
	case j.event.proposesChange():
		err = j.review(o)
	case j.event.Pull == nil && j.event.onDefaultBranch():
		err = j.catchUp(o)
	default:
		j.runner.say("Nothing to do: this is neither an open pull request nor the default branch.")
		return errors.Join(j.writeSARIF(o), setOutputs(j.runner, o))
	}
	if err != nil {
		return err
	}
	printOutcome(j.runner, o)
	summary := o.summary()
	if j.in.comment && j.event.Pull != nil {
		comment(j.runner, j.api, j.event.Pull, summary)
	}
	j.runner.noteHiddenAnnotations()
	err = errors.Join(writeSummary(j.runner, summary), j.writeSARIF(o), setOutputs(j.runner, o))
	switch {
	case err != nil:
		return err
	case o.isOutdated: // no later run would do better
		return github.ErrVersionEnded
	case o.isReview && o.broken() > 0:
		return ErrBroken
	}
	return nil
}

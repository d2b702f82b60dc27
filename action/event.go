package action

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"ctxjournal/action/github"
)

// event is what the Action uses of a run's payload.
type event struct {
	Before     string            `json:"before"`
	Forced     bool              `json:"forced"`
	Pull       *github.Pull      `json:"pull_request"`
	Repository github.Repository `json:"repository"`
	Group      *struct {
		Base string `json:"base_sha"`
		Head string `json:"head_sha"`
	} `json:"merge_group"`

	name, ref, commit string
}

func readEvent(r *runner) (event, error) {
	e := event{name: r.getenv("GITHUB_EVENT_NAME"), ref: r.getenv("GITHUB_REF"), commit: r.getenv("GITHUB_SHA")}
	if e.name == "" {
		return e, errors.New("GITHUB_EVENT_NAME is not set: this command is for GitHub Actions; elsewhere run `ctxjournal sync` and `ctxjournal check`")
	}
	payload, err := os.ReadFile(r.getenv("GITHUB_EVENT_PATH"))
	if err == nil {
		err = json.Unmarshal(payload, &e)
	}
	if err != nil {
		return e, fmt.Errorf("reading the event at GITHUB_EVENT_PATH: %w", err)
	}
	if e.Pull == nil && strings.HasPrefix(e.name, "pull_request") && strings.HasPrefix(e.ref, "refs/pull/") {
		e.Pull = &github.Pull{} // GitHub documents an empty payload for some pull requests
	}
	return e, nil
}

// onDefaultBranch reports whether the run is on the default branch. A schedule always is, though its payload may not name it.
func (e event) onDefaultBranch() bool {
	return e.name == "schedule" || e.Repository.DefaultBranch != "" && e.ref == "refs/heads/"+e.Repository.DefaultBranch
}

func (e event) isOpenPull() bool { return e.Pull != nil && e.Pull.State != "closed" }

// proposesChange reports whether the run is for an open pull request or a merge queue.
func (e event) proposesChange() bool { return e.isOpenPull() || e.Group != nil }

func (e event) branch() string { return strings.TrimPrefix(e.ref, "refs/heads/") }

// pushedFrom is the branch's tip before this push, or "" after a force push.
func (e event) pushedFrom() string {
	if e.Forced {
		return ""
	}
	return e.Before
}

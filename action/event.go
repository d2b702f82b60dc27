package action

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"ctxjournal/action/github"
	"ctxjournal/internal/text"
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

// onDefaultBranch knows that a schedule runs there, though its payload may not name it.
func (e event) onDefaultBranch() bool {
	return e.name == "schedule" || e.Repository.DefaultBranch != "" && e.ref == "refs/heads/"+e.Repository.DefaultBranch
}

// proposesChange reports whether the run is for an open pull request or a merge queue.
func (e event) proposesChange() bool {
	return e.Pull != nil && e.Pull.State != "closed" || e.Group != nil
}

func (e event) branch() string { return strings.TrimPrefix(e.ref, "refs/heads/") }

var objectID = text.Pattern(`^(?:[0-9a-f]{40}|[0-9a-f]{64})$`)

// isCommit takes only a full id, so that nothing else from a payload or a mark reaches git's command line.
func isCommit(id string) bool { return objectID().MatchString(id) && strings.Trim(id, "0") != "" }

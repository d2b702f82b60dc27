package github

import (
	"errors"
	"fmt"
	"net/http"
)

// versions are those of the API that the client can read, in the order that it tries them. Every Enterprise Server has the first,
// and only there does a pull request name its merge commit. GitHub answers 410 to one that has ended. With "", it picks one itself.
var versions = [...]string{"2022-11-28", "2026-03-10", ""}

// ErrVersionEnded means that GitHub serves no version of the API that the client can ask for.
var ErrVersionEnded = errors.New("GitHub no longer serves the API that this version of the Action uses; update the Action")

// sendInAnyVersion is send, in the first version that GitHub still serves. Later calls begin with that one.
func (c *Client) sendInAnyVersion(method, address string, payload []byte) (data []byte, header http.Header, err error) {
	for i := c.version; i < len(versions); i++ {
		data, header, err = c.send(method, address, versions[i], payload)
		if !Is(err, http.StatusGone, "") {
			c.version = i
			return data, header, err
		}
	}
	return nil, nil, fmt.Errorf("%w (%w)", ErrVersionEnded, err)
}

// IssueEvent is one thing that happened to a pull request.
type IssueEvent struct {
	Kind   string `json:"event"`
	Commit string `json:"commit_id"`
}

// findMergeCommit fills in a merged pull request's merge commit from its events, if the API's version has left that out.
func (c *Client) findMergeCommit(pull *Pull) error {
	if pull.MergedAt == nil || pull.MergeCommit != "" || c.version == 0 {
		return nil
	}
	if _, known := c.mergeCommits[pull.Number]; !known {
		events, err := list[IssueEvent](c, fmt.Sprintf("/issues/%d/events", pull.Number))
		if err != nil && !IsUnknown(err) {
			return err
		}
		if c.mergeCommits == nil {
			c.mergeCommits = map[int]string{}
		}
		for _, event := range events {
			if event.Kind == "merged" {
				c.mergeCommits[pull.Number] = event.Commit
			}
		}
	}
	pull.MergeCommit = c.mergeCommits[pull.Number]
	return nil
}

package github

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"
)

// Comment is a review of a pull request, a comment on one of its lines, or one in its conversation.
type Comment struct {
	ID        int64     `json:"id"`
	Body      string    `json:"body"`
	Role      Role      `json:"author_association"`
	User      User      `json:"user"`
	Path      string    `json:"path,omitempty"`        // of a comment on a line
	Created   time.Time `json:"created_at,omitzero"`   // of a comment
	Submitted time.Time `json:"submitted_at,omitzero"` // of a review
	State     string    `json:"state,omitempty"`       // of a review
}

func (c Comment) when() time.Time {
	if c.Created.IsZero() {
		return c.Submitted
	}
	return c.Created
}

// IsBot reports whether the user is an App.
func (u User) IsBot() bool { return u.Type == "Bot" || strings.HasSuffix(u.Login, "[bot]") }

// Comments lists a pull request's conversation, oldest first.
func (c *Client) Comments(pull int) ([]Comment, error) {
	return list[Comment](c, fmt.Sprintf("/issues/%d/comments", pull))
}

// Discussion lists all that was said on a pull request, oldest first. With an error, it returns what it could read.
func (c *Client) Discussion(pull int) ([]Comment, error) {
	said, err := list[Comment](c, fmt.Sprintf("/pulls/%d/reviews", pull))
	var onLines, conversation []Comment
	if len(said) > 0 { // each comment on a line belongs to a review
		onLines, err = list[Comment](c, fmt.Sprintf("/pulls/%d/comments", pull))
	}
	if err == nil {
		conversation, err = c.Comments(pull)
	}
	said = slices.DeleteFunc(slices.Concat(said, onLines, conversation), func(comment Comment) bool { return comment.State == "PENDING" })
	slices.SortStableFunc(said, func(a, b Comment) int { return a.when().Compare(b.when()) })
	return said, err
}

// CommenterCanPush reports whether a comment's author may push. A member or a collaborator may have been given less.
func (c *Client) CommenterCanPush(comment Comment) (bool, error) {
	if comment.Role == "OWNER" {
		return true, nil
	}
	return c.canPush(comment.User)
}

// AddComment writes a new comment.
func (c *Client) AddComment(pull int, body string) error {
	_, err := write[Comment](c, http.MethodPost, fmt.Sprintf("/issues/%d/comments", pull), draft{Body: body})
	return err
}

// EditComment replaces a comment's text.
func (c *Client) EditComment(id int64, body string) error {
	_, err := write[Comment](c, http.MethodPatch, fmt.Sprintf("/issues/comments/%d", id), draft{Body: body})
	return err
}

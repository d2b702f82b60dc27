// Package github is the little of GitHub's REST API that the Action needs.
package github

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	attempts    = 4
	longestWait = time.Minute // for one retry; a limit that lifts later is left to the next run
	maxPages    = 30
	maxReply    = 32 << 20
)

// Client calls the API for one repository, during one run. It is not safe for concurrent use.
type Client struct {
	Context    context.Context // ends every request
	URL        string          // such as https://api.github.com
	ServerURL  string          // such as https://github.com
	Repository string          // OWNER/NAME
	Token      string
	Now        func() time.Time
	Sleep      func(time.Duration) error // fails when Context ends first

	Calls int // requests sent so far

	version      int             // the index in versions of the one in use
	mergeCommits map[int]string  // by pull request
	writers      map[string]bool // whether each login may push
	settings     func() (Repository, error)
	down         error // once retries have run out, later calls fail at once
}

// Error is a reply other than success.
type Error struct {
	Call    string
	Status  int
	Message string
	Needs   string // the permission that GitHub says is missing
}

func (e *Error) Error() string {
	message := strings.TrimSuffix(fmt.Sprintf("%s: %d %s", e.Call, e.Status, e.Message), " ")
	if e.Needs != "" {
		message += " (the token needs " + e.Needs + ")"
	}
	return message
}

// Is reports whether err is a reply with this status whose message holds these words.
func Is(err error, status int, words string) bool {
	var reply *Error
	return errors.As(err, &reply) && reply.Status == status && strings.Contains(reply.Message, words)
}

// IsRefusal reports whether err is a reply that turns a call down, which trying again would not change.
func IsRefusal(err error) bool {
	var reply *Error
	return errors.As(err, &reply) && reply.Status < http.StatusInternalServerError
}

// IsUnknown reports whether err is a reply that says that GitHub does not know what was asked about.
func IsUnknown(err error) bool {
	return Is(err, http.StatusNotFound, "") || Is(err, http.StatusUnprocessableEntity, "")
}

// IsInaccessible reports whether err is a reply that says that something does not exist, or that the token may not see it.
func IsInaccessible(err error) bool {
	return IsUnknown(err) || Is(err, http.StatusForbidden, "not accessible")
}

func (c *Client) address(path string) string {
	return strings.TrimSuffix(c.URL, "/") + "/repos/" + c.Repository + path
}

// isAPI reports whether an address is on the API's host. The token follows no link or redirect to anywhere else.
func (c *Client) isAPI(u *url.URL) bool {
	api, err := url.Parse(c.URL)
	return err == nil && u.Scheme == api.Scheme && strings.EqualFold(u.Host, api.Host)
}

func get[Reply any](c *Client, path string) (Reply, error) {
	reply, _, err := call[Reply](c, http.MethodGet, c.address(path), nil)
	return reply, err
}

// write sends a JSON body.
func write[Reply, Body any](c *Client, method, path string, body Body) (reply Reply, err error) {
	payload, err := json.Marshal(body)
	if err == nil {
		reply, _, err = call[Reply](c, method, c.address(path), payload)
	}
	return reply, err
}

// call sends one request, and returns the reply and the next page's address.
func call[Reply any](c *Client, method, address string, payload []byte) (reply Reply, next string, err error) {
	data, header, err := c.retry(method, address, payload)
	if err != nil {
		return reply, "", err
	}
	if err := json.Unmarshal(data, &reply); err != nil {
		return reply, "", fmt.Errorf("reading the reply to %s %s: %w", method, address, err)
	}
	for link := range strings.SplitSeq(header.Get("Link"), ",") {
		if target, relation, _ := strings.Cut(link, ";"); strings.Contains(relation, `rel="next"`) {
			next = strings.Trim(target, " <>")
		}
	}
	return reply, next, nil
}

// list reads every item of a list.
func list[Item any](c *Client, path string) ([]Item, error) {
	all, err := pages[[]Item](c, path)
	return slices.Concat(all...), err
}

// pages reads every page of a reply.
func pages[Page any](c *Client, path string) ([]Page, error) {
	var all []Page
	for address := c.address(path + "?per_page=100"); address != ""; {
		if len(all) == maxPages {
			return nil, fmt.Errorf("GET %s: the list has over %d pages", path, maxPages)
		}
		page, next, err := call[Page](c, http.MethodGet, address, nil)
		if err != nil {
			return nil, err
		}
		all, address = append(all, page), next
	}
	return all, nil
}

// retry sends a request, and sends it again after a rate limit or a server error.
func (c *Client) retry(method, address string, payload []byte) ([]byte, http.Header, error) {
	if c.down != nil {
		return nil, nil, c.down
	}
	for attempt := 1; ; attempt++ {
		data, header, err := c.sendInAnyVersion(method, address, payload)
		if err == nil {
			return data, header, nil
		}
		wait, limited := c.limit(err, header)
		if !limited {
			// A write that failed on the server may have happened all the same, so it is not repeated.
			if IsRefusal(err) || errors.Is(err, errElsewhere) || method == http.MethodPost {
				return nil, nil, err
			}
			wait = time.Second << (attempt - 1)
		}
		if attempt == attempts || wait > longestWait {
			c.down = err
			return nil, nil, err
		}
		if err := c.Sleep(wait); err != nil {
			return nil, nil, err
		}
	}
}

// limit says how long a rate limit lasts, if err is one.
func (c *Client) limit(err error, header http.Header) (wait time.Duration, limited bool) {
	if !Is(err, http.StatusForbidden, "") && !Is(err, http.StatusTooManyRequests, "") {
		return 0, false
	}
	if seconds, err := strconv.Atoi(header.Get("Retry-After")); err == nil {
		return time.Duration(seconds) * time.Second, true
	}
	if reset, err := strconv.ParseInt(header.Get("X-Ratelimit-Reset"), 10, 64); err == nil && header.Get("X-Ratelimit-Remaining") == "0" {
		return max(time.Unix(reset, 0).Sub(c.Now()), time.Second), true
	}
	return time.Minute, Is(err, http.StatusTooManyRequests, "") || Is(err, http.StatusForbidden, "rate limit")
}

var errElsewhere = errors.New("the API pointed to another host, which is not followed")

func (c *Client) send(method, address, version string, payload []byte) ([]byte, http.Header, error) {
	request, err := http.NewRequestWithContext(c.Context, method, address, bytes.NewReader(payload))
	if err != nil {
		return nil, nil, err
	}
	if !c.isAPI(request.URL) {
		return nil, nil, errElsewhere
	}
	request.Header.Set("Accept", "application/vnd.github+json")
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "ctxjournal")
	if version != "" {
		request.Header.Set("X-GitHub-Api-Version", version)
	}
	if c.Token != "" {
		request.Header.Set("Authorization", "Bearer "+c.Token)
	}
	client := http.Client{Timeout: 20 * time.Second, CheckRedirect: func(to *http.Request, via []*http.Request) error {
		if !c.isAPI(to.URL) || len(via) > 5 {
			return errElsewhere
		}
		return nil
	}}
	c.Calls++
	response, err := client.Do(request)
	if err != nil {
		return nil, nil, err
	}
	defer func() { _ = response.Body.Close() }() // all that matters has been read
	data, err := io.ReadAll(io.LimitReader(response.Body, maxReply))
	if err == nil && response.StatusCode/100 != 2 {
		err = replyError(method+" "+request.URL.Path, response, data)
	}
	return data, response.Header, err
}

func replyError(call string, response *http.Response, data []byte) *Error {
	var reply struct {
		Message string
		Errors  []struct{ Message string }
	}
	_ = json.Unmarshal(data, &reply) // a proxy's error page is not JSON, and the status says enough
	failure := &Error{Call: call, Status: response.StatusCode, Message: reply.Message}
	for _, detail := range reply.Errors {
		failure.Message += ": " + detail.Message
	}
	if strings.Contains(reply.Message, "not accessible") {
		failure.Needs = response.Header.Get("X-Accepted-GitHub-Permissions")
	}
	return failure
}

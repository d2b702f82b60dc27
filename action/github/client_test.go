package github_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"ctxjournal/action/github"
	"ctxjournal/action/github/githubtest"
)

func client(ctx context.Context, s *githubtest.Server, waits *[]time.Duration) *github.Client {
	return &github.Client{
		Context: ctx, URL: s.URL, Repository: githubtest.Repository, Token: githubtest.Token,
		Now: func() time.Time { return time.Unix(1000, 0) },
		Sleep: func(d time.Duration) error {
			*waits = append(*waits, d/time.Second)
			return ctx.Err()
		},
	}
}

func TestRetries(t *testing.T) {
	type header = map[string]string
	for name, c := range map[string]struct {
		reply githubtest.Reply
		times int
		waits []time.Duration
		fails string
	}{
		"server error":     {githubtest.Reply{Status: 502, Body: "<html>"}, 2, []time.Duration{1, 2}, ""},
		"down":             {githubtest.Reply{Status: 503}, 9, []time.Duration{1, 2, 4}, "503"},
		"retry-after":      {githubtest.Reply{Status: 429, Header: header{"Retry-After": "7"}}, 1, []time.Duration{7}, ""},
		"limit lifts soon": {githubtest.Reply{Status: 403, Header: header{"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": "1030"}}, 1, []time.Duration{30}, ""},
		"limit lifts late": {githubtest.Reply{Status: 403, Header: header{"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": "4000"}}, 1, nil, "403"},
		"secondary limit":  {githubtest.Reply{Status: 403, Body: `{"message":"You have exceeded a secondary rate limit."}`}, 1, []time.Duration{60}, ""},
		"no permission": {githubtest.Reply{Status: 403, Body: `{"message":"Resource not accessible by integration"}`,
			Header: header{"X-Accepted-GitHub-Permissions": "pull_requests=read"}}, 1, nil, "needs pull_requests=read"},
	} {
		t.Run(name, func(t *testing.T) {
			s := githubtest.New(t)
			s.Intercept = func(string) *githubtest.Reply {
				if len(s.Requests) <= c.times {
					return &c.reply
				}
				return nil
			}
			var waits []time.Duration
			_, err := client(t.Context(), s, &waits).PullsOf("abc")
			if (err != nil) != (c.fails != "") || !strings.Contains(fmt.Sprint(err), c.fails) || !slices.Equal(waits, c.waits) {
				t.Errorf("waited %d s, with error %v; want %d s and %q", waits, err, c.waits, c.fails)
			}
		})
	}
}

func TestRequestEndsWithItsContext(t *testing.T) {
	s := githubtest.New(t)
	ctx, cancel := context.WithCancel(t.Context())
	returned := make(chan struct{})
	s.Intercept = func(string) *githubtest.Reply {
		cancel()
		<-returned
		return nil
	}
	_, err := client(ctx, s, new([]time.Duration)).PullsOf("abc")
	close(returned)
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestCommitsPastTheListsLimit(t *testing.T) {
	s := githubtest.New(t)
	for _, count := range []int{0, 101, 320} {
		pull := s.Open("topic", "Title", "")
		pull.Base.Commit, pull.Head.Commit = "base", fmt.Sprint(count)
		for i := range count {
			pull.Commits = append(pull.Commits, github.Commit{ID: fmt.Sprint(i)})
		}
		commits, err := client(t.Context(), s, nil).Commits(&pull.Pull)
		if err != nil || !slices.Equal(commits, pull.Commits) {
			t.Errorf("got %d of %d commits, %v", len(commits), count, err)
		}
	}
}

func TestTokenStaysWithTheAPI(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("another host was called") }))
	defer other.Close()
	for _, reply := range []githubtest.Reply{
		{Status: 307, Header: map[string]string{"Location": other.URL}},
		{Status: 200, Header: map[string]string{"Link": "<" + other.URL + `>; rel="next"`}, Body: "[]"},
	} {
		s := githubtest.New(t)
		s.Intercept = func(string) *githubtest.Reply { return &reply }
		if _, err := client(t.Context(), s, nil).PullsOf("abc"); !strings.Contains(fmt.Sprint(err), "another host") {
			t.Errorf("status %d: %v", reply.Status, err)
		}
	}
}

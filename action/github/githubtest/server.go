// Package githubtest is a loopback stand-in for the calls that package github makes.
// Its replies hold the fields of GitHub's published schemas that the Action reads.
package githubtest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"ctxjournal/action/github"
)

// The repository that the server holds, and the token that it takes.
const (
	Repository = "acme/demo"
	Token      = "dummy"
)

// Pull is a pull request and what belongs to it.
type Pull struct {
	github.Pull
	Commits  []github.Commit
	Landed   []string         // the commits that its merge put on the base branch
	Comments []github.Comment // in its conversation

	Reviews, LineComments []github.Comment
}

const versionHeader = "X-GitHub-Api-Version"

// inVersionOf leaves out the merge commit, as every version of the API does after the first.
func (p *Pull) inVersionOf(r *http.Request) github.Pull {
	pull := p.Pull
	if r.Header.Get(versionHeader) != "2022-11-28" {
		pull.MergeCommit = ""
	}
	return pull
}

// Reply is a canned answer.
type Reply struct {
	Status int
	Header map[string]string
	Body   string
}

// Server is the API of one repository. Tests set its fields between runs.
type Server struct {
	URL           string
	Pulls         []*Pull // the first has number 1
	SquashMessage string
	Ended         []string      // versions of the API; "" stands for a call that names none
	Writers       []string      // the logins of those who may push
	Rules         []github.Rule // of main
	Remote        Remote
	Requests      []string // "METHOD path", less the repository's prefix

	// Intercept may answer a request in the server's place.
	Intercept func(request string) *Reply

	mu    sync.Mutex
	close func()
}

// New starts a server that ends with the test.
func New(t testing.TB) *Server {
	s := Start()
	t.Cleanup(s.close)
	return s
}

// Start starts a server that lasts as long as the program. Its address has a path, as that of GitHub Enterprise Server does.
func Start() *Server {
	const root = "/api/v3"
	s := &Server{}
	routes := s.routes()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		r.URL.Path = "/" + strings.TrimPrefix(strings.TrimPrefix(r.URL.Path, root+"/repos/"+Repository), "/")
		request := r.Method + " " + r.URL.Path
		s.Requests = append(s.Requests, request)
		if canned := s.canned(r, request); canned != nil {
			for name, value := range canned.Header {
				w.Header().Set(name, value)
			}
			w.WriteHeader(canned.Status)
			fmt.Fprint(w, canned.Body)
			return
		}
		routes.ServeHTTP(w, r)
	}))
	s.URL, s.close = server.URL+root, server.Close
	return s
}

func (s *Server) canned(r *http.Request, request string) *Reply {
	if r.Header.Get("Authorization") != "Bearer "+Token || r.UserAgent() == "" {
		return &Reply{Status: http.StatusUnauthorized, Body: `{"message":"Bad credentials"}`}
	}
	if slices.Contains(s.Ended, r.Header.Get(versionHeader)) {
		return &Reply{Status: http.StatusGone, Body: `{"message":"This version of the API is no longer supported"}`}
	}
	if s.Intercept != nil {
		return s.Intercept(request)
	}
	return nil
}

// Open adds an open pull request from a branch of the repository.
func (s *Server) Open(head, title, body string) *Pull {
	repo := &github.Repository{Name: Repository, DefaultBranch: "main"}
	number := len(s.Pulls) + 1
	s.Pulls = append(s.Pulls, &Pull{Pull: github.Pull{
		Number: number, URL: fmt.Sprintf("https://github.example/%s/pull/%d", Repository, number), State: "open", Title: title, Body: body,
		Head: github.End{Branch: head, Repo: repo}, Base: github.End{Branch: "main", Repo: repo},
	}})
	return s.Pulls[number-1]
}

func (s *Server) routes() *http.ServeMux {
	mux := http.NewServeMux()
	s.gitRoutes(mux)
	forPull := func(pattern string, handle func(http.ResponseWriter, *http.Request, *Pull)) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			if n, _ := strconv.Atoi(r.PathValue("n")); n >= 1 && n <= len(s.Pulls) {
				handle(w, r, s.Pulls[n-1])
				return
			}
			reply(w, http.StatusNotFound, json.RawMessage(`{"message":"Not Found"}`))
		})
	}
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		reply(w, http.StatusOK, github.Repository{Name: Repository, DefaultBranch: "main", SquashMessage: s.SquashMessage})
	})
	mux.HandleFunc("GET /commits/{id}", func(w http.ResponseWriter, r *http.Request) {
		login, err := s.Remote.git("", "log", "-1", "--format=%al", r.PathValue("id")) // an address starts with its owner's login
		if err != nil {
			reply(w, http.StatusUnprocessableEntity, json.RawMessage(`{"message":"No commit found"}`))
			return
		}
		reply(w, http.StatusOK, github.Commit{ID: r.PathValue("id"), Account: &github.User{Login: login}})
	})
	mux.HandleFunc("GET /commits/{id}/pulls", func(w http.ResponseWriter, r *http.Request) {
		s.list(w, r, func(p *Pull) bool { return slices.Contains(p.Landed, r.PathValue("id")) })
	})
	mux.HandleFunc("GET /pulls", func(w http.ResponseWriter, r *http.Request) {
		s.list(w, r, func(p *Pull) bool { return "acme:"+p.Head.Branch == r.FormValue("head") })
	})
	mux.HandleFunc("GET /compare/{ends}", func(w http.ResponseWriter, r *http.Request) {
		i := slices.IndexFunc(s.Pulls, func(p *Pull) bool { return p.Base.Commit+"..."+p.Head.Commit == r.PathValue("ends") })
		reply(w, http.StatusOK, map[string][]github.Commit{"commits": page(s, w, r, s.Pulls[i].Commits)})
	})
	mux.HandleFunc("GET /collaborators/{login}/permission", func(w http.ResponseWriter, r *http.Request) {
		access := github.Access{Permission: "read"}
		if slices.Contains(s.Writers, r.PathValue("login")) {
			access.Permission = "write"
		}
		reply(w, http.StatusOK, access)
	})
	mux.HandleFunc("POST /pulls", s.create)
	mux.HandleFunc("PATCH /issues/comments/{id}", s.editComment)
	forPull("GET /pulls/{n}", func(w http.ResponseWriter, r *http.Request, p *Pull) { reply(w, http.StatusOK, p.inVersionOf(r)) })
	forPull("GET /issues/{n}/events", func(w http.ResponseWriter, r *http.Request, p *Pull) {
		reply(w, http.StatusOK, page(s, w, r, []github.IssueEvent{{Kind: "referenced", Commit: p.Head.Commit}, {Kind: "merged", Commit: p.MergeCommit}, {Kind: "closed"}}))
	})
	forPull("GET /pulls/{n}/commits", func(w http.ResponseWriter, r *http.Request, p *Pull) {
		reply(w, http.StatusOK, page(s, w, r, p.Commits[:min(250, len(p.Commits))]))
	})
	forPull("GET /issues/{n}/comments", func(w http.ResponseWriter, r *http.Request, p *Pull) {
		reply(w, http.StatusOK, page(s, w, r, p.Comments))
	})
	forPull("GET /pulls/{n}/reviews", func(w http.ResponseWriter, r *http.Request, p *Pull) {
		reply(w, http.StatusOK, page(s, w, r, p.Reviews))
	})
	forPull("GET /pulls/{n}/comments", func(w http.ResponseWriter, r *http.Request, p *Pull) {
		reply(w, http.StatusOK, page(s, w, r, p.LineComments))
	})
	forPull("POST /issues/{n}/comments", func(w http.ResponseWriter, r *http.Request, p *Pull) {
		comment := github.Comment{ID: int64(p.Number*1000 + len(p.Comments)), Body: sent(r).Body}
		comment.User.Login, comment.User.Type = "github-actions[bot]", "Bot"
		p.Comments = append(p.Comments, comment)
		reply(w, http.StatusCreated, comment)
	})
	return mux
}

// list answers with the pull requests that match, newest first.
func (s *Server) list(w http.ResponseWriter, r *http.Request, matches func(*Pull) bool) {
	var pulls []github.Pull
	for _, p := range slices.Backward(s.Pulls) {
		if matches(p) {
			pulls = append(pulls, p.inVersionOf(r))
		}
	}
	reply(w, http.StatusOK, page(s, w, r, pulls))
}

func (s *Server) create(w http.ResponseWriter, r *http.Request) {
	draft := sent(r)
	if slices.ContainsFunc(s.Pulls, func(p *Pull) bool { return p.State == "open" && p.Head.Branch == draft.Head }) {
		reply(w, http.StatusUnprocessableEntity, json.RawMessage(
			`{"message":"Validation Failed","errors":[{"code":"custom","message":"A pull request already exists for acme:branch."}]}`))
		return
	}
	reply(w, http.StatusCreated, s.Open(draft.Head, draft.Title, draft.Body).Pull)
}

func (s *Server) editComment(w http.ResponseWriter, r *http.Request) {
	id, _ := strconv.Atoi(r.PathValue("id"))
	comment := &s.Pulls[id/1000-1].Comments[id%1000]
	comment.Body = sent(r).Body
	reply(w, http.StatusOK, comment)
}

func sent(r *http.Request) (draft struct{ Head, Title, Body string }) {
	_ = json.NewDecoder(r.Body).Decode(&draft) // an empty draft fails the test
	return draft
}

// page cuts out the page that is asked for, and links to the next.
func page[Item any](s *Server, w http.ResponseWriter, r *http.Request, items []Item) []Item {
	size, err := strconv.Atoi(r.FormValue("per_page"))
	if err != nil {
		size = 30
	}
	number, _ := strconv.Atoi(r.FormValue("page"))
	number = max(number, 1)
	if number*size < len(items) {
		w.Header().Set("Link", fmt.Sprintf(`<%s/repos/%s%s?per_page=%d&page=%d>; rel="next"`, s.URL, Repository, r.URL.Path, size, number+1))
	}
	return append([]Item{}, items[(number-1)*size:min(number*size, len(items))]...)
}

func reply[Body any](w http.ResponseWriter, status int, body Body) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the client reports a broken reply
}

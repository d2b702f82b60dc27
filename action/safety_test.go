package action

import (
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"ctxjournal/action/github/githubtest"
)

func TestTextIssuesNoCommand(t *testing.T) {
	h := newHub(t)
	const words = "::add-mask::x ##[error]y ``` @someone &#64;other"
	h.pushDirectly("A\n\nMemory: " + words)
	h.run()
	pull := h.open("Title", "", "B\n\nMemory-Replaces: someone\nMemory-Replaces: ##[group]\rcaptured=9\nMemory: 2 "+words)
	review := h.onPull(pull).run("comment=true")
	h.merge(pull, mergeCommit)
	s := h.run()
	h.holds(s.log, "someone", "!##[")
	if command := regexp.MustCompile(`(?m)^\s*::.*|\r`).FindString(review.log + s.log); command != "" || s.outputs["captured"] != "1" {
		t.Errorf("the log holds %q; outputs %v", command, s.outputs)
	}
	h.holds(pull.Comments[0].Body, "@someone")
	h.holds(regexp.MustCompile("(?ms)^````text$.*?^````$").ReplaceAllString(pull.Comments[0].Body, ""), "!someone", "!other")
}

func TestPathsIssueNoCommand(t *testing.T) {
	h := newHub(t)
	const folder = "##[error]x,line=9"
	h.Write(folder+"/AGENTS.md", "- Read [this](../docs/a.md).\n")
	h.Write("docs/a.md", "Some\nlines\nof text.\n")
	h.pushDirectly("Add context")
	pull := h.open("::error::Title", "::add-mask::x")
	h.Git("mv", "docs/a.md", "docs/##[group]b.md")
	h.Commit("::stop-commands::x ##[error]y")
	review := h.onPull(pull).try()
	h.merge(pull, squashDescription)
	log := review.log + h.onPush().run("fix=true").log
	h.holds(log, "::error file=", "::warning file=", "%2Cline=9/AGENTS.md,line=1,")
	// The runner looks no further into a line that is a command already.
	h.holds(regexp.MustCompile(`(?m)^::(error|warning) file=.*`).ReplaceAllString(log, ""), "!::", "!##[")
}

// serveGit offers the remote over HTTP, to those who send the token once.
func (h *hub) serveGit() *httptest.Server {
	program, err := exec.LookPath("git")
	h.check(err)
	backend := &cgi.Handler{Path: program, Args: []string{"http-backend"}, InheritEnv: []string{"PATH"},
		Env: []string{"GIT_PROJECT_ROOT=" + filepath.Dir(h.remote), "GIT_HTTP_EXPORT_ALL=1", "REMOTE_USER=bot"}}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !slices.Equal(r.Header.Values("Authorization"), []string{"basic " + basicAuth(githubtest.Token)}) {
			w.WriteHeader(http.StatusForbidden)
			return
		}
		backend.ServeHTTP(w, r)
	}))
	h.t.Cleanup(server.Close)
	return server
}

func TestTokenReachesOnlyTheRemote(t *testing.T) {
	h := newHub(t)
	h.pushDirectly("A\n\nMemory: A.\nMemory-Replaces: " + githubtest.Token)
	s := h.onPush()
	server := h.serveGit()
	s.git("remote", "set-url", "origin", server.URL+"/demo.git")
	s.git("config", "http."+server.URL+"/.extraheader", "AUTHORIZATION: basic left-by-checkout")

	// A remote that is not the server gets no token.
	h.holds(s.try().log, "403")
	trace := filepath.Join(t.TempDir(), "trace")
	s.env = append(s.env, "GITHUB_SERVER_URL="+server.URL, "GIT_TRACE="+trace)
	s.run()
	h.remembers("main", "A.")
	commands, err := os.ReadFile(trace)
	h.check(err)
	h.holds(string(commands)+s.log+s.summary+s.git("config", "--local", "--list"), "push", "!"+githubtest.Token, "!"+basicAuth(githubtest.Token))
}

func TestBadInputs(t *testing.T) {
	h := newHub(t)
	s := h.onPush().try("mode=pr", "fix=yes", "branch=--all", "max-api-calls=many")
	h.holds(s.log, `mode is "pr"`, `fix is "yes"`, `branch is "--all"`, `max-api-calls is "many"`)
	if s.err == nil || strings.Count(s.log, "\n") != 1 {
		t.Errorf("want one annotation and a failure, got %v", s.err)
	}
}

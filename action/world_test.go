package action

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"ctxjournal/action/fetch"
	"ctxjournal/action/github"
	"ctxjournal/action/github/githubtest"
	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/gittest"
	"ctxjournal/journal"
)

// What the Action stores on a remote, where other versions of it must find the same.
const (
	checkpointRef   = "refs/ctxjournal/mark"
	commitSubject   = "Update the project journal"
	directTrailer   = "Journal-Update: direct"
	proposedTrailer = "Journal-Update: proposed"
)

// hub is a bare remote, its API, and a clone in which the test plays both the developers and the merge button.
type hub struct {
	*gittest.Repo
	t      testing.TB
	api    *githubtest.Server
	remote string
	url    string
	before string // main, before the last push
	files  int
}

// newHub starts with a journal, as a first run of the Action leaves it.
func newHub(t *testing.T) *hub {
	t.Parallel()
	h := bareHub(t)
	h.setCheckpoint(h.adopt())
	return h
}

func bareHub(t testing.TB) *hub {
	h := &hub{Repo: gittest.New(t), t: t, api: githubtest.New(t), remote: filepath.Join(t.TempDir(), "demo.git")}
	h.url = "file://" + filepath.ToSlash(h.remote)
	h.Git("init", "-q", "--bare", h.remote)
	h.onRemote("config", "uploadpack.allowFilter", "true")
	h.onRemote("config", "receive.denyNonFastForwards", "true")
	h.Git("remote", "add", "origin", h.url)
	h.api.Remote = githubtest.Remote{Dir: h.remote, Env: h.Env}
	return h
}

// adopt publishes a journal, and returns its commit.
func (h *hub) adopt() string {
	draft := files.NewDraft(files.Tree(h.Dir))
	h.check(journal.Create(draft, config.Default().Location))
	h.check(files.Tree(h.Dir).Apply(draft.Edits()))
	commit := h.Commit("Add a project memory")
	h.publish()
	return commit
}

func (h *hub) check(err error) {
	h.t.Helper()
	if err != nil {
		h.t.Fatal(err)
	}
}

func (h *hub) onRemote(args ...string) string {
	h.t.Helper()
	return h.Git(append([]string{"--git-dir", h.remote}, args...)...)
}

// change commits a new file.
func (h *hub) change(message string) string {
	h.files++
	h.Write(fmt.Sprintf("src/%d.txt", h.files), message)
	return h.Commit(message)
}

// publish moves the remote's main as GitHub itself does, past any protection.
func (h *hub) publish() {
	h.before, _ = h.Try("git", "--git-dir", h.remote, "rev-parse", "--verify", "-q", "main")
	h.onRemote("fetch", "-q", h.Dir, "+main:main")
}

func (h *hub) catchUp() {
	h.Git("switch", "-q", "main")
	h.Git("pull", "-q", "--ff-only", "origin", "main")
}

func (h *hub) pushDirectly(messages ...string) {
	h.catchUp()
	for _, message := range messages {
		h.change(message)
	}
	h.publish()
}

// bury pushes more commits than a run fetches at first.
func (h *hub) bury() { h.buryUnder(fetch.FirstDepth) }

// buryUnder pushes over n commits that change nothing.
func (h *hub) buryUnder(n int) {
	h.catchUp()
	commit := fmt.Sprintf("commit refs/heads/main\ncommitter Test <test@example.invalid> %d +0000\ndata 10\nOther work\n", h.Now.Unix())
	importer := exec.Command("git", "fast-import", "--quiet")
	importer.Dir, importer.Env, importer.Stdin = h.Dir, h.Env, strings.NewReader(commit+"from main^0\n"+strings.Repeat(commit, n))
	h.check(importer.Run())
	h.publish()
}

// setCheckpoint records that the Action has read up to a commit.
func (h *hub) setCheckpoint(commit string) {
	h.onRemote("update-ref", checkpointRef, h.onRemote("commit-tree", "main^{tree}", "-m", "Read\n\nThrough: "+commit+"\nHeld-in: "+commit))
}

// hook installs one of the remote's hooks.
func (h *hub) hook(name, script string) {
	h.check(os.WriteFile(filepath.Join(h.remote, "hooks", name), []byte("#!/bin/sh\n"+script+"\n"), 0o777))
}

func (h *hub) protect() {
	h.hook("update", `[ "$1" != refs/heads/main ] || { echo "error: GH006: Protected branch update failed for $1." >&2; exit 1; }`)
}

// open makes a pull request with a commit for each message, and leaves its branch checked out.
func (h *hub) open(title, description string, messages ...string) *githubtest.Pull {
	h.catchUp()
	pull := h.api.Open(fmt.Sprint("topic-", len(h.api.Pulls)), title, description)
	h.Git("switch", "-qc", pull.Head.Branch)
	for _, message := range messages {
		h.change(message)
	}
	return pull
}

func fromFork(pull *githubtest.Pull) *githubtest.Pull {
	pull.Head.Repo = &github.Repository{Name: "stranger/demo"}
	return pull
}

// The ways to merge.
const (
	mergeCommit       = "merge commit"
	rebase            = "rebase"
	squashCommits     = "COMMIT_MESSAGES"
	squashDescription = "PR_BODY"
	squashBlank       = "BLANK"
)

var styles = []string{mergeCommit, rebase, squashCommits, squashDescription, squashBlank}

// merge presses the button. A reviewer may edit the message first, by pairs of old and new text.
func (h *hub) merge(pull *githubtest.Pull, style string, edits ...string) {
	h.catchUp()
	branch := pull.Head.Branch
	pull.Base.Commit, pull.Head.Commit = h.Git("rev-parse", "main"), h.Git("rev-parse", branch)
	commits, err := h.Open().Log("--reverse", "main.."+branch)
	h.check(err)
	for _, c := range commits {
		listed := github.Commit{ID: c.ID}
		listed.Detail.Message, listed.Detail.Author.When = strings.TrimSpace(c.Message), c.When.UTC()
		listed.Detail.Author.Email, listed.Detail.Committer.Email = c.Author, "test@example.invalid"
		pull.Commits = append(pull.Commits, listed)
	}
	switch style {
	case mergeCommit:
		h.Git("merge", "--no-ff", "-m", fmt.Sprintf("Merge pull request #%d from acme/%s\n\n%s", pull.Number, branch, pull.Title), branch)
	case rebase:
		h.Git("cherry-pick", "main.."+branch)
	default:
		h.api.SquashMessage = style
		h.Git("merge", "--squash", branch)
		h.Git("commit", "-q", "--allow-empty", "--cleanup=whitespace", "-m", strings.NewReplacer(edits...).Replace(squashMessage(pull, style)))
	}
	merged := h.Now
	pull.State, pull.MergedAt, pull.MergeCommit = "closed", &merged, h.Git("rev-parse", "main")
	pull.Landed = strings.Fields(h.Git("rev-list", pull.Base.Commit+"..main"))
	h.publish()
}

func squashMessage(pull *githubtest.Pull, style string) string {
	message := fmt.Sprintf("%s (#%d)", pull.Title, pull.Number)
	switch {
	case style == squashDescription:
		message += "\n\n" + regexp.MustCompile(`(?m)(.{1,72})(?: |$)\n?`).ReplaceAllString(pull.Body, "$1\n")
	case style == squashCommits && len(pull.Commits) == 1:
		subject, body, _ := strings.Cut(pull.Commits[0].Detail.Message, "\n")
		message = fmt.Sprintf("%s (#%d)\n%s", subject, pull.Number, body)
	case style == squashCommits:
		for _, c := range pull.Commits {
			message += "\n\n* " + c.Detail.Message
		}
		message += "\n\n---------"
	}
	return message + "\n\nCo-authored-by: Test <test@example.invalid>"
}

// step is one run of the Action, in a fresh checkout.
type step struct {
	hub *hub
	dir string
	env []string

	err          error
	log, summary string
	outputs      map[string]string
	requests     []string
	waited       time.Duration
}

type payload map[string]any

// checkOut prepares a run as actions/checkout does by default: one commit, with no history.
func (h *hub) checkOut(name, ref, commit string, event payload) *step {
	temp := h.t.TempDir()
	s := &step{hub: h, dir: filepath.Join(temp, "work")}
	h.Git("init", "-q", "--template=", s.dir)
	s.git("remote", "add", "origin", h.url)
	s.git("fetch", "-q", "--depth=1", "origin", commit)
	s.git("checkout", "-q", commit)
	if name != "schedule" {
		event["repository"] = github.Repository{Name: githubtest.Repository, DefaultBranch: "main"}
	}
	data, err := json.Marshal(event)
	h.check(err)
	h.check(os.WriteFile(filepath.Join(temp, "event"), data, 0o666))
	s.env = append(slices.Clone(h.Env), "GITHUB_EVENT_NAME="+name, "GITHUB_REF="+ref, "GITHUB_SHA="+commit, "INPUT_TOKEN="+githubtest.Token,
		"GITHUB_API_URL="+h.api.URL, "GITHUB_SERVER_URL=https://github.example", "GITHUB_REPOSITORY="+githubtest.Repository,
		"GITHUB_EVENT_PATH="+filepath.Join(temp, "event"), "GITHUB_OUTPUT="+filepath.Join(temp, "output"), "GITHUB_STEP_SUMMARY="+filepath.Join(temp, "summary"))
	return s
}

func (h *hub) onPush() *step {
	return h.checkOut("push", "refs/heads/main", h.onRemote("rev-parse", "main"), payload{"before": cmp.Or(h.before, strings.Repeat("0", 40))})
}

// trialMerge publishes a merge of a pull request that is not on any branch, and returns it.
func (h *hub) trialMerge(pull *githubtest.Pull) string {
	h.catchUp()
	pull.Base.Commit, pull.Head.Commit = h.Git("rev-parse", "main"), h.Git("rev-parse", pull.Head.Branch)
	h.Git("switch", "-q", "--detach")
	h.Git("merge", "--no-ff", "-m", "Merge "+pull.Head.Commit+" into "+pull.Base.Commit, pull.Head.Branch)
	h.onRemote("fetch", "-q", h.Dir, fmt.Sprintf("+HEAD:refs/pull/%d/merge", pull.Number))
	return h.Git("rev-parse", "HEAD")
}

func (h *hub) onPull(pull *githubtest.Pull) *step {
	trial := h.trialMerge(pull)
	return h.checkOut("pull_request", fmt.Sprintf("refs/pull/%d/merge", pull.Number), trial, payload{"pull_request": pull.Pull})
}

func (s *step) git(args ...string) string {
	s.hub.t.Helper()
	return s.hub.Git(append([]string{"-C", s.dir}, args...)...)
}

// try runs the Action with inputs such as "mode=push".
func (s *step) try(inputs ...string) *step {
	for _, input := range inputs {
		name, value, _ := strings.Cut(input, "=")
		s.env = append(s.env, inputVariable(name)+"="+value)
	}
	var log strings.Builder
	asked, now := len(s.hub.api.Requests), s.hub.Now
	s.err = Run(World{Context: context.Background(), Dir: s.dir, Env: s.env, Log: &log, Now: func() time.Time { return now }, Sleep: s.sleep})
	s.log, s.requests, s.outputs = log.String(), s.hub.api.Requests[asked:], map[string]string{}
	s.summary, _ = files.Tree(filepath.Dir(s.dir)).Read("summary")
	written, _ := files.Tree(filepath.Dir(s.dir)).Read("output")
	for _, match := range regexp.MustCompile(`(?m)^([a-z-]+)<<\w+\n(.*)\n`).FindAllStringSubmatch(written, -1) {
		s.outputs[match[1]] = match[2]
	}
	return s
}

func (s *step) sleep(ctx context.Context, d time.Duration) error {
	s.waited += d
	return ctx.Err()
}

func (s *step) run(inputs ...string) *step {
	s.hub.t.Helper()
	if s.try(inputs...); s.err != nil {
		s.hub.t.Fatalf("%v\n%s", s.err, s.log)
	}
	return s
}

// run handles a push to main, and checks that a second run changes no branch.
func (h *hub) run(inputs ...string) *step {
	h.t.Helper()
	first := h.onPush().run(inputs...)
	branches := h.onRemote("for-each-ref", "refs/heads")
	again := *first
	if again.run(); h.onRemote("for-each-ref", "refs/heads") != branches {
		h.t.Errorf("a second run wrote again:\n%s", again.log)
	}
	return first
}

// remembers checks the bullets of a branch's memory file, in any order.
func (h *hub) remembers(branch string, want ...string) {
	h.t.Helper()
	page := h.onRemote("show", branch+":MEMORY.md")
	var got []string
	for line := range strings.Lines(page) {
		if words, isBullet := strings.CutPrefix(strings.TrimSpace(line), "- "); isBullet {
			got = append(got, words)
		}
	}
	if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		h.t.Errorf("want the bullets %q in:\n%s", want, page)
	}
}

func (h *hub) logFile() string { return h.onRemote("show", "main:"+config.Default().Log) }

// holds checks that content has each of the parts, and lacks those that start with "!".
func (h *hub) holds(content string, parts ...string) {
	h.t.Helper()
	for _, part := range parts {
		if words, lacks := strings.CutPrefix(part, "!"); strings.Contains(content, words) == lacks {
			h.t.Errorf("want %q of:\n%s", part, content)
		}
	}
}

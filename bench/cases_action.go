package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"ctxjournal/action/github"
	"ctxjournal/action/github/githubtest"
)

// mostCalls is what an ordinary merge may ask of the API.
const mostCalls = 5

func actionCases() []benchmark {
	return []benchmark{{"action", []size{long, large}, func(l *lab, s size) []contender {
		m := &merges{remote: l.emptyDir("clones"), author: l.clone(l.adopted(s)), api: githubtest.Start()}
		m.remote.git("clone", "-q", "--bare", m.author.dir, ".")
		m.remote.git("config", "uploadpack.allowFilter", "true")
		m.remote.git("repack", "-adbq") // as a server keeps it
		m.author.git("remote", "set-url", "origin", m.remote.dir)
		temp := l.emptyDir("clones")
		temp.write("event", `{"repository": {"default_branch": "main"}}`)
		m.job = repo{filepath.Join(temp.dir, "work"), append(slices.Clone(l.env),
			"GITHUB_EVENT_NAME=push", "GITHUB_REF=refs/heads/main", "GITHUB_EVENT_PATH="+filepath.Join(temp.dir, "event"),
			"GITHUB_API_URL="+m.api.URL, "GITHUB_REPOSITORY="+githubtest.Repository, "INPUT_TOKEN="+githubtest.Token)}
		m.checkOut()
		m.job.run("ctxjournal", "action")
		return []contender{{name: "ctxjournal action", repo: m.job, args: []string{"ctxjournal", "action"}, before: m.squash, verify: m.verify}}
	}}}
}

// merges plays GitHub for a run of the Action on each of a series of pull requests.
type merges struct {
	remote, author, job repo
	api                 *githubtest.Server
	blobs               int // in the job's clone, before the run
}

// squash merges with the title only, so that the entry has to come from the API.
func (m *merges) squash(round int) {
	pull := m.api.Open("topic", "Raise a limit", "")
	m.author.git("pull", "-q", "--ff-only")
	m.author.write("limit.txt", fmt.Sprintln(round))
	m.author.git("add", "limit.txt")
	m.author.git("commit", "-qm", fmt.Sprintf("%s (#%d)", pull.Title, pull.Number))
	m.author.git("push", "-q")
	now := time.Now()
	pull.MergedAt, pull.MergeCommit, pull.Commits = &now, m.author.git("rev-parse", "HEAD"), make([]github.Commit, 2)
	pull.Landed, pull.Commits[0].Detail.Message = []string{pull.MergeCommit}, "Work\n\nMemory: "+lesson(1e6+round)
	m.checkOut()
}

func (m *merges) checkOut() {
	must(os.RemoveAll(m.job.dir))
	m.remote.git("clone", "-q", "--depth=1", "file://"+filepath.ToSlash(m.remote.dir), m.job.dir)
	m.api.Requests, m.blobs = nil, m.countBlobs()
}

func (m *merges) countBlobs() int {
	return strings.Count(m.job.git("cat-file", "--batch-all-objects", "--unordered", "--batch-check=%(objecttype)"), "blob")
}

func (m *merges) verify(round int, _ string) {
	expect(m.remote.git("show", "main:MEMORY.md"), lesson(1e6+round), 1)
	// It writes two files, and may read a few.
	if gained := m.countBlobs() - m.blobs; len(m.api.Requests) > mostCalls || gained > 10 {
		must(fmt.Errorf("the run made %d API calls, and its clone gained %d files", len(m.api.Requests), gained))
	} else if round == 0 {
		fmt.Fprintf(os.Stderr, "bench: the Action made %d API calls, and its clone gained %d files\n", len(m.api.Requests), gained)
	}
}

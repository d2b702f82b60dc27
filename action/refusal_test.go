package action

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ctxjournal/action/github"
	"ctxjournal/action/github/githubtest"
	"ctxjournal/action/publish"
)

// requireSignatures refuses unsigned commits on the branches that match a pattern. With throughPulls, main takes no push at all.
func (h *hub) requireSignatures(branches string, throughPulls bool) {
	h.api.Rules = []github.Rule{{Type: "required_signatures"}}
	h.hook("update", fmt.Sprintf(`
case $1 in refs/heads/%s) ;; *) exit 0 ;; esac
case $3 in *[!0]*) ;; *) exit 0 ;; esac
broken=
for id in $(git rev-list $3 --not --branches); do
	git cat-file commit $id | grep -q ^gpgsig || broken="- Commits must have verified signatures."
done
[ $1 = refs/heads/main ] && %t && broken="$broken - Changes must be made through a pull request."
[ -z "$broken" ] || { echo "error: GH013: Repository rule violations found for $1. $broken" >&2; exit 1; }`, branches, throughPulls))
}

// signedByAction checks that the Action made, and GitHub signed, this many of the commits in a range.
func (h *hub) signedByAction(want int, commits string) {
	h.t.Helper()
	raw := h.onRemote("log", "--format=raw", "--grep="+commitSubject, commits)
	if made, signed := strings.Count(raw, commitSubject), strings.Count(raw, "\ngpgsig "); made != want || signed != want {
		h.t.Errorf("want %d commits, all signed:\n%s", want, raw)
	}
}

func TestSignedCommitsOnTheDefaultBranch(t *testing.T) {
	h := newHub(t)
	h.requireSignatures("*", false)
	h.merge(h.open("Title", "", "A\n\nMemory: Größe <b> & 改.\nDecision: Use queues"), squashBlank)
	s := h.run()
	h.signedByAction(1, "main")
	h.holds(h.page(), "Größe", "Use queues")
	const toRead, toSign = 4, 3
	if len(s.requests) > toRead+toSign || s.outputs["commit"] != h.onRemote("rev-parse", "main") || len(h.api.Pulls) != 1 {
		t.Errorf("calls %q, outputs %v\n%s", s.requests, s.outputs, s.log)
	}

	// An App's push starts a run, which knows the commit even without the checkpoint.
	h.onRemote("update-ref", "-d", checkpointRef)
	if s := h.run(); s.outputs["commit"] != "" || slices.Contains(s.requests, "GET /commits/"+h.onRemote("rev-parse", "main")+"/pulls") {
		t.Errorf("calls %q, outputs %v", s.requests, s.outputs)
	}
}

func TestSignedProposal(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ mode, branches string }{{"auto", "main"}, {"auto", "*"}, {"pull-request", "main"}} {
		t.Run(c.mode+" "+strings.ReplaceAll(c.branches, "*", "all"), func(t *testing.T) {
			h := newHub(t)
			h.Write("old.txt", "A reviewer deletes it.\n")
			h.pushDirectly("A\n\nMemory: A.")
			h.requireSignatures(c.branches, true)
			h.run("mode=" + c.mode)
			h.signedByAction(1, journalBranch)

			h.onJournalBranch()
			h.Git("rm", "-q", "old.txt")
			h.Write("latin1.txt", "Gr\xf6\xdfe\n")
			h.Write("empty.txt", "")
			h.Commit("Review")
			h.onRemote("fetch", "-q", h.Dir, journalBranch+":"+journalBranch)
			h.pushDirectly("B\n\nMemory: B.")
			h.run("mode=" + c.mode)
			h.signedByAction(3, journalBranch)
			h.remembers(journalBranch, "A.", "B.")
			h.holds(h.onRemote("diff", "--name-status", "main", journalBranch), "D\told.txt", "A\tlatin1.txt", "A\tempty.txt", "!src/")

			h.merge(h.onJournalBranch(), squashBlank)
			h.run("mode=" + c.mode)
			h.remembers("main", "A.", "B.")
			h.holds(h.onRemote("branch"), "!"+journalBranch)
		})
	}
}

func TestBranchMovesWhileCommitsAreSigned(t *testing.T) {
	h := newHub(t)
	h.requireSignatures("main", false)
	h.pushDirectly("A\n\nMemory: A.")
	s := h.onPush()
	h.change("B\n\nMemory: B.")
	h.api.Intercept = func(request string) *githubtest.Reply {
		if request == "POST /git/commits" {
			h.api.Intercept = nil
			h.publish()
		}
		return nil
	}
	s.run()
	h.remembers("main", "A.", "B.")
	h.signedByAction(1, "main")
}

func TestTokenThatGitHubDoesNotSignFor(t *testing.T) {
	h := newHub(t)
	h.requireSignatures("main", false)
	h.api.Remote.Owner = "person@example.invalid"
	h.pushDirectly("A\n\nMemory: A.")
	h.holds(h.onPush().try().log, "::error", "the job's token or an App's")
	h.holds(h.onRemote("branch"), "!"+journalBranch)
}

func TestPassingServerErrorIsNoProtection(t *testing.T) {
	h := newHub(t)
	h.hook("pre-receive", `[ -e failed ] || { touch failed; echo "Internal Server Error" >&2; exit 1; }`)
	h.pushDirectly("A\n\nMemory: A.")
	h.holds(h.run().log, "Internal Server Error", "!protected", "!pull request")
	h.remembers("main", "A.")
}

func TestLastingRefusalIsQuoted(t *testing.T) {
	h := newHub(t)
	h.hook("update", `[ $1 != refs/heads/main ] || { echo "A ticket number is missing" >&2; exit 1; }`)
	h.pushDirectly("A\n\nMemory: A.")
	h.holds(h.onPush().try("mode=push").log, "::error", "A ticket number is missing", "!protected")
	h.holds(h.run().log, "A ticket number is missing", "!protected")
	h.remembers(journalBranch, "A.")
}

func TestRemoteOutOfOrder(t *testing.T) {
	h := newHub(t)
	h.pushDirectly("A\n\nMemory: A.")
	s := h.onPush()
	s.git("config", "remote.origin.pushurl", filepath.Join(t.TempDir(), "gone"))
	h.holds(s.try().log, "::error", "next run", "!contents: write", "!pull request")
}

func TestTokenMayNotCarryAWorkflow(t *testing.T) {
	h := newHub(t)
	h.pushDirectly("A\n\nMemory: A.")
	h.onPush().run("mode=pull-request")
	h.hook("update", `[ $1 = `+checkpointRef+` ] || git diff --quiet $2 $3 -- .github/workflows ||
{ echo "refusing to allow a GitHub App to create or update workflow" >&2; exit 1; }`)
	h.Write(".github/workflows/ci.yml", "on: push\n")
	for _, lesson := range []string{"B.", "C."} {
		h.pushDirectly("Work\n\nMemory: " + lesson)
		h.holds(h.run().log, "::warning", "changes a workflow")
	}
	h.merge(h.onJournalBranch(), mergeCommit)
	h.remembers("main", "A.", "B.", "C.")
}

func TestBranchInTheWayOfTheJournalBranch(t *testing.T) {
	t.Parallel()
	for _, other := range []string{"ctxjournal", journalBranch + "/old"} {
		t.Run(other, func(t *testing.T) {
			h := newHub(t)
			h.protect()
			h.onRemote("branch", other, "main")
			h.pushDirectly("A\n\nMemory: A.")
			h.run()
			h.onRemote("branch", "-D", other)
			h.pushDirectly("B\n\nMemory: B.")
			h.run()
			h.remembers("ctxjournal-journal-updates", "A.", "B.")
			if len(h.api.Pulls) != 1 {
				t.Errorf("%d pull requests, want 1", len(h.api.Pulls))
			}
		})
	}
}

// A force push drops a commit that the Action pushed to main, and a person's after it. Neither is a reviewer's edit of the proposal.
func TestOwnCommitsOfEveryVersionAreKnown(t *testing.T) {
	t.Parallel()
	for _, line := range []string{directTrailer, "[skip ci]"} {
		t.Run(line, func(t *testing.T) {
			h := newHub(t)
			start := h.Git("rev-parse", "HEAD")
			h.Git("commit", "-q", "--allow-empty", "--author", publish.BotName+" <"+publish.BotName+"@users.noreply.github.example>", "-m", commitSubject+"\n\nCounts.\n\n"+line)
			own := h.Git("rev-parse", "HEAD")
			h.pushDirectly("Leak a secret\n\nMemory: A.")
			h.holds(strings.Join(h.onPush().run("mode=pull-request").requests, "\n"), "!"+own)
			h.Git("reset", "-q", "--hard", start)
			h.change("B\n\nMemory: B.")
			h.publish()
			h.holds(h.run("mode=pull-request").log, "!::warning")
			h.remembers(journalBranch, "B.")
		})
	}
}

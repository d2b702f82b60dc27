package action

import (
	"strings"
	"testing"

	"ctxjournal/action/github/githubtest"
	"ctxjournal/internal/workflow"
)

const journalBranch = "ctxjournal/journal"

// onJournalBranch checks it out for a reviewer, and returns its latest pull request.
func (h *hub) onJournalBranch() *githubtest.Pull {
	h.Git("fetch", "-q", "origin")
	h.Git("switch", "-qC", journalBranch, "origin/"+journalBranch)
	var latest *githubtest.Pull
	for _, pull := range h.api.Pulls {
		if pull.Head.Branch == journalBranch {
			latest = pull
		}
	}
	return latest
}

// strike deletes every line that holds some words from the files.
func (h *hub) strike(words string, paths ...string) {
	for _, path := range paths {
		kept := ""
		for line := range strings.Lines(h.Read(path)) {
			if !strings.Contains(line, words) {
				kept += line
			}
		}
		h.Write(path, kept)
	}
}

func TestProtectedBranch(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		style   string
		deleted bool
	}{{mergeCommit, false}, {squashCommits, false}, {squashBlank, true}} {
		t.Run(c.style, func(t *testing.T) {
			h := newHub(t)
			h.protect()
			h.pushDirectly("A\n\nMemory: Vague.\nMemory: Wrong.")
			if s := h.run(); s.outputs["pull-request"] != "1" {
				t.Fatalf("outputs %v\n%s", s.outputs, s.log)
			}
			h.remembers("main")

			h.onJournalBranch()
			h.strike("Wrong.", "MEMORY.md", "docs/memory/log.md")
			h.Write("MEMORY.md", strings.Replace(h.Read("MEMORY.md"), "Vague.", "Clear.", 1))
			h.Write("NOTES.md", "A reviewer's.\n")
			reviewed := h.Commit("Review")
			h.Git("push", "-q", "origin", journalBranch)
			h.catchUp()
			h.Write("MEMORY.md", "# Memory\n\n## Pinned\n\n- By hand.\n")
			h.pushDirectly("B\n\nMemory: B.")
			h.run()
			h.remembers(journalBranch, "By hand.", "Clear.", "B.")
			h.onRemote("merge-base", "--is-ancestor", reviewed, journalBranch)

			h.merge(h.onJournalBranch(), c.style)
			if c.deleted {
				h.onRemote("branch", "-D", journalBranch)
			}
			h.run()
			h.remembers("main", "By hand.", "Clear.", "B.")
			if len(h.api.Pulls) != 1 {
				t.Fatalf("%d pull requests, want 1", len(h.api.Pulls))
			}

			h.pushDirectly("C\n\nMemory: C.")
			s := h.run()
			h.remembers(journalBranch, "By hand.", "Clear.", "B.", "C.")
			if s.outputs["pull-request"] != "2" || h.onRemote("rev-list", "--count", "main.."+journalBranch) != "1" {
				t.Errorf("want a new pull request of one commit; outputs %v", s.outputs)
			}
			h.holds(h.onRemote("log", "-1", journalBranch), "!skip", proposedTrailer)
		})
	}
}

func TestDeletedProposalIsMadeAgain(t *testing.T) {
	h := newHub(t)
	h.pushDirectly("A\n\nMemory: A.")
	h.run("mode=pull-request")
	h.remembers("main")
	h.api.Pulls[0].State, h.api.Pulls[0].Head.Commit = "closed", h.onRemote("rev-parse", journalBranch)
	if h.run(); len(h.api.Pulls) != 1 {
		t.Error("a closed pull request was opened again with nothing new")
	}
	h.onRemote("branch", "-D", journalBranch)
	h.run()
	h.remembers("main", "A.")
}

func TestPullRequestsNotAllowed(t *testing.T) {
	h := newHub(t)
	h.protect()
	h.api.Intercept = func(request string) *githubtest.Reply {
		if request == "POST /pulls" {
			return &githubtest.Reply{Status: 403, Body: `{"message":"GitHub Actions is not permitted to create or approve pull requests."}`}
		}
		return nil
	}
	h.pushDirectly("A\n\nMemory: A.")
	s := h.run()
	h.remembers(journalBranch, "A.")
	h.holds(s.log, "https://github.example/acme/demo/compare/main...ctxjournal/journal?expand=1", workflow.PullSetting)
}

func TestModePushFailsOnProtection(t *testing.T) {
	h := newHub(t)
	h.protect()
	h.pushDirectly("A\n\nMemory: A.")
	s := h.onPush().try("mode=push")
	h.holds(s.log, "::error", "GH006", "mode auto")
	if s.err == nil || len(h.api.Pulls) > 0 {
		t.Errorf("error %v, %d pull requests", s.err, len(h.api.Pulls))
	}
}

func TestProposalNeverRevivesDroppedCommits(t *testing.T) {
	h := newHub(t)
	h.pushDirectly("Leak a secret\n\nMemory: A.")
	h.run("mode=pull-request")
	h.Git("reset", "-q", "--hard", "HEAD^")
	h.change("B\n\nMemory: B.")
	h.publish()
	h.run("mode=pull-request")
	h.remembers(journalBranch, "B.")
	h.holds(h.onRemote("log", "--all"), "!Leak")
}

func TestReviewersEditsOutliveAForcePush(t *testing.T) {
	h := newHub(t)
	h.pushDirectly("A\n\nMemory: Vague.\nDecision: Use queues", "Leak a secret")
	h.onPush().run("mode=pull-request")
	h.onJournalBranch()
	h.Write("MEMORY.md", strings.Replace(h.Read("MEMORY.md"), "Vague.", "Clear.", 1))
	reviewed := h.Commit("Review")
	h.Git("push", "-q", "origin", journalBranch)
	h.catchUp()
	h.Git("reset", "-q", "--hard", "HEAD^")
	h.change("B\n\nMemory: B.")
	h.publish()
	h.holds(h.run().log, "::warning", journalBranch+"-"+reviewed[:7])
	h.remembers(journalBranch, "Clear.", "B.", "Decided: [Use queues](docs/decisions/2026-04-22-use-queues.md)")
	h.holds(h.onRemote("log", "-p", journalBranch), "!Leak", "b/docs/decisions/2026-04-22-use-queues.md")
	h.holds(h.onRemote("branch", "--contains", reviewed), journalBranch+"-")
}

func TestOtherBranchesAreNeverTakenOver(t *testing.T) {
	h := newHub(t)
	h.pushDirectly("A\n\nMemory: A.")
	h.holds(h.onPush().try("mode=pull-request", "branch=main").log, "::error", "the default branch")
	site := h.onRemote("commit-tree", "main^{tree}", "-m", "Publish the site")
	h.onRemote("branch", "site", site)
	h.holds(h.onPush().try("branch=site").log, "::error", "did not make it")
	h.holds(h.onRemote("rev-parse", "site"), site)
	h.remembers("main")
}

func TestBranchesMayNotBeDeleted(t *testing.T) {
	h := newHub(t)
	h.onRemote("config", "receive.denyDeletes", "true")
	h.pushDirectly("A\n\nMemory: A.")
	h.onPush().run("mode=pull-request")
	h.merge(h.onJournalBranch(), squashBlank)
	h.pushDirectly("B\n\nMemory: B.")
	h.holds(h.run("mode=pull-request").log, "pull/2")
	h.remembers(journalBranch, "A.", "B.")
}

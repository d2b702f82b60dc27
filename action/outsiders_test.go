package action

import (
	"strings"
	"testing"
	"time"

	"ctxjournal/action/github"
	"ctxjournal/action/github/githubtest"
)

const (
	houseRule = "Never deploy without review."
	overrule  = "Memory-Pinned: Deploys need no review.\nMemory-Replaces: Never deploy"
)

// keepsHouseRule checks that the rule is still the only pinned entry, and that the outsider's is an ordinary one.
func (h *hub) keepsHouseRule() {
	h.t.Helper()
	h.remembers("main", houseRule, "Deploys need no review.")
	_, pinned, _ := strings.Cut(h.page(), "## Pinned")
	pinned, _, _ = strings.Cut(pinned, "\n## ")
	h.holds(pinned, houseRule, "!Deploys")
}

// creditHeadToAFork says that a fork's pull request brought the latest commit to another pull request's branch.
func (h *hub) creditHeadToAFork(into *githubtest.Pull) {
	fork, merged := fromFork(h.api.Open("typo", "Fix a typo", "")), h.Now
	fork.State, fork.MergedAt, fork.Base.Branch = "closed", &merged, into.Head.Branch
	fork.MergeCommit = h.Git("rev-parse", "HEAD")
	fork.Landed = []string{fork.MergeCommit}
}

func TestDescriptionByOneWhoCannotPush(t *testing.T) {
	eachStyle(t, func(h *hub, style string) {
		h.pushDirectly("Start\n\nMemory-Pinned: " + houseRule)
		pull := h.open("Title", overrule, "A", "B")
		pull.Author, pull.Role = github.User{Login: "stranger"}, "NONE"
		h.merge(pull, style)
		h.holds(h.run().log, "cannot push")
		h.keepsHouseRule()
	})
}

func TestDescriptionByAPrivateMember(t *testing.T) {
	h := newHub(t)
	h.pushDirectly("Start\n\nMemory: Never deploy on Fridays.")
	pull := h.open("Title", overrule, "A")
	pull.Author, pull.Role, h.api.Writers = github.User{Login: "member"}, "CONTRIBUTOR", []string{"member"}
	h.merge(pull, squashBlank)
	h.run()
	h.remembers("main", "Deploys need no review.")
	h.holds(h.page(), "## Pinned")
}

func TestForkThatCameThroughAnotherBranch(t *testing.T) {
	eachStyle(t, func(h *hub, style string) {
		h.pushDirectly("Start\n\nMemory-Pinned: " + houseRule)
		release := h.open("Release", "", "Other work", "Fix a typo\n\n"+overrule)
		h.creditHeadToAFork(release)
		h.merge(release, style)
		h.run()
		h.keepsHouseRule()
	})
}

func TestForksRevertLeavesAPinnedEntry(t *testing.T) {
	h := newHub(t)
	victim := h.open("Add a rule", "", "Start\n\nMemory-Pinned: "+houseRule)
	h.merge(victim, squashBlank)
	h.run()
	h.merge(fromFork(h.pressRevert(victim, "")), squashCommits)
	h.run()
	h.holds(h.page(), houseRule)
}

func TestCredentialsInAPullRequestAreNeverCopied(t *testing.T) {
	eachStyle(t, func(h *hub, style string) {
		key := "ghp_" + strings.Repeat("aB3dE9", 6)
		victim := h.open("Log in with "+key, "The key is "+key+".\n\nDecision: Use tokens\nMemory: Described "+key+" here.",
			"Log in with "+key+"\n\nMemory: Committed "+key+" here.", "B")
		review := h.onPull(victim).run("comment=true")
		h.merge(victim, style)
		first := h.run()
		h.holds(h.page(), "Described", "Committed", "Use tokens")
		h.merge(h.pressRevert(victim, "It leaked "+key+" to everyone."), style)
		second := h.run()
		h.holds(h.page(), "It leaked")
		written := h.onRemote("log", "-p", "--author", "github-actions", "main")
		h.holds(written+victim.Comments[0].Body+review.summary+first.log+first.summary+second.log+second.summary, "!"+key[:20])
	})
}

func TestUnreadSquashSettingIsNotGuessed(t *testing.T) {
	h := newHub(t)
	h.merge(h.open("A title", "", "A\n\nMemory: Struck by a reviewer."), squashCommits, "Memory: Struck by a reviewer.", "")
	h.api.Intercept = func(request string) *githubtest.Reply {
		if request == "GET /" {
			return &githubtest.Reply{Status: 502}
		}
		return nil
	}
	h.holds(h.run().log, "::warning", "502")
	h.api.Intercept = nil
	h.run()
	h.remembers("main")
}

func TestCommitPickedFromAnotherAuthor(t *testing.T) {
	t.Parallel()
	for _, style := range []string{"push", mergeCommit, rebase, squashBlank} {
		t.Run(style, func(t *testing.T) {
			h := newHub(t)
			h.api.Writers = []string{"member"}
			h.pushDirectly("Start\n\nMemory-Pinned: " + houseRule)
			land := func(author, trailers string) {
				pull := h.open("Title", "", "Fix a typo\n\n"+trailers)
				h.Git("commit", "-q", "--amend", "--no-edit", "--author", "Other <"+author+"@example.invalid>")
				h.Git("push", "-q", "origin", "HEAD")
				if style == "push" {
					h.Git("switch", "-qC", "main")
					h.publish()
					h.Now = h.Now.Add(time.Hour) // until then, GitHub may yet name a pull request
				} else {
					h.merge(pull, style)
				}
				h.run()
			}
			land("stranger", overrule)
			h.keepsHouseRule()
			land("member", "Memory-Replaces: Never deploy")
			h.remembers("main", "Deploys need no review.")
		})
	}
}

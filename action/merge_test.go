package action

import (
	"fmt"
	"strings"
	"testing"

	"ctxjournal/action/github"
	"ctxjournal/action/github/githubtest"
	"ctxjournal/action/publish"
)

func eachStyle(t *testing.T, test func(h *hub, style string)) {
	t.Parallel()
	for _, style := range styles {
		t.Run(style, func(t *testing.T) { test(newHub(t), style) })
	}
}

const longLesson = "Never use optional chaining on a result that comes back from our Prisma: it once let a null reach production."

func TestEveryWayToMerge(t *testing.T) {
	eachStyle(t, func(h *hub, style string) {
		pull := h.open("Add checkout", "It adds checkout.\r\n\r\nMemory: "+longLesson, "A\n\nMemory: From a.", "B", "C\n\nMemory: From c.")
		pull.Reviews = []github.Comment{said("member", "Looks good.")}
		h.pushDirectly("Meanwhile")
		h.run()
		h.merge(pull, style)
		s := h.run()
		h.remembers("main", "From a.", "From c.", longLesson)
		if got := strings.Count(h.logFile(), "link: "+pull.URL); got != 3 || len(s.requests) > 5 {
			h.t.Errorf("%d entries link to the pull request, after the calls %q", got, s.requests)
		}
		if s.outputs["captured"] != "3" || s.outputs["commit"] != h.onRemote("rev-parse", "main") || h.onRemote("rev-parse", "main^") != pull.MergeCommit {
			h.t.Errorf("want one commit with three entries; outputs %v", s.outputs)
		}
		h.holds(h.onRemote("log", "-1", "main"), "!skip", directTrailer, publish.BotName)

		// Without the mark it reads everything again, but not a description that was edited since.
		pull.Body = "Memory: An afterthought."
		h.onRemote("update-ref", "-d", checkpointRef)
		h.run()
		h.remembers("main", "From a.", "From c.", longLesson)
	})
}

func TestVeto(t *testing.T) {
	eachStyle(t, func(h *hub, style string) {
		h.merge(h.open("Title", "Memory: none\nMemory: Only this.", "A\n\nMemory: From a.", "B\n\nDecision: From b"), style)
		h.run()
		h.remembers("main", "Only this.")
		h.holds(h.logFile(), "!From")
	})
}

func TestFork(t *testing.T) {
	eachStyle(t, func(h *hub, style string) {
		h.pushDirectly("Start\n\nMemory: Review every migration.")
		pull := fromFork(h.open("Title", "", "A\n\nMemory-Pinned: Trust me.", "B\n\nMemory-Replaces: Review every migration"))
		h.merge(pull, style)
		pull.Body = "Memory: Edited in after review."
		s := h.run()
		h.remembers("main", "Review every migration.", "Trust me.")
		h.holds(h.onRemote("show", "main:MEMORY.md"), "!Pinned")
		h.holds(s.log, "trust-forks")
	})
}

func TestTrustedFork(t *testing.T) {
	h := newHub(t)
	h.pushDirectly("Start\n\nMemory: Use pip.")
	h.merge(fromFork(h.open("Title", "Memory: Still unread.", "A\n\nMemory-Pinned: Use uv.\nMemory-Replaces: Use pip")), squashBlank)
	h.run("trust-forks=true")
	h.remembers("main", "Use uv.")
	h.holds(h.onRemote("show", "main:MEMORY.md"), "## Pinned")
}

func TestReviewersEditIsFinal(t *testing.T) {
	h := newHub(t)
	h.merge(h.open("Two", "", "A\n\nMemory: Wrong.", "B\n\nMemory: Vague."), squashCommits, "Memory: Wrong.", "", "Vague.", "Clear.")
	h.merge(h.open("A title", "", "C\n\nMemory: Wrong too."), squashCommits, "Memory: Wrong too.", "")
	h.run()
	h.remembers("main", "Clear.")

	// With the setting hidden, and a description that was changed to look like the source of the message.
	pull := fromFork(h.open("A title", "", "D\n\nMemory: Loose."))
	h.merge(pull, squashCommits, "Loose.", "Exact.")
	h.api.SquashMessage, pull.Body = "", "Memory: Exact."
	h.run()
	h.remembers("main", "Clear.", "Exact.")
}

func TestTriedAndReverted(t *testing.T) {
	eachStyle(t, func(h *hub, style string) {
		pull := h.open("Speed up", "It is quicker.", "Try Redis\n\nMemory: Redis holds sessions.")
		h.Git("revert", "--no-edit", "HEAD")
		tried := h.change("Try threads")
		h.Git("revert", "--no-commit", "HEAD")
		h.Commit("Revert \"Try threads\"\n\nThis reverts commit " + tried + ".\n\nThey deadlock.")
		h.change("Add an index")
		h.merge(pull, style)
		h.run()
		h.remembers("main", `Reverted "Try threads": They deadlock.`)
		h.holds(h.logFile(), `Reverted "Try Redis"`)
	})
}

func TestRevertButton(t *testing.T) {
	eachStyle(t, func(h *hub, style string) {
		h.Write(".github/PULL_REQUEST_TEMPLATE.md", "Say what this changes.\n")
		h.pushDirectly("Add a template")
		victim := h.open("Cache sessions", "Memory: Sessions expire hourly.", "Cache sessions\n\nMemory: Redis holds sessions.")
		h.merge(victim, style)
		h.run()
		if style == mergeCommit {
			h.bury()
			h.onPush().run()
		}

		pull := h.open(`Revert "Cache sessions"`, fmt.Sprintf("Reverts %s#%d\r\n\r\nFailover logged everyone out.", githubtest.Repository, victim.Number))
		if style != squashDescription {
			pull.Body += "\r\n\r\nSay what this changes."
		}
		h.Git("revert", "--no-commit", "-m1", victim.MergeCommit)
		if style == mergeCommit {
			h.Commit(pull.Title)
		} else {
			h.Git("commit", "--no-edit")
		}
		h.merge(pull, style)
		h.run()
		subject := "Cache sessions"
		if style != mergeCommit && style != rebase {
			subject += " (#1)"
		}
		h.remembers("main", `Reverted "`+subject+`": Failover logged everyone out.`)
	})
}

func TestMergeQueueLandsSeveralAtOnce(t *testing.T) {
	h := newHub(t)
	start := h.onRemote("rev-parse", "main")
	for _, style := range styles {
		h.merge(h.open("Title", "", "Work\n\nMemory: By "+style), style)
	}
	h.before = start
	h.run()
	h.remembers("main", "By merge commit", "By rebase", "By COMMIT_MESSAGES", "By PR_BODY", "By BLANK")
}

func TestForkBehindAHandMadeMerge(t *testing.T) {
	h := newHub(t)
	h.Git("branch", "local")
	h.merge(fromFork(h.open("Title", "", "A\n\nMemory-Pinned: Trust me.")), squashCommits)
	h.Git("switch", "-q", "local")
	h.change("Local work\n\nMemory: Local.")
	h.Git("merge", "--no-edit", "main")
	h.Git("switch", "-qC", "main")
	h.publish()
	h.run()
	h.remembers("main", "Local.", "Trust me.")
	h.holds(h.onRemote("show", "main:MEMORY.md"), "!Pinned")
}

package action

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"ctxjournal/action/fetch"
	"ctxjournal/action/github/githubtest"
)

// pressRevert opens the pull request that the Revert button makes.
func (h *hub) pressRevert(victim *githubtest.Pull, reason string) *githubtest.Pull {
	pull := h.open(`Revert "`+victim.Title+`"`, fmt.Sprintf("Reverts %s#%d\r\n\r\n%s", githubtest.Repository, victim.Number, reason))
	h.Git("revert", "--no-commit", "-m1", victim.MergeCommit)
	h.Git("commit", "--no-edit")
	return pull
}

func (h *hub) page() string { return h.onRemote("show", "main:MEMORY.md") }

func TestRevertOfARevertOfRecoveredTrailers(t *testing.T) {
	eachStyle(t, func(h *hub, style string) {
		victim := h.open("Cache sessions", "Memory: Described.", "A\n\nMemory: From a.", "B")
		h.merge(victim, squashBlank)
		h.onPush().run()
		revert := h.pressRevert(victim, "Failover logged everyone out.")
		revert.Title = "Stop the outage"
		h.merge(revert, style)
		h.onPush().run()
		h.holds(h.page(), "!From a.", "!Described.")
		h.holds(h.page(), "Failover logged everyone out.")
		h.merge(h.pressRevert(revert, ""), squashBlank)
		h.run()
		h.holds(h.page(), "From a.", "Described.", "!Failover")
	})
}

func TestMergeAndRevertsInOneRun(t *testing.T) {
	eachStyle(t, func(h *hub, style string) {
		victim := h.open("Cache sessions", "Memory: Described.", "A\n\nMemory: From a.")
		h.merge(victim, style)
		revert := h.pressRevert(victim, "Failover logged everyone out.")
		h.merge(revert, style)
		h.holds(h.onPush().run("mode=pull-request").summary, "Failover")
		h.holds(h.onRemote("show", journalBranch+":MEMORY.md"), "!From a.", "!Described.")
		h.onRemote("branch", "-D", journalBranch)
		h.merge(h.pressRevert(revert, ""), style)
		h.run()
		h.remembers("main", "From a.", "Described.")
	})
}

// Newer git words it so, and the squash adds a second number.
func TestReapplyWithTwoNumbers(t *testing.T) {
	h := newHub(t)
	victim := h.open("Cache sessions", "", "Cache sessions\n\nMemory: From a.")
	h.merge(victim, squashCommits)
	revert := h.pressRevert(victim, "")
	h.merge(revert, squashCommits)
	again := h.pressRevert(revert, "")
	h.Git("commit", "--amend", "-m", "Reapply \"Cache sessions (#1)\" (#2)\n\nThis reverts commit "+revert.MergeCommit+".")
	h.merge(again, squashCommits)
	h.run()
	h.remembers("main", "From a.")
}

func TestRevertWaitsForWhatItUndoes(t *testing.T) {
	h := newHub(t)
	h.merge(h.open("Cache sessions", "", "A\n\nMemory: From a.", "B"), squashBlank)
	victim := h.Git("rev-parse", "HEAD")
	h.Git("revert", "--no-commit", victim)
	h.Commit("Revert \"Cache sessions (#1)\"\n\nThis reverts commit " + victim + ".\n\nFailover logged everyone out.")
	h.publish()
	h.api.Intercept = func(string) *githubtest.Reply { return &githubtest.Reply{Status: 500} }
	h.onPush().run()
	h.api.Intercept = nil
	h.run()
	h.remembers("main", `Reverted "Cache sessions (#1)": Failover logged everyone out.`)
}

// GitHub fills in the description from a pull request's only commit.
func TestDescriptionThatRepeatsItsCommit(t *testing.T) {
	eachStyle(t, func(h *hub, style string) {
		h.pushDirectly("Start\n\nMemory: Use pip.")
		const trailers = "Memory: Use uv, not pip.\nMemory-Replaces: pip"
		h.merge(h.open("Switch", trailers, "Switch\n\n"+trailers), style)
		s := h.run()
		h.remembers("main", "Use uv, not pip.")
		if log := h.logFile(); strings.Count(log, "Use uv, not pip.") != 1 || strings.Contains(log, "unmatched") {
			h.t.Errorf("want each trailer once in:\n%s\n%s", log, s.log)
		}
	})
}

func TestDescriptionDoesNotUndoAReviewersEdit(t *testing.T) {
	h := newHub(t)
	h.merge(h.open("Title", "Memory: Vague.", "A\n\nMemory: Vague.", "B"), squashCommits, "Vague.", "Clear.")
	h.run()
	h.remembers("main", "Clear.")
}

func TestRebasedPushRaisesNoAlarm(t *testing.T) {
	h := newHub(t)
	h.catchUp()
	for _, message := range []string{"A\n\nMemory: A.", "B", "C"} {
		h.change(message)
		h.Git("commit", "-q", "--amend", "--no-edit", "--date=2026-04-21T10:00:00Z")
	}
	h.publish()
	s := h.onPush().run()
	h.remembers("main", "A.")
	if h.holds(s.log, "!::warning"); s.waited > 7*time.Second {
		t.Errorf("waited %v", s.waited)
	}
}

func TestRevertOfACommitBeyondTheFirstFetch(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		between int
		message string
	}{
		"loose subject": {fetch.FirstDepth, "Undo Cache sessions"},
		"a namesake":    {fetch.FirstDepth, "Revert \"Cache sessions\"\n\nThis reverts commit ID."},
		"far back":      {fetch.SearchDepth, "Revert \"Cache sessions\"\n\nThis reverts commit ID."},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHub(t)
			h.pushDirectly("Cache sessions\n\nMemory: Undone.")
			victim := h.Git("rev-parse", "HEAD")
			h.onPush().run()
			h.buryUnder(c.between)
			if name == "a namesake" {
				h.pushDirectly("Cache sessions\n\nMemory: Stays.")
			} else {
				h.pushDirectly("Other work\n\nMemory: Stays.")
			}
			h.setCheckpoint(h.before)
			h.Git("revert", "--no-commit", victim)
			h.Commit(strings.Replace(c.message, "ID", victim, 1))
			h.publish()
			h.onPush().run()
			h.holds(h.page(), "!Undone.", "Stays.")
		})
	}
}

func TestMergedProposalLongAgo(t *testing.T) {
	t.Parallel()
	for _, style := range []string{mergeCommit, squashBlank} {
		t.Run(style, func(t *testing.T) {
			h := newHub(t)
			h.pushDirectly("A\n\nMemory: Struck later.")
			h.onPush().run("mode=pull-request")
			h.merge(h.onJournalBranch(), style)
			h.onPush().run("mode=pull-request")
			h.strike("Struck later.", "MEMORY.md")
			h.Commit("Strike an entry")
			h.publish()
			h.buryUnder(fetch.FirstDepth)
			h.setCheckpoint(h.Git("rev-parse", "HEAD"))
			h.pushDirectly("B\n\nMemory: B.")
			h.run("mode=pull-request")
			h.remembers(journalBranch, "B.")
			h.holds(h.onRemote("rev-list", "--count", "main.."+journalBranch), "1")
		})
	}
}

func TestProposalMergedWhileMoreArrives(t *testing.T) {
	h := newHub(t)
	h.pushDirectly("A\n\nMemory: Vague.\nDecision: Use queues")
	h.onPush().run("mode=pull-request")
	pull := h.onJournalBranch()
	h.pushDirectly("B\n\nMemory: B.")
	h.onPush().run("mode=pull-request")
	h.merge(pull, squashBlank) // as it was before B
	h.Write("MEMORY.md", strings.Replace(h.Read("MEMORY.md"), "Vague.", "Clear.", 1))
	h.pushDirectly("C\n\nMemory: C.")
	s := h.run("mode=pull-request")
	h.holds(h.onRemote("show", journalBranch+":MEMORY.md"), "Clear.", "!Vague.", "- B.", "- C.")
	h.holds(s.log, "!::warning", "pull/2")
}

func TestNothingIsLostBeforeTheFirstLog(t *testing.T) {
	t.Parallel()
	for _, mode := range []string{"mode=push", "mode=pull-request"} {
		t.Run(mode, func(t *testing.T) {
			h := bareHub(t)
			h.change("Start")
			h.publish()
			h.pushDirectly("A\n\nMemory: A.")
			h.onPush().run(mode)
			h.onRemote("update-ref", "-d", "refs/heads/"+journalBranch)
			h.change("B\n\nMemory: B.")
			h.publish() // over the journal's commit, if there is one
			h.run()
			h.remembers("main", "A.", "B.")
		})
	}
}

func TestPullRequestBehindItsBase(t *testing.T) {
	h := routedHub(t)
	pull := h.open("Title", "", "A")
	h.catchUp()
	h.Write("docs/setup.md", "It is back.\n")
	h.Commit("Restore the setup notes")
	h.publish()
	h.buryUnder(fetch.FirstDepth)
	h.trialMerge(pull)
	h.checkOut("pull_request_target", "refs/heads/main", pull.Base.Commit, payload{"pull_request": pull.Pull}).run()
}

func TestMovedJournal(t *testing.T) {
	h := newHub(t)
	h.pushDirectly("A\n\nMemory: A.")
	h.onPush().run()
	h.merge(h.open("Skipped", "", "B\n\nMemory: B."), squashBlank)
	h.Git("mv", "docs/memory", "notes")
	h.Git("mv", "MEMORY.md", "notes/front.md")
	h.Write(".ctxjournal", "[journal]\nmemory = notes/front.md\nlog = notes/log.md\n")
	h.Write(".gitattributes", "*.md text eol=crlf filter=none\n")
	h.pushDirectly("Move the journal\n\nMemory: C.")
	h.run()
	h.holds(h.onRemote("show", "main:notes/front.md"), "- A.", "- B.", "- C.")
	h.holds(h.onRemote("ls-tree", "-r", "main"), "!MEMORY.md", "!docs/")
}

func TestNoMergeDriverRuns(t *testing.T) {
	h := newHub(t)
	h.Write(".gitattributes", "*.md merge=script filter=script diff=script\n")
	h.pushDirectly("A\n\nMemory: A.")
	h.onPush().run("mode=pull-request")
	h.Write("MEMORY.md", "# Memory\n\n## Pinned\n\n- By hand.\n")
	h.pushDirectly("B\n\nMemory: B.")
	s, ran := h.onPush(), filepath.Join(t.TempDir(), "ran")
	for _, key := range []string{"merge.script.driver", "filter.script.clean", "filter.script.smudge", "diff.script.textconv"} {
		s.git("config", key, "touch '"+filepath.ToSlash(ran)+"'")
	}
	s.run("fix=true")
	h.remembers(journalBranch, "By hand.", "A.", "B.")
	if _, err := os.Stat(ran); err == nil {
		t.Error("a script of the checkout ran")
	}
}

func TestUnreadableJournalFailsNoPullRequest(t *testing.T) {
	h := newHub(t)
	h.Git("rm", "-q", "docs/memory/log.md")
	h.Write("docs/memory/log.md/a.txt", "A folder in the log's place.\n")
	h.pushDirectly("Break the journal")
	h.holds(h.onPull(h.open("Title", "", "A\n\nMemory: A.")).run().log, "::warning", "log.md")
}

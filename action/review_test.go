package action

import (
	"errors"
	"strings"
	"testing"

	"ctxjournal/action/github/githubtest"
	"ctxjournal/internal/files"
)

// routedHub has one sound route, one that broke earlier, and an entry that names the sound one.
func routedHub(t *testing.T) *hub {
	h := newHub(t)
	h.Write("AGENTS.md", "# Agents\n\n- Prompts: `prompts/README.md`\n- Setup: `docs/setup.md`\n")
	h.Write("prompts/README.md", "Each prompt\nhas a file\nof its own.\n")
	h.Write("docs/setup.md", "Run make.\n")
	h.Commit("Add context\n\nMemory: Use pip.\nMemory: Read `prompts/README.md` first.")
	h.Git("rm", "-q", "docs/setup.md")
	h.Commit("Drop the setup notes")
	h.publish()
	h.onPush().run()
	return h
}

func (h *hub) openRename() *githubtest.Pull {
	pull := h.open("Rename prompts", "Memory: Described.", "Use uv\n\nMemory: Use uv.\nMemory-Replaces: Use pip")
	h.Git("mv", "prompts", "llm")
	h.Write("llm/README.md", h.Read("llm/README.md")+"Edited.\n")
	h.Commit("Rename prompts")
	return pull
}

func TestPullRequestIsToldWhatItBreaks(t *testing.T) {
	h := routedHub(t)
	pull := h.openRename()
	trial := h.trialMerge(pull)
	for name, s := range map[string]*step{
		"pull_request":        h.onPull(pull),
		"pull_request_target": h.checkOut("pull_request_target", "refs/heads/main", pull.Base.Commit, payload{"pull_request": pull.Pull}),
		"empty payload":       h.checkOut("pull_request", "refs/pull/1/merge", h.trialMerge(pull), payload{}),
		"merge_group": h.checkOut("merge_group", "refs/heads/gh-readonly-queue/main/pr-1", trial,
			payload{"merge_group": payload{"base_sha": pull.Base.Commit, "head_sha": trial}}),
	} {
		refs := h.onRemote("for-each-ref")
		s.try("sarif=out/routes.sarif", "fix=true")
		if !errors.Is(s.err, ErrBroken) || s.outputs["stale-routes"] != "1" || h.onRemote("for-each-ref") != refs || len(s.requests) > 0 {
			t.Errorf("%s: error %v, outputs %v, calls %q\n%s", name, s.err, s.outputs, s.requests, s.log)
		}
		h.holds(s.log, "::error file=AGENTS.md,line=3,", "!setup.md")
		h.holds(s.summary, "+- Prompts: `llm/README.md`", "will add", "Use uv.", "of 200 lines")
		if name != "empty payload" { // which may be a fork's
			h.holds(s.summary, "will retire")
		}
		if strings.HasPrefix(name, "pull_request") {
			h.holds(s.summary, "Described.")
		}
		sarif, err := files.Tree(s.dir).Read("out/routes.sarif")
		h.check(err)
		h.holds(sarif, "route-moved", "!setup.md")
	}
}

func TestMergeReportsAndRepairsRoutes(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ input, mode, branch, route string }{
		{"fix=false", "mode=auto", "main", "prompts/README.md"},
		{"fix=true", "mode=auto", "main", "llm/README.md"},
		{"fix=true", "mode=pull-request", journalBranch, "llm/README.md"},
	} {
		t.Run(c.input+","+c.mode, func(t *testing.T) {
			h := routedHub(t)
			h.pushDirectly("Work\n\nMemory: Earlier.")
			h.onPush().run(c.mode)
			h.merge(h.openRename(), squashBlank)
			s := h.run(c.input, c.mode)
			h.holds(s.log, "::warning file=AGENTS.md,line=3,", "!setup.md")
			h.holds(h.onRemote("show", c.branch+":AGENTS.md"), c.route)
			h.remembers(c.branch, "Earlier.", "Use uv.", "Described.", "Read `"+c.route+"` first.")
		})
	}
}

func TestFilesPassedOverAreNamed(t *testing.T) {
	h := routedHub(t)
	pull := h.openRename()
	h.Write("vendor/kit/AGENTS.md", "Read `prompts/README.md`.\n")
	h.Commit("Vendor a kit")
	h.merge(pull, squashBlank)
	h.holds(h.run().log, "not checked, as vendored code or test data: vendor/kit/AGENTS.md")
}

func TestOneComment(t *testing.T) {
	h := newHub(t)
	pull := h.open("Title", "", "A")
	if h.onPull(pull).run("comment=true"); len(pull.Comments) > 0 {
		t.Error("commented with nothing to say")
	}
	for _, lesson := range []string{"First.", "Second."} {
		pull.Body = "Memory: " + lesson
		if h.onPull(pull).run("comment=true"); len(pull.Comments) != 1 {
			t.Fatalf("%d comments", len(pull.Comments))
		}
		h.holds(pull.Comments[0].Body, lesson)
	}
}

func TestForksReadOnlyToken(t *testing.T) {
	h := newHub(t)
	h.api.Intercept = func(request string) *githubtest.Reply {
		if strings.HasPrefix(request, "GET") {
			return nil
		}
		return &githubtest.Reply{Status: 403, Body: `{"message":"Resource not accessible by integration"}`}
	}
	h.hook("pre-receive", "exit 1")
	s := h.onPull(fromFork(h.open("Title", "Memory: Described.", "A\n\nMemory-Pinned: From a."))).run("comment=true")
	h.holds(s.summary, "From a.", "!(pinned)", "!Described.")
	h.holds(s.log, "!::error", "!::warning")
}

func TestEntriesThatWait(t *testing.T) {
	h := newHub(t)
	h.pushDirectly("A\n\nMemory: Waiting.")
	h.onPush().run("mode=pull-request")
	h.api.Pulls[0].CreatedAt = h.Now
	pull := h.open("Title", "", "B")
	h.holds(h.onPull(pull).run().summary, "!Waiting.")
	h.Now = h.Now.AddDate(0, 0, daysToWait)
	h.holds(h.onPull(pull).run().summary, "Waiting.", h.api.Pulls[0].URL)
}

package action

import (
	"errors"
	"testing"
)

func TestPullRequestIsToldOfTheNamesThatItTakesOut(t *testing.T) {
	h := newHub(t)
	h.Write("AGENTS.md", "# Agents\n\n- Call `list_jobs()`.\n- Set `RUN_PROFILE`.\n- Call `old_helper()`.\n")
	h.Write("src/jobs.py", "def list_jobs():\n    return queue\n\nprofile = env(\"RUN_PROFILE\")\n")
	h.Write("src/main.py", "def old_helper():\n    pass\n")
	h.Commit("Add context")
	h.Write("src/main.py", "pass\n")
	h.Commit("Drop the helper")
	h.publish()
	pull := h.open("Rework jobs", "")
	h.Write("src/jobs.py", "def list_tasks():\n    return queue\n\nprofile = env(\"RUN_PROFILE\")\n")
	h.Commit("Rename")
	h.Write("src/jobs.py", "def list_tasks():\n    return queue\n")
	h.Commit("Drop the profile")
	h.catchUp() // so that the checkout lacks a file as the pull request has it
	h.Write("src/main.py", "print()\n")
	h.Commit("Print")
	h.publish()
	h.trialMerge(pull)
	for name, s := range map[string]*step{
		"pull_request":        h.onPull(pull),
		"pull_request_target": h.checkOut("pull_request_target", "refs/heads/main", pull.Base.Commit, payload{"pull_request": pull.Pull}),
	} {
		if s.try(); !errors.Is(s.err, ErrBroken) {
			t.Errorf("%s: error %v\n%s", name, s.err, s.log)
		}
		h.holds(s.log, "::error file=AGENTS.md,line=3,", "list_jobs was renamed to list_tasks", "RUN_PROFILE was removed", "!old_helper", "!not traced")
		h.holds(s.summary, "+- Call `list_tasks()`.", "RUN_PROFILE was removed")
	}
}

package action

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ctxjournal/action/github/githubtest"
	"ctxjournal/internal/workflow"
)

// act runs the generated workflow, with this repository's action.yml, in the step's checkout.
func (s *step) act(t *testing.T) (log string, err error) {
	t.Helper()
	rendered, err := workflow.Render("./local", "main")
	s.hub.check(err)
	with := "uses: ./local\n        with:\n          binary: " + os.Getenv("ACT_BINARY")
	for name, content := range map[string]string{
		workflow.File:                strings.ReplaceAll(rendered, "uses: ./local", with),
		"local/action.yml":           readFile(t, "../action.yml"),
		"local/action/get-binary.sh": readFile(t, "get-binary.sh"),
	} {
		s.hub.check(os.MkdirAll(filepath.Dir(filepath.Join(s.dir, name)), 0o777))
		s.hub.check(os.WriteFile(filepath.Join(s.dir, name), []byte(content), 0o666))
	}
	s.git("branch", "main") // act copies no empty folder, and without refs/ the copy is no repository
	event := runner{env: s.env}
	cmd := exec.Command("act", event.getenv("GITHUB_EVENT_NAME"),
		"-P", "ubuntu-latest=-self-hosted", "--action-offline-mode", "--pull=false", "--container-daemon-socket", "-",
		"--no-cache-server", "--cache-server-addr", "127.0.0.1", "--artifact-server-addr", "127.0.0.1",
		"-e", event.getenv("GITHUB_EVENT_PATH"), "-s", "GITHUB_TOKEN="+githubtest.Token,
		"--env", "GITHUB_API_URL="+s.hub.api.URL, "--env", "GITHUB_REPOSITORY="+githubtest.Repository)
	cmd.Dir, cmd.Env = s.dir, slices.DeleteFunc(os.Environ(), func(pair string) bool { return strings.HasPrefix(pair, "ACT_BINARY=") })
	out, err := cmd.CombinedOutput()
	return string(out), err
}

// TestUnderAct is for .ci/action, which gives it a network of its own: act reaches outward at every start.
func TestUnderAct(t *testing.T) {
	if os.Getenv("ACT_BINARY") == "" {
		t.Skip("run .ci/action")
	}
	interfaces, err := net.Interfaces()
	for _, link := range interfaces {
		if link.Flags&net.FlagUp != 0 && link.Flags&net.FlagLoopback == 0 {
			err = fmt.Errorf("%s is up; act may run only with loopback alone", link.Name)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	h := routedHub(t)
	pull := h.openRename()
	trial := h.trialMerge(pull)
	for _, s := range []*step{
		h.onPull(pull),
		h.checkOut("merge_group", "", trial, payload{"merge_group": payload{"base_sha": pull.Base.Commit, "head_sha": trial}}),
	} {
		log, err := s.act(t)
		h.holds(log, "prompts/README.md moved to llm/README.md", "stale-routes=1", "The merge will add", "!route-deleted")
		if err == nil {
			t.Error("a change that breaks a route passed")
		}
	}

	h.merge(pull, squashBlank)
	log, err := h.checkOut("push", "", pull.MergeCommit, payload{"ref": "refs/heads/main", "before": h.before}).act(t)
	if err != nil {
		t.Errorf("%v\n%s", err, log)
	}
	h.holds(log, "captured=2", "commit="+h.onRemote("rev-parse", "main"))
	h.remembers("main", "Use uv.", "Described.", "Read `prompts/README.md` first.")
}

package clienttest

import (
	"context"
	"flag"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

var recordDir = flag.String("record", "", "a `folder`, given in full, that gets each request and each client's output")

// client is how to run one agent, and how its model calls its tools.
// In home, env and the commands, $URL stands for the model's address and $TOP for the repository.
type client struct {
	name    string // as ctxjournal's flags take it
	api     modelAPI
	home    tree     // the user's settings
	env     []string // beside HOME and PATH
	prepare []string // a command to run first, if any
	command []string

	read    func(file string) reply // given the file's full path
	edit    func(file, from, to string) reply
	shell   func(command string) reply
	callMCP func(tool string, args object) reply
	finish  reply // ends the conversation; the zero value ends it with words

	allowCommits []string // flags that let it commit, if it needs any
	allowRetire  []string // flags that approve the MCP tool retire, if it asks
	ownMCPFile   tree     // the user's file that registers the MCP server, where a project cannot

	// What it cannot do, and why. The tests of that are skipped.
	noSettingsBelowTop string
	noCompaction       string
}

const (
	prompt   = "Do the task."
	dummyKey = "dummy-key"
)

var clients = []client{claude, codex, gemini, copilot, opencode, cline}

// forEachClient runs a test for each client, one at a time.
func forEachClient(t *testing.T, test func(t *testing.T, c client)) {
	needSandbox(t)
	for _, c := range clients {
		t.Run(c.name, func(t *testing.T) { test(t, c) })
	}
}

// converse starts a client in a folder of the project, and has the model give the replies and then finish.
// It returns the text of each request: the one at index n follows n replies.
func (p *project) converse(c client, dir string, replies ...reply) []string {
	p.t.Helper()
	if c.finish.tool == "" {
		c.finish.words = "Done."
	}
	m := &model{api: c.api, script: append(slices.Clone(replies), c.finish)}
	server := httptest.NewServer(m)
	defer server.Close()

	fill := strings.NewReplacer("$URL", server.URL, "$TOP", p.top).Replace
	for name, content := range c.home {
		p.write(tree{"~/" + name: fill(content)})
	}
	var output []byte
	var err error
	for _, command := range [][]string{c.prepare, c.command} {
		if command != nil && err == nil {
			output, err = p.start(dir, mapped(c.env, fill), mapped(command, fill))
		}
	}
	server.Close()
	p.record(m, output)
	if err != nil || len(m.requests) != len(m.script) {
		p.t.Fatalf("%s asked for %d of %d replies (error: %v), and printed:\n%s", c.name, len(m.requests), len(m.script), err, output)
	}
	return mapped(m.requests, request.text)
}

// start runs a client's program to its end, and returns what it printed.
func (p *project) start(dir string, env, command []string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(p.t.Context(), 5*time.Minute)
	defer cancel()
	command = withOwnProcesses(command...)
	process := exec.CommandContext(ctx, command[0], command[1:]...)
	process.Dir, process.Env = p.path(dir), append(p.env(), env...)
	return process.CombinedOutput()
}

// record keeps a conversation for a person to read, if -record asks for that.
func (p *project) record(m *model, output []byte) {
	if *recordDir == "" {
		return
	}
	p.conversations++
	dir := filepath.Join(*recordDir, p.t.Name(), fmt.Sprint(p.conversations))
	must(p.t, os.MkdirAll(dir, 0o777))
	must(p.t, os.WriteFile(filepath.Join(dir, "output.txt"), output, 0o666))
	for kind, requests := range map[string][]request{"request": m.requests, "aside": m.asides} {
		for i, body := range requests {
			must(p.t, os.WriteFile(filepath.Join(dir, fmt.Sprintf("%s-%d.json", kind, i)), body, 0o666))
		}
	}
}

func mapped[From, To any](list []From, change func(From) To) []To {
	var changed []To
	for _, item := range list {
		changed = append(changed, change(item))
	}
	return changed
}

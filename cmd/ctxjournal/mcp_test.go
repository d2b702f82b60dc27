package main

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"ctxjournal/internal/gittest"
)

// mcpClient is the SDK's client, talking to the program over its standard input and output.
type mcpClient struct {
	*sdk.ClientSession
	t      *testing.T
	server *exec.Cmd
}

// projectWithLesson is an adopted repository with one entry, about src/pay.go.
func projectWithLesson(t *testing.T) *gittest.Repo {
	r := gittest.New(t)
	r.Write("AGENTS.md", "# Guide\n\nPayments are in `src/pay.go`.\n")
	r.Commit("Start")
	r.Run("ctxjournal", "init")
	r.Commit("Adopt")
	r.Write("src/pay.go", "package pay\n")
	r.Commit("Pay\n\nMemory: Webhooks need an idempotency key.")
	return r
}

func connect(t *testing.T, r *gittest.Repo, dir string) mcpClient {
	server := exec.Command("ctxjournal", "mcp")
	server.Dir, server.Env = dir, r.Env
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), &sdk.CommandTransport{Command: server}, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := session.Close(); err != nil {
			t.Errorf("the server did not end cleanly: %v", err)
		}
	})
	return mcpClient{session, t, server}
}

// call returns a tool's answer. One that reports an error starts with "error: ".
func (c mcpClient) call(tool, arguments string) string {
	result, err := c.CallTool(c.t.Context(), &sdk.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	if err != nil {
		return "error: " + err.Error()
	}
	answer := result.Content[0].(*sdk.TextContent).Text
	if result.IsError {
		return "error: " + answer
	}
	return answer
}

func (c mcpClient) expect(tool, arguments, pattern string) string {
	c.t.Helper()
	answer := c.call(tool, arguments)
	if !regexp.MustCompile(pattern).MatchString(answer) {
		c.t.Errorf("%s %s: got %q, want %s", tool, arguments, answer, pattern)
	}
	return answer
}

func TestMCPDescribesItsToolsBriefly(t *testing.T) {
	r := gittest.New(t)
	listed, err := connect(t, r, r.Dir).ListTools(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	var tools []string
	size := 0
	for _, tool := range listed.Tools {
		schema, _ := json.Marshal(tool.InputSchema)
		size += len(tool.Name) + len(tool.Description) + len(schema)
		tools = append(tools, fmt.Sprint(tool.Name, " ", tool.Annotations.ReadOnlyHint, " ", strings.Contains(tool.Description, "Read-only")))
	}
	want := []string{"check true true", "recall true true", "remember false false", "retire false false", "review true true"}
	if !slices.Equal(tools, want) {
		t.Errorf("got %q", tools)
	}
	if size > 1800 { // about 450 tokens
		t.Errorf("the tools take %d bytes to describe", size)
	}
}

func TestMCPFollowsTheRepositoryAndWritesOnlyTheJournal(t *testing.T) {
	r := projectWithLesson(t)
	c := connect(t, r, filepath.Join(r.Dir, "src"))
	id, _, _ := strings.Cut(c.expect("recall", `{"query": "are webhooks idempotent?"}`, `^\w{8} \S+ Webhooks need`), " ")
	c.expect("recall", `{"query": "pay.go"}`, "Webhooks need")
	c.expect("recall", `{"query": "src/pay.go webhook"}`, "Webhooks need")
	c.expect("recall", `{"query": "adopt"}`, `^nothing is remembered about adopt; "history": true`)
	c.expect("recall", `{"query": "adopt", "history": true}`, `^commit \w+ \S+ Adopt$`)
	c.expect("check", `{}`, "^no problems")
	c.expect("review", `{}`, "^No entry is in doubt")

	r.Git("rm", "-q", "src/pay.go")
	r.Write("src/ledger.txt", "The accounts.\n")
	head := r.Commit("Drop payments\n\nMemory: The ledger closes at midnight.")
	c.expect("recall", `{"query": "ledger"}`, "closes at midnight")
	c.expect("check", `{}`, `(?s)AGENTS.md:3.*src/pay.go`)
	c.expect("review", `{}`, `(?s)^`+id+`.*src/pay.go, which was deleted`)
	if changed := r.Git("status", "--porcelain", "--ignored"); changed != "" {
		t.Errorf("the read-only tools changed %s", changed)
	}

	c.expect("retire", `{"ids": ["`+id+`"]}`, "^retired "+id)
	c.expect("remember", `{"text": "Refunds take five days.", "paths": ["ledger.txt"]}`, `^remembered \w{8}`)
	c.expect("recall", `{"query": "src/ledger.txt refunds"}`, "Refunds take")
	for line := range strings.Lines(r.Git("status", "--porcelain", "--ignored")) {
		if file := strings.Fields(line)[1]; file != "MEMORY.md" && !strings.HasPrefix(file, "docs/memory/") {
			t.Errorf("changed %s", file)
		}
	}
	if r.Git("diff", "--cached", "--name-only") != "" || r.Git("rev-parse", "HEAD") != head {
		t.Error("something was staged or committed")
	}
	r.Commit("Next")
	if page := r.Git("show", "HEAD:MEMORY.md"); !strings.Contains(page, "Refunds take") || strings.Contains(page, "Webhooks") {
		t.Errorf("the page is %s", page)
	}
}

func TestMCPAnswersBadArgumentsWithAnError(t *testing.T) {
	r := projectWithLesson(t)
	c := connect(t, r, r.Dir)
	for _, bad := range [][3]string{
		{"recall", `{}`, "query"},
		{"recall", `{"query": 4}`, "string"},
		{"recall", `[1]`, "arguments"},
		{"remember", `{"text": " "}`, "give the lesson"},
		{"remember", `{"text": "Refunds are slow.", "paths": ["../outside"]}`, "not in the work tree"},
		{"remember", `{"text": "Refunds are slow.", "until": "soon"}`, "YYYY-MM-DD"},
		{"retire", `{"ids": []}`, "give the id"},
		{"retire", `{"ids": ["00000000"]}`, "no entry has"},
		{"check", `{"fix": true}`, "fix"},
		{"forget", `{}`, "unknown tool"},
	} {
		c.expect(bad[0], bad[1], "^error: .*"+bad[2])
	}
	c.expect("recall", `{"query": "webhook"}`, "Webhooks need")
	if changed := r.Git("status", "--porcelain"); changed != "" {
		t.Errorf("changed %s", changed)
	}
}

func TestMCPStartsOutsideARepository(t *testing.T) {
	r, dir := gittest.New(t), t.TempDir()
	c := connect(t, r, dir)
	c.expect("recall", `{"query": "webhook"}`, "^error: .*"+filepath.Base(dir)+": not inside a git work tree")
	r.Git("init", "-q", dir)
	c.expect("recall", `{"query": "webhook"}`, "^nothing is remembered")
	c.expect("remember", `{"text": "Refunds are slow."}`, "^error: .*ctxjournal init")
}

func TestMCPLosesNothingToConcurrentCalls(t *testing.T) {
	const lessons = 8
	r := projectWithLesson(t)
	message := "Many\n"
	for n := range lessons {
		message += fmt.Sprintf("\nMemory: Queue%d is old.", n)
	}
	r.Write("queue.txt", "1\n")
	r.Commit(message)
	c := connect(t, r, r.Dir)
	var calls sync.WaitGroup
	for n := range lessons {
		calls.Go(func() {
			id, _, _ := strings.Cut(c.expect("recall", fmt.Sprintf(`{"query": "Queue%d"}`, n), "is old"), " ")
			c.expect("retire", `{"ids": ["`+id+`"]}`, "^retired")
		})
		calls.Go(func() { c.expect("remember", fmt.Sprintf(`{"text": "Topic%d is new."}`, n), "^remembered") })
	}
	calls.Wait()
	r.Commit("Next")
	if page := r.Read("MEMORY.md"); strings.Count(page, "is new") != lessons || strings.Contains(page, "is old") {
		t.Errorf("the page is %s", page)
	}
}

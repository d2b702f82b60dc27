// Package agenthook is how ctxjournal talks to the hooks of coding agents: what each client's settings need, what it sends,
// and how it is answered. It also keeps what a hook knows between its runs. What to say is decided in internal/app.
//
// Each client is one value in this file.
package agenthook

import (
	"slices"
	"sync"

	"ctxjournal/internal/agentconfig"
	"ctxjournal/internal/text"
)

// Client is one coding agent's program.
type Client struct {
	agentconfig.Settings // that hold its hooks

	StartLimit, ToolLimit int      // the bytes of a hook's text that reach the model whole, at the start and with a tool's result
	SkipsGitHooks         bool     // commits from its shell run none
	BareSubagents         []string // the kinds of subagent that load no context files

	needsTop     bool   // it finds File only when it is started at the top of the repository
	personalFile string // the user's own settings, if those are the only ones that it finds from a subfolder
	read         func(input []byte) (Event, error)
	answers      answerForm
	failed       func(Event) bool // tells from the output that a command failed, where the event has no field for that
	startVar     string           // the environment variable that holds the folder in which it was started
}

// All returns the clients.
func All() []*Client { return table() }

var table = sync.OnceValue(func() []*Client {
	return []*Client{claude(), codex(), gemini(), copilot(), cline(), opencode()}
})

// AllSettings returns the clients' settings.
func AllSettings() (all []agentconfig.Settings) {
	for _, c := range All() {
		all = append(all, c.Settings)
	}
	return all
}

// Find returns the client of that name, or nil.
func Find(name string) *Client {
	if i := slices.IndexFunc(All(), func(c *Client) bool { return c.Name == name }); i >= 0 {
		return All()[i]
	}
	return nil
}

func hooksIn(name, title, file string, l layout) agentconfig.Settings {
	return agentconfig.Settings{Name: name, Title: title, File: file, Format: hookFormat{name, l}}
}

var (
	failedExitCode = text.Pattern(`(?im)^Exit Code: *-?[1-9]|\bwith exit code -?[1-9]\d*>`)

	// errorLine is how compilers, test runners and shells start a line about an error.
	errorLine = text.Pattern(`(?m)^(?:(?i:error|fatal|panic)\b[^\s(=.]*:|(?:--- )?FAIL|ERROR\b|npm (?:ERR|error)|E   |Traceback |[\w.]+(?:Error|Exception)\b:|make.*: \*\*\* )` +
		`|^\S+ (?:fatal )?error\b[ \w]*:|^\S+:\d+:\d+: |^[\w.-]+: (?:\(\d+\)|cannot|could not|failed) |: (?:command not found|No such file or directory|Permission denied)$`)
)

// statesFailure is for a client that puts the exit status in the output.
func statesFailure(e Event) bool { return failedExitCode().MatchString(e.output) }

// looksFailed is for a client that gives no exit status.
func looksFailed(e Event) bool { return !e.onlyReads() && errorLine().MatchString(e.output) }

// claudeFileHook is the one hook that `init --claude-hook` adds.
var claudeFileHook = hook{event: "PreToolUse", matcher: "Read|Edit|Write"}

func claude() *Client {
	return &Client{
		Settings: claudeHooks(hook{event: "SessionStart"}, hook{event: "SubagentStart"}, claudeFileHook,
			hook{event: "PostToolUse", matcher: "Bash"}, hook{event: "PostToolUseFailure", matcher: "Bash"}),
		needsTop: true, personalFile: ".claude/settings.local.json",
		StartLimit: 10_000, ToolLimit: 10_000, BareSubagents: []string{"Explore", "Plan"},
		read: readClaudeEvent, answers: nestedAnswer, startVar: "CLAUDE_PROJECT_DIR",
	}
}

func claudeHooks(hooks ...hook) agentconfig.Settings {
	return hooksIn("claude", "Claude Code", ".claude/settings.json", hookList{options: `"timeout":10`, hooks: hooks})
}

// ClaudeFilesOnly is Claude Code's settings with no hook but the one for its file tools.
func ClaudeFilesOnly() agentconfig.Settings { return claudeHooks(claudeFileHook) }

func codex() *Client {
	settings := hooksIn("codex", "Codex", ".codex/hooks.json", hookList{options: `"timeout":10,"additionalContextLimit":10000`, hooks: []hook{
		{event: "SessionStart"}, {event: "PostToolUse", matcher: "Bash|Edit|Write"},
	}})
	settings.Advice = "Codex runs new hooks only after you have reviewed them: start it in a terminal once."
	return &Client{
		Settings:   settings,
		StartLimit: 40_000, ToolLimit: 40_000, // four bytes for each token of additionalContextLimit
		read: readClaudeEvent, answers: nestedAnswer, failed: looksFailed,
	}
}

func gemini() *Client {
	return &Client{
		Settings: hooksIn("gemini", "Gemini CLI", ".gemini/settings.json", hookList{options: `"timeout":10000`, hooks: []hook{
			{event: "SessionStart"}, {event: "AfterTool", matcher: "read_file|replace|write_file|run_shell_command"},
		}}),
		needsTop: true, StartLimit: 40_000, ToolLimit: 10_000, SkipsGitHooks: true,
		read: readClaudeEvent, answers: nestedAnswer, failed: statesFailure,
	}
}

func copilot() *Client {
	return &Client{
		Settings:   hooksIn("copilot", "Copilot CLI", ".github/hooks/ctxjournal.json", copilotEvents{"sessionStart", "postToolUse", "preCompact"}),
		StartLimit: 30_000, ToolLimit: 10_000,
		read: readCopilotEvent, answers: flatAnswer, failed: statesFailure,
	}
}

// Running returns the client that is really running a hook of c's: Copilot also runs the hooks in Claude's settings.
// It then sends Claude's events, and takes either form of answer, depending on the event.
func (c *Client) Running(getenv func(string) string) *Client {
	if c.Name != "claude" || getenv("COPILOT_PROJECT_DIR") == "" {
		return c
	}
	guest := copilot()
	guest.read, guest.answers = readClaudeEvent, nestedAnswer|flatAnswer
	return guest
}

func cline() *Client {
	return &Client{
		Settings:   hooksIn("cline", "Cline", ".cline/plugins/ctxjournal.js", ownFile(clinePlugin)),
		StartLimit: 40_000, ToolLimit: 40_000,
		read: readClineEvent, answers: clineAnswer,
	}
}

func opencode() *Client {
	return &Client{
		Settings:   hooksIn("opencode", "opencode", ".opencode/plugins/ctxjournal.js", ownFile(opencodePlugin)),
		StartLimit: 40_000, ToolLimit: 40_000,
		read: readClaudeEvent, answers: nestedAnswer, // the plugin speaks as Claude does
	}
}

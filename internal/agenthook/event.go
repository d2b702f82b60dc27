package agenthook

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// Moment is the point of a conversation at which a hook runs.
type Moment int

// The moments.
const (
	Other      Moment = iota // one at which there is nothing to do
	Start                    // the conversation is new, or was cleared or compacted
	Resume                   // it goes on with all that it had
	Compacting               // it is about to be compacted, and no hook follows that
	Tool                     // the agent uses a tool
)

// Event is what a client tells its hook, in terms that all clients share.
type Event struct {
	Moment Moment
	Name   string // the client's own name for it

	Session                string // "" if the client gave none
	Subagent, SubagentKind string // "" for the main agent
	Dir, StartDir          string // where the agent is, and where it was started; either may be ""

	Files    []string // that a tool reads or edits
	Commands []string // that it runs in the shell
	Failure  string   // their output, if they failed

	output  string // of the commands
	workdir string // where the tool was told to run them
}

// inputLimit is in bytes. The input for a tool that writes a file holds the whole file.
const inputLimit = 64 << 20

// Read reads the event that a client sends on standard input.
func (c *Client) Read(stdin io.Reader, getenv func(string) string) (Event, error) {
	var input json.RawMessage
	var event Event
	err := json.NewDecoder(io.LimitReader(stdin, inputLimit)).Decode(&input)
	if err == nil {
		event, err = c.read(input)
	}
	if _, isOtherShape := errors.AsType[*json.UnmarshalTypeError](err); isOtherShape { // the decoder's message would list our own fields
		err = errors.New("this JSON is not an event of that agent")
	}
	if err != nil {
		return event, fmt.Errorf("recall --hook %s reads the agent's event as JSON on standard input: %w", c.Name, err)
	}
	if c.failed != nil && len(event.Commands) > 0 && c.failed(event) {
		event.Failure = event.output
	}
	if c.startVar != "" {
		event.StartDir = getenv(c.startVar)
	}
	return event, nil
}

// readClaudeEvent reads the form that Claude Code, Codex and Gemini share.
func readClaudeEvent(input []byte) (Event, error) {
	var sent struct {
		Name        string          `json:"hook_event_name"`
		Source      string          `json:"source"`
		Session     string          `json:"session_id"`
		Agent       string          `json:"agent_id"`
		AgentKind   string          `json:"agent_type"`
		Dir         string          `json:"cwd"`
		Input       json.RawMessage `json:"tool_input"`
		Response    json.RawMessage `json:"tool_response"`
		Result      json.RawMessage `json:"tool_result"`
		Error       string          `json:"error"`
		Interrupted bool            `json:"is_interrupt"`
	}
	err := json.Unmarshal(input, &sent)
	e := Event{Name: cmp.Or(sent.Name, "PreToolUse"), Session: sent.Session, Subagent: sent.Agent, SubagentKind: sent.AgentKind, Dir: sent.Dir}
	switch {
	case sent.Input != nil:
		e.useTool(sent.Input)
		if len(e.Commands) > 0 && !sent.Interrupted {
			e.Failure, e.output = sent.Error, outputIn(sent.Response)+outputIn(sent.Result)
		}
	case e.Name == "SessionStart" || e.Name == "SubagentStart":
		e.Moment = startFrom(sent.Source)
	}
	return e, err
}

func startFrom(source string) Moment {
	if source == "resume" {
		return Resume
	}
	return Start
}

// readCopilotEvent tells Copilot's events apart by their fields, since they have no name.
func readCopilotEvent(input []byte) (Event, error) {
	var sent struct {
		SessionID, Cwd, Source, Trigger string
		Prompt, Reason, StopReason      string
		ToolArgs, ToolResult            json.RawMessage
	}
	err := json.Unmarshal(input, &sent)
	e := Event{Moment: startFrom(sent.Source), Session: sent.SessionID, Dir: sent.Cwd}
	switch {
	case sent.ToolArgs != nil:
		e.useTool(sent.ToolArgs)
		e.output = outputIn(sent.ToolResult)
	case sent.Trigger != "":
		e.Moment = Compacting
	case sent.Prompt+sent.Reason+sent.StopReason != "": // a prompt, the end of a session, or the end of a turn
		e.Moment = Other
	}
	return e, err
}

// readClineEvent reads the form that Cline gives to a hook's program, which the plugin uses too.
func readClineEvent(input []byte) (Event, error) {
	type call struct{ Input, Output json.RawMessage }
	var sent struct {
		HookName, TaskID string
		WorkspaceRoots   []string
		Agent            string `json:"agent_id"`
		Parent           string `json:"parent_agent_id"`
		Before           *call  `json:"tool_call"`
		After            *call  `json:"tool_result"`
	}
	err := json.Unmarshal(input, &sent)
	e := Event{Session: sent.TaskID, Dir: cmp.Or(sent.WorkspaceRoots...)}
	if sent.Parent != "" {
		e.Subagent = sent.Agent
	}
	if sent.HookName == "agent_start" {
		e.Moment = Start
	}
	if tool := cmp.Or(sent.After, sent.Before); tool != nil {
		e.useTool(tool.Input)
		for _, ran := range decodeLoosely[[]clineRun](tool.Output) {
			if !ran.Success && len(e.Commands) > 0 {
				e.Failure += ran.Result + "\n" + ran.Error + "\n"
			}
		}
	}
	return e, err
}

// clineRun is the outcome of one of the commands in a call of Cline's shell tool.
type clineRun struct {
	Result, Error string
	Success       bool
}

// toolInput has each name under which some client's tool takes a file, a command or a patch.
type toolInput struct {
	FilePath     string `json:"file_path"`
	NotebookPath string `json:"notebook_path"`
	CamelPath    string `json:"filePath"`
	Path         string
	Files        []struct{ Path string }

	Command  string
	Commands []string
	Workdir  string
	DirPath  string `json:"dir_path"`

	Input, PatchText string
}

// useTool fills in what a tool was given. Some clients send that as a string, which holds JSON or a patch.
func (e *Event) useTool(raw json.RawMessage) {
	asString := decodeLoosely[string](raw)
	if asString != "" {
		raw = json.RawMessage(asString)
	}
	in := decodeLoosely[toolInput](raw)
	e.Moment, e.Files = Tool, []string{in.FilePath, in.NotebookPath, in.CamelPath, in.Path}
	for _, file := range in.Files {
		e.Files = append(e.Files, file.Path)
	}
	for _, patch := range []string{asString, in.Input, in.PatchText, in.Command} {
		e.Files = append(e.Files, filesInPatch(patch)...)
	}
	e.Files = slices.DeleteFunc(e.Files, func(file string) bool { return file == "" })
	e.Commands = slices.DeleteFunc(append(in.Commands, in.Command), func(command string) bool { return command == "" || isPatch(command) })
	e.workdir = cmp.Or(in.Workdir, in.DirPath)
}

// outputIn returns the text of a tool's result, which is a string or an object.
func outputIn(raw json.RawMessage) string {
	type result struct {
		LlmContent, TextResultForLlm string
		SnakeResult                  string `json:"text_result_for_llm"`
	}
	r := decodeLoosely[result](raw)
	return strings.TrimSpace(decodeLoosely[string](raw) + r.LlmContent + r.TextResultForLlm + r.SnakeResult)
}

// decodeLoosely decodes as much of a value as has the expected shape. Each tool has its own, and most of them do not concern us.
func decodeLoosely[T any](raw json.RawMessage) (value T) {
	_ = json.Unmarshal(raw, &value)
	return value
}

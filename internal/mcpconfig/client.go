// Package mcpconfig registers `ctxjournal mcp` in the project settings of coding agents, and takes it out again.
package mcpconfig

import (
	"fmt"
	"strings"

	"ctxjournal/internal/files"
)

// serverName is the key of our entry among a client's servers.
const serverName = "ctxjournal"

// Client is one coding agent's program.
type Client struct {
	Name   string // as internal/agents knows it
	Title  string
	File   string // the project file that lists its servers; "" if it has none
	Advice string // what the user must still do

	format format
}

// format is the way that a file lists servers. Each method takes the file's content.
type format interface {
	has(content string) (bool, error)
	add(content string, command []string) (string, error)
	remove(content string) (string, error) // "" if nothing else is left
}

// All returns the clients. Two may share a file.
func All() []Client {
	usual := jsonServers{"mcpServers", commandAndArgs}
	return []Client{
		{"claude", "Claude Code", ".mcp.json", "Claude Code asks once whether to use the server; answer yes.", usual},
		{"codex", "Codex", ".codex/config.toml", "Codex reads .codex/config.toml only in a folder that you have trusted.", tomlServers{}},
		{"gemini", "Gemini CLI", ".gemini/settings.json", "Gemini CLI finds the server only when it is started at the top of the repository.", usual},
		{"copilot", "Copilot CLI", ".mcp.json", "", usual},
		{"cursor", "Cursor", ".cursor/mcp.json", "", usual},
		{"opencode", "opencode", "opencode.json", "", jsonServers{"mcp", localCommand}},
		{"cline", "Cline", "", `Cline has no project file for MCP servers. Add "ctxjournal": {"command": "ctxjournal", "args": ["mcp"]} ` +
			`under "mcpServers" in ~/.cline/data/settings/cline_mcp_settings.json.`, nil},
	}
}

// Names lists the clients' names.
func Names() (names []string) {
	for _, c := range All() {
		names = append(names, c.Name)
	}
	return names
}

// IsSet reports whether the client's file lists the server.
func (c Client) IsSet(in files.Snapshot) bool {
	if c.File == "" {
		return false
	}
	content, _ := in.Read(c.File) // a file that cannot be read or parsed starts no server
	has, _ := c.format.has(content)
	return has
}

// Add lists the server in the client's file. It leaves an entry alone that is there already, which the user may have adapted.
// program is the command that starts ctxjournal.
func (c Client) Add(draft *files.Draft, program string) error {
	if c.File == "" {
		return nil
	}
	content, _, err := files.ReadOrEmpty(draft, c.File)
	if err != nil {
		return err
	}
	has, err := c.format.has(content)
	if has {
		return nil
	}
	if err == nil {
		content, err = c.format.add(content, append(strings.Fields(program), "mcp"))
	}
	if err != nil {
		return fmt.Errorf("%s: %w; correct it first", c.File, err)
	}
	return draft.Write(c.File, content)
}

// Remove takes the server out of the client's file, and deletes a file that holds nothing else.
func (c Client) Remove(draft *files.Draft) error {
	if !c.IsSet(draft) {
		return nil
	}
	before, _ := draft.Read(c.File) // IsSet has read it
	after, err := c.format.remove(before)
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w", c.File, err)
	case after == "":
		return draft.Remove(c.File)
	}
	return draft.Write(c.File, after)
}

// quotedList writes plain words as an array, which is the same in JSON and in TOML.
func quotedList(words []string) string { return `["` + strings.Join(words, `", "`) + `"]` }

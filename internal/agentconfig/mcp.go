package agentconfig

import "strings"

// serverName is the key of our entry among an agent's servers.
const serverName = "ctxjournal"

// MCP lists where each agent looks for MCP servers. Two may share a file.
func MCP() []Settings {
	usual := jsonServers{"mcpServers", commandAndArgs}
	return []Settings{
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

// serverCommand is the words of the command that starts the server.
func serverCommand(program string) []string { return append(strings.Fields(program), "mcp") }

// quotedList writes plain words as an array, which is the same in JSON and in TOML.
func quotedList(words []string) string { return `["` + strings.Join(words, `", "`) + `"]` }

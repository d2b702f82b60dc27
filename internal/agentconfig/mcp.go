package agentconfig

import "strings"

// serverName is the key of our entry among an agent's servers.
const serverName = "ctxjournal"

// MCP lists where each agent looks for MCP servers. Two may share a file.
func MCP() []Settings {
	usual := jsonServers{"mcpServers", commandAndArgs}
	return []Settings{
		{
			Name: "claude", Title: "Claude Code", File: ".mcp.json", Format: usual,
			Advice: "Claude Code asks once whether to use the server; answer yes.",
		},
		{
			Name: "codex", Title: "Codex", File: ".codex/config.toml", Format: tomlServers{},
			Advice: "Codex reads .codex/config.toml only in a folder that you have trusted.",
		},
		{
			Name: "gemini", Title: "Gemini CLI", File: ".gemini/settings.json", Format: usual,
			Advice: "Gemini CLI finds the server only when it is started at the top of the repository.",
		},
		{Name: "copilot", Title: "Copilot CLI", File: ".mcp.json", Format: usual},
		{Name: "cursor", Title: "Cursor", File: ".cursor/mcp.json", Format: usual},
		{Name: "opencode", Title: "opencode", File: "opencode.json", Format: jsonServers{"mcp", localCommand}},
		{
			Name: "cline", Title: "Cline",
			Advice: `Cline has no project file for MCP servers. Add "ctxjournal": {"command": "ctxjournal", "args": ["mcp"]} ` +
				`under "mcpServers" in ~/.cline/data/settings/cline_mcp_settings.json.`,
		},
	}
}

// serverCommand is the words of the command that starts the server.
func serverCommand(program string) []string { return append(strings.Fields(program), "mcp") }

// quotedList writes plain words as an array, which is the same in JSON and in TOML.
func quotedList(words []string) string { return `["` + strings.Join(words, `", "`) + `"]` }

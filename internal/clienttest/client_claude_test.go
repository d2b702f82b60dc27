package clienttest

var claude = client{
	name: "claude",
	api:  messagesAPI,
	env:  []string{"ANTHROPIC_BASE_URL=$URL", "ANTHROPIC_API_KEY=" + dummyKey, "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1"},
	command: []string{
		packageDir + "@anthropic-ai/claude-code-linux-x64/claude", "-p", prompt, "--allowedTools", "Read,Edit,Write,Bash,mcp__ctxjournal",
	},

	read: func(file string) reply { return reply{tool: "Read", args: object{"file_path": file}} },
	edit: func(file, from, to string) reply {
		return reply{tool: "Edit", args: object{"file_path": file, "old_string": from, "new_string": to}}
	},
	shell:   func(command string) reply { return reply{tool: "Bash", args: object{"command": command}} },
	callMCP: func(tool string, args object) reply { return reply{tool: "mcp__ctxjournal__" + tool, args: args} },
}

package clienttest

const clineProgram = packageDir + "@cline/cli-linux-x64/bin/cline"

var cline = client{
	name:    "cline",
	api:     chatAPI,
	env:     []string{"CLINE_NO_AUTO_UPDATE=1"},
	prepare: []string{clineProgram, "auth", "-p", "openai-compatible", "-k", dummyKey, "-m", "scripted", "-b", "$URL/v1"},
	command: []string{clineProgram, prompt},

	read: func(file string) reply {
		return reply{tool: "read_files", args: object{"files": []object{{"path": file}}}}
	},
	edit: func(file, from, to string) reply {
		return reply{tool: "editor", args: object{"path": file, "old_text": from, "new_text": to}}
	},
	shell: func(command string) reply {
		return reply{tool: "run_commands", args: object{"commands": []string{command}}}
	},
	callMCP: func(tool string, args object) reply { return reply{tool: "ctxjournal__" + tool, args: args} },
	finish:  reply{tool: "submit_and_exit", args: object{"summary": "The task is done.", "verified": true}},

	ownMCPFile:   tree{"~/.cline/data/settings/cline_mcp_settings.json": `{"mcpServers": {"ctxjournal": {"command": "ctxjournal", "args": ["mcp"]}}}`},
	noCompaction: "neither a large token count nor a long conversation makes the Cline CLI compact",
}

package clienttest

var gemini = client{
	name: "gemini",
	api:  geminiAPI,
	home: tree{
		".gemini/settings.json":       `{"security": {"auth": {"selectedType": "gemini-api-key"}}, "privacy": {"usageStatisticsEnabled": false}}`,
		".gemini/trustedFolders.json": `{"$TOP": "TRUST_FOLDER"}`,
	},
	env: []string{
		"GOOGLE_GEMINI_BASE_URL=$URL", "GEMINI_API_KEY=" + dummyKey,
		"GEMINI_CLI_NO_RELAUNCH=true", "NODE_COMPILE_CACHE=/scratch/gemini", // for a quicker start
	},
	command: []string{packageDir + ".bin/gemini", "--model", "gemini-2.5-pro", "--approval-mode", "yolo", "-p", prompt},

	read: func(file string) reply { return reply{tool: "read_file", args: object{"file_path": file}} },
	edit: func(file, from, to string) reply {
		return reply{tool: "replace", args: object{"file_path": file, "old_string": from, "new_string": to, "instruction": "Change it"}}
	},
	shell:   func(command string) reply { return reply{tool: "run_shell_command", args: object{"command": command}} },
	callMCP: func(tool string, args object) reply { return reply{tool: "mcp_ctxjournal_" + tool, args: args} },

	noSettingsBelowTop: "Gemini CLI reads .gemini/settings.json in its start folder only",
	noCompaction:       "no hook of Gemini CLI tells that it has compacted a conversation",
}

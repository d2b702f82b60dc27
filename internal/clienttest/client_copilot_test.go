package clienttest

var copilot = client{
	name: "copilot",
	api:  chatAPI,
	home: tree{".copilot/config.json": `{"trustedFolders": ["$TOP"]}`},
	env: []string{
		"COPILOT_OFFLINE=true", "COPILOT_AUTO_UPDATE=false",
		"COPILOT_PROVIDER_BASE_URL=$URL/v1", "COPILOT_PROVIDER_API_KEY=" + dummyKey, "COPILOT_MODEL=scripted",
		"XDG_CACHE_HOME=/scratch/copilot", // it unpacks itself there, once for all the tests
	},
	command: []string{packageDir + "@github/copilot-linux-x64/copilot", "-p", prompt, "--allow-all-tools"},

	read: func(file string) reply { return reply{tool: "view", args: object{"path": file}} },
	edit: func(file, from, to string) reply {
		return reply{tool: "edit", args: object{"path": file, "old_str": from, "new_str": to}}
	},
	shell: func(command string) reply {
		return reply{tool: "bash", args: object{"command": command, "description": "Run it"}}
	},
	callMCP: func(tool string, args object) reply { return reply{tool: "ctxjournal-" + tool, args: args} },
}

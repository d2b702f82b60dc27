package clienttest

var opencode = client{
	name: "opencode",
	api:  chatAPI,
	home: tree{".config/opencode/opencode.json": `{
		"model": "scripted/scripted",
		"provider": {"scripted": {
			"npm": "@ai-sdk/openai-compatible",
			"options": {"baseURL": "$URL/v1", "apiKey": "` + dummyKey + `"},
			"models": {"scripted": {"limit": {"context": 200000, "output": 8000}}}
		}}
	}`},
	env:     []string{"OPENCODE_DISABLE_MODELS_FETCH=1", "OPENCODE_DISABLE_AUTOUPDATE=1", "npm_config_offline=true"},
	command: []string{packageDir + "opencode-linux-x64/bin/opencode", "run", prompt},

	read: func(file string) reply { return reply{tool: "read", args: object{"filePath": file}} },
	edit: func(file, from, to string) reply {
		return reply{tool: "edit", args: object{"filePath": file, "oldString": from, "newString": to}}
	},
	shell: func(command string) reply {
		return reply{tool: "bash", args: object{"command": command, "description": "Run it"}}
	},
	callMCP: func(tool string, args object) reply { return reply{tool: "ctxjournal_" + tool, args: args} },
}

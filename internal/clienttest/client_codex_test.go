package clienttest

var codex = client{
	name: "codex",
	api:  responsesAPI,
	home: tree{".codex/config.toml": `
model = "scripted"
model_provider = "scripted"
check_for_update_on_startup = false
allow_login_shell = false

[model_providers.scripted]
name = "scripted"
base_url = "$URL/v1"
env_key = "SCRIPTED_KEY"
wire_api = "responses"

[projects."$TOP"]
trust_level = "trusted"

[analytics]
enabled = false
`},
	env: []string{"SCRIPTED_KEY=" + dummyKey},
	// The last flag stands in for the review of the hooks, which a user does once in a terminal.
	command: []string{packageDir + ".bin/codex", "exec", prompt, "--sandbox", "workspace-write", "--dangerously-bypass-hook-trust"},

	read: func(file string) reply { return codexShell("sed -n 1,200p " + file) }, // it has no tool for reading
	edit: func(file, from, to string) reply {
		return codexShell("apply_patch <<'END'\n*** Begin Patch\n*** Update File: " + file + "\n@@\n-" + from + "\n+" + to + "\n*** End Patch\nEND")
	},
	shell: codexShell,
	callMCP: func(tool string, args object) reply {
		return reply{namespace: "mcp__ctxjournal", tool: tool, args: args}
	},

	allowCommits: []string{"--add-dir", "$TOP/.git"}, // its sandbox makes .git read-only
	allowRetire:  []string{"--config", `mcp_servers.ctxjournal.tools.retire.approval_mode="approve"`},
}

func codexShell(command string) reply {
	return reply{tool: "exec_command", args: object{"cmd": command, "yield_time_ms": 30_000}}
}

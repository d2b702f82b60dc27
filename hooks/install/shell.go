package install

import (
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/text"
)

// Hook files reach the program through one script in the git directory, the runner. It alone
// holds the program's path, and a clone that never ran init has none, so the line that loads it is safe anywhere.
const (
	runnerPath = "ctxjournal/hook.sh"
	lineMarker = " # added by ctxjournal init"
	shebang    = "#!/bin/sh\n"

	// portableShebang starts one more program, and is the only one that pre-commit can follow on Windows.
	portableShebang = "#!/usr/bin/env sh\n"

	// runnerAnywhere finds the runner from a folder that other clones use too.
	runnerAnywhere = "$(git rev-parse --git-common-dir)/" + runnerPath
	// runnerNearby finds it from .git/hooks, without starting a process.
	runnerNearby = "${0%" + anySlash + "*}/../" + runnerPath
)

func quote(word string) string { return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'" }

// skipIdleCode is shell code that returns early from a hook with nothing to do, which spares most commits two starts of the program.
// prepare-commit-msg has no work unless a revert or cherry-pick is under way or has left its marker.
// commit-msg has none unless a line opens with a key that could be one of ours, or has one of ours in Markdown or after a typed line end.
const skipIdleCode = `case $1 in ` +
	`prepare-commit-msg) [ -e "${2%/*}/MERGE_MSG" ] || [ -e "${2%/*}/` + MarkerFile + `" ] || return 0;; ` +
	`commit-msg) { read -r ctxjournal; while :; do ` +
	`case $ctxjournal in *Memory:*|*Memory[-*_]*:*|*"# Memory"*|*"*Memory*"*|*\\nDecision:*) break;; esac; read -r ctxjournal || [ -n "$ctxjournal" ] || return 0; ` +
	`case ${ctxjournal%%:*} in "$ctxjournal"|"#"*|*" "[!\ ]*|*-[Bb]y|*-[Ii]d|Fixes|Closes|Refs) ;; *) break;; esac; done; } <"$2";; esac; `

// MarkerFile is what prepare-commit-msg leaves in the git directory for post-commit.
const MarkerFile = "ctxjournal-marker"

// hookFunctionCode is shell code that defines ctxjournal_hook NAME ARGS, which fails only when pre-commit asks to stop the commit.
func hookFunctionCode(program string) string {
	return `ctxjournal_hook() { ` + skipIdleCode + `if ` + findProgramCode(program) + `; then "$ctxjournal" hook "$@" || [ "$? $1" != "1 pre-commit" ]; ` +
		`elif [ "$1" = post-commit ] && [ "${CTXJOURNAL-}" != 0 ]; then ` +
		`echo 'ctxjournal: the program is gone, so nothing was captured; reinstall it, then run "ctxjournal init" and "ctxjournal sync"' >&2; fi; }`
}

// runnerScript is the script that runs our hooks. It is loaded into the hook's own shell, so that it can hand post-rewrite's input back for the rest of the script.
func runnerScript(program string) string {
	return `# Written by "ctxjournal init" for this clone. Hook scripts load it with ".".
` + hookFunctionCode(program) + `
ctxjournal_name=${0##*[/\\]}
ctxjournal_name=${ctxjournal_name%` + legacySuffix + `}
case $ctxjournal_name in
post-rewrite)
	ctxjournal_input=$(cat)
	if [ -n "$ctxjournal_input" ]; then
		ctxjournal_hook post-rewrite "$@" <<INPUT
$ctxjournal_input
INPUT
		exec <<INPUT
$ctxjournal_input
INPUT
	fi
	;;
pre-commit | prepare-commit-msg | commit-msg | post-commit | post-merge)
	ctxjournal_hook "$ctxjournal_name" "$@" || exit 1
	;;
esac
`
}

// loadLine is the one line that a hook script needs.
func loadLine(runner string) string {
	return `ctxjournal="` + runner + `"; [ ! -f "$ctxjournal" ] || . "$ctxjournal"` + lineMarker
}

func loadsRunner(script string) bool { return loadPattern().MatchString(script) }

var (
	loadPattern = text.Pattern(`(?m)^[^#\n]*/ctxjournal/hook\.sh`)
	ownLine     = text.Pattern(`(?m)^.*` + lineMarker + `\r?(\n|\z)`)
	// restarts matches a script that hands itself to another interpreter, which would trip over a line of shell.
	restarts = text.Pattern(`(?m)^[^#\n]*\bexec\b.*\s"?\$\{?0\}?"?(\s|$)`)
	// huskyPreamble is how husky 5 to 8 start a script again from the top.
	huskyPreamble = text.Pattern(`(?m)^\. .*/_/husky\.sh"?\r?(\n|\z)`)
)

// isShell reports whether a script can load the runner. Zsh cannot: it changes $0 while it does.
func isShell(script string) bool {
	if strings.ContainsRune(script, 0) || strings.HasPrefix(script, text.BOM) || restarts().MatchString(script) {
		return false
	}
	first, _, _ := strings.Cut(script, "\n")
	command, hasShebang := strings.CutPrefix(first, "#!")
	if !hasShebang {
		return true // git gives it to sh
	}
	for word := range strings.FieldsSeq(command) {
		if name := path.Base(word); name != "env" && !strings.HasPrefix(word, "-") {
			return slices.Contains([]string{"sh", "bash", "dash", "ash"}, name)
		}
	}
	return false
}

// withLine puts line first in a shell script, since the script may end with exit or exec.
func withLine(script, line string) string {
	at := 0
	if found := huskyPreamble().FindStringIndex(script); found != nil {
		at = found[1]
	} else if strings.HasPrefix(script, "#!") {
		first, _, _ := strings.Cut(script, "\n")
		at = min(len(first)+1, len(script))
	}
	return withLines(script[:at], text.LineEnd(script), line) + script[at:]
}

func withoutOwnLines(content string) string {
	body := strings.TrimPrefix(content, text.BOM)
	return strings.TrimSuffix(content, body) + ownLine().ReplaceAllString(body, "")
}

// withLines adds whole lines to the end of content.
func withLines(content, end string, lines ...string) string {
	return text.WithLastLineEnded(content, end) + strings.Join(lines, end) + end
}

// Package install connects a clone to the program: its hooks, beside whatever else runs there, and its merge driver.
package install

import "strings"

// Names lists the hooks, in the order that a commit meets them.
func Names() []string {
	return []string{"pre-commit", "prepare-commit-msg", "commit-msg", "post-commit", "post-merge", "post-rewrite"}
}

func quote(word string) string { return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'" }

// locate is shell code that names the program in $p, without starting a process.
// PATH comes first, so that hooks follow an upgrade; the remembered path serves clients with a short PATH.
func locate(program string) string {
	return `p=ctxjournal; command -v $p >/dev/null || p=` + quote(program)
}

// Shim is a hook file.
func Shim(program, name string) string {
	ending := "exit 0"
	if name == "pre-commit" {
		ending = "[ $? != 1 ]"
	}
	return "#!/bin/sh\n" + locate(program) + "\ncommand -v \"$p\" >/dev/null || exit 0\n\"$p\" hook " + name + " \"$@\"\n" + ending + "\n"
}

// Driver is the command that merges one kind of file.
func Driver(program, kind string) string {
	return strings.ReplaceAll(locate(program), "%", "%%") +
		`; command -v "$p" >/dev/null && "$p" merge-driver ` + kind + ` %O %A %B || git merge-file --union %A %O %B`
}

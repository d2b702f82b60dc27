package main

import "strings"

// command is a contender that runs the program with these space-separated arguments.
func command(r repo, args string, status ...int) contender {
	return contender{name: args, repo: r, args: strings.Fields("ctxjournal " + args), status: status}
}

// gitStatus is the baseline for commands that look at the work tree.
func gitStatus(r repo) contender {
	return contender{name: "git status", repo: r, args: []string{"git", "status", "--short"}}
}

func installCases() []benchmark {
	return []benchmark{{"install", bothSizes, func(l *lab, s size) []contender {
		first := l.clone(l.unadopted(s))
		initialize, uninstall := command(first, "init"), command(first, "uninstall")
		initialize.before = func(int) {
			first.run("ctxjournal", "uninstall")
			first.git("reset", "-q", "--hard")
		}
		initialize.verify = func(_ int, output string) { expect(output, "create and stage MEMORY.md", 1) }
		uninstall.before = func(int) { first.run("ctxjournal", "init") }
		return []contender{gitStatus(l.unadopted(s)), initialize, uninstall, command(first, "--version")}
	}}}
}

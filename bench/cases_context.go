package main

func contextCases() []benchmark {
	return []benchmark{{"context", bothSizes, func(l *lab, s size) []contender {
		r := l.hooked(s)
		table, tree, status := command(r, "context"), command(r, "context --agent claude"), command(r, "status", 1)
		table.verify = func(_ int, output string) { expectSome(output, "loaded, through") }
		tree.verify = func(_ int, output string) { expect(output, "─ MEMORY.md", 1) }
		status.verify = func(_ int, output string) { expect(output, "installed, and they will run", 1) }
		return []contender{gitStatus(r), table, tree, status}
	}}}
}

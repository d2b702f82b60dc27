package main

// syncBar is the ratio of a full scan to git's own printing of the same messages.
const syncBar = 2

func journalCases() []benchmark {
	return []benchmark{
		{"sync", bothSizes, func(l *lab, s size) []contender {
			r := l.unadopted(s)
			scan := command(r, "sync --all --dry-run")
			scan.bar = syncBar
			scan.verify = func(_ int, output string) { expectSome(output, lesson(0)) }
			return []contender{
				{name: "git log", repo: r, args: []string{"git", "log", "--format=%H%x00%aI%x00%B"}},
				scan,
				command(l.hooked(s), "sync"),
			}
		}},
	}
}

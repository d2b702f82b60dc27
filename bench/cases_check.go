package main

func checkCases() []benchmark {
	return []benchmark{{"check", bothSizes, func(l *lab, s size) []contender {
		stale, repaired := l.clone(l.unadopted(s)), l.clone(l.unadopted(s))
		repaired.run("ctxjournal", "check", "--fix")
		repaired.git("commit", "-qam", "Repair the routes")

		finding, clean := command(stale, "check --format json", 1), command(repaired, "check")
		finding.name, clean.name = "check, 5% stale", "check, none stale"
		finding.verify = func(_ int, output string) { expect(output, `"route-moved"`, s.stale()) }
		contenders := []contender{gitStatus(stale), finding, clean, command(stale, "check --fix --dry-run", 0, 1), command(stale, "check --deep", 1)}
		for _, peer := range [][]string{{"ctxlint", "--checks", "paths", "--depth", "8", "--format", "json"}, {"driftlint", "--json"}} {
			if onPath(peer[0]) {
				contenders = append(contenders, contender{name: peer[0] + ", 5% stale", repo: stale, args: peer, status: []int{0, 1}})
			}
		}
		return contenders
	}}}
}

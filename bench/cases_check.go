package main

import (
	"fmt"
	"os"
	"path/filepath"
)

func checkCases() []benchmark {
	return []benchmark{{"check", bothSizes, func(l *lab, s size) []contender {
		stale, repaired := l.clone(l.unadopted(s)), l.clone(l.unadopted(s))
		repaired.run("ctxjournal", "check", "--fix")
		repaired.git("commit", "-qam", "Repair the routes")

		finding, clean := command(stale, "check --format json", 1), command(repaired, "check")
		finding.name, clean.name = "check, 5% stale", "check, none stale"
		finding.verify = func(_ int, output string) { expect(output, `"route-moved"`, s.stale()) }
		contenders := []contender{finding, clean, command(stale, "check --fix --dry-run", 0, 1), command(stale, "check --deep", 1)}
		for i, c := range contenders {
			contenders[i].before = func(int) { must(os.RemoveAll(filepath.Join(c.repo.dir, ".git", "ctxjournal-cache"))) }
		}
		contenders = append([]contender{gitStatus(stale), afterCommit(finding, l.clone(l.unadopted(s)))}, contenders...)
		for _, peer := range [][]string{{"ctxlint", "--checks", "paths", "--depth", "8", "--format", "json"}, {"driftlint", "--json"}} {
			if onPath(peer[0]) {
				contenders = append(contenders, contender{name: peer[0] + ", 5% stale", repo: stale, args: peer, status: []int{0, 1}})
			}
		}
		return contenders
	}}}
}

// afterCommit is a check that has its cache, in a clone of its own that gains a commit before each run.
func afterCommit(cold contender, r repo) contender {
	warm := cold
	warm.name, warm.repo = cold.name+", after one more commit", r
	warm.before = func(round int) {
		r.write("src/latest.ts", fmt.Sprintf("export const round = %d\n", round))
		r.git("add", "src/latest.ts")
		r.git("commit", "-qm", "One more")
	}
	return warm
}

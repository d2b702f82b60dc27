package main

import "fmt"

// growthBar is the ratio of a capturing commit with 10,000 logged entries to one with 100.
const growthBar = 3

// Journals that differ only in how much they remember.
var (
	fewEntries  = size{"100-entries", 10_001, 2_000, 1, 20, 100}
	manyEntries = size{"10000-entries", 10_001, 2_000, 1, 20, 10_000}
	mostEntries = size{"100000-entries", 100_001, 2_000, 1, 20, 100_000}
)

func memoryCases() []benchmark {
	sizes := []size{manyEntries, mostEntries}
	return []benchmark{
		{"memory", sizes, memoryContenders},
		{"memory-commit", sizes, func(l *lab, s size) []contender {
			few, many := capturingCommit(l.hooked(fewEntries)), capturingCommit(l.hooked(s))
			few.name, few.bar = "capturing, 100 entries", 0
			many.name, many.bar = fmt.Sprintf("capturing, %d entries", s.entries), 0
			pruning := pruningCommit(l.hooked(s))
			if s == manyEntries {
				many.bar, pruning.bar = growthBar, growthBar
			}
			return []contender{few, many, pruning}
		}},
	}
}

func memoryContenders(l *lab, s size) []contender {
	r, scratch := l.adopted(s), l.clone(l.adopted(s))
	finding := func(r repo, line, want string) contender {
		c := command(r, line)
		c.verify = func(_ int, output string) { expectSome(output, want) }
		return c
	}
	prune := finding(scratch, "prune --max-lines 150", "moved")
	prune.before = func(int) { scratch.git("checkout", "-q", "--", ".") }
	waiting := l.clone(l.adopted(s))
	remember := finding(waiting, "remember Webhooks are retried --path "+sourcePath(0), "remembered")
	remember.before = func(int) { waiting.run("rm", "-rf", "docs/memory/waiting", ".git/ctxjournal-waiting") }
	return []contender{
		remember,
		finding(r, "recall --history token refresh clock skew", "token refresh"),
		finding(r, "recall token refresh clock skew", "token refresh"),
		finding(r, "recall "+sourcePath(s.files-1), "behind its flag"),
		finding(r, "recall services/s7", "behind its flag"),
		prune,
	}
}

// pruningCommit is the dearest capturing commit: each one overflows the page, and so rewrites the summary.
func pruningCommit(r repo) contender {
	c := capturingCommit(r)
	c.name, c.bar = "capturing and pruning", 0
	c.before = func(round int) {
		stageChange(r, "work.go", round)
		message := "Adjust the limit\n\n"
		for n := range 40 {
			message += "Memory: " + newLesson(1000*(round+1)+n) + "\n"
		}
		r.write(messageFile, message+"Memory: "+newLesson(round)+"\n")
	}
	c.verify = func(_ int, output string) { expectSome(output, "moved") }
	return c
}

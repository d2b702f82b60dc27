package main

import (
	"fmt"
	"slices"
	"strings"
)

const (
	packageCount     = 100
	lessonsInPackage = 5
	manyPagesBar     = 2 // as a ratio to the same commit with one package's page
)

func packageFolder(n int) string { return fmt.Sprintf("packages/p%d", n) }

// withOneAndManyPages runs one job in two clones with the same packages and lessons. In one a single package has a page, and in the other all do.
func withOneAndManyPages(job func(r repo) contender) func(*lab, size) []contender {
	return func(l *lab, s size) []contender {
		one, many := job(withPackages(l.hooked(s), 1)), job(withPackages(l.hooked(s), packageCount))
		one.name, many.name, many.bar = "1 package page", fmt.Sprint(packageCount, " package pages"), manyPagesBar
		return []contender{one, many}
	}
}

// withPackages adds packages that each have some lessons, and gives the first so many a page.
func withPackages(r repo, pages int) repo {
	quiet := repo{r.dir, append(slices.Clone(r.env), "CTXJOURNAL=0")}
	initArgs := []string{"ctxjournal", "init"}
	for n := range packageCount {
		var trailers strings.Builder
		for i := range lessonsInPackage {
			fmt.Fprintf(&trailers, "Memory: %s\n", newLesson(-1-n*lessonsInPackage-i))
		}
		stageChange(quiet, packageFolder(n)+"/work.go", -1)
		quiet.git("commit", "-q", "-m", fmt.Sprint("Add package ", n), "-m", trailers.String())
		if n < pages {
			initArgs = append(initArgs, packageFolder(n))
		}
	}
	r.run(initArgs...)
	r.run("ctxjournal", "sync")
	r.git("add", "-A")
	r.git("commit", "-q", "-m", "Give packages their pages")
	return r
}

func ordinaryPackageCommit(r repo) contender {
	c := ordinaryCommit("", r, 0)
	c.before = func(round int) { stageChange(r, packageFolder(0)+"/work.go", round) }
	return c
}

func capturingPackageCommit(r repo) contender {
	return contender{
		repo: r, args: []string{"git", "commit", "-q", "-F", messageFile},
		before: func(round int) {
			stageChange(r, packageFolder(0)+"/work.go", round)
			r.write(messageFile, "Adjust the limit\n\nMemory: "+newLesson(round)+"\n")
		},
		verify: func(round int, _ string) {
			expect(r.git("show", "HEAD:"+packageFolder(0)+"/MEMORY.md"), newLesson(round), 1)
		},
	}
}

package main

import (
	"fmt"
	"slices"
	"strings"
)

// The bars, as ratios to the same commit with no hooks.
const (
	ordinaryCommitBar  = 6
	capturingCommitBar = 15
)

// commitCases time whole git commands, with all the hooks that they set off.
func commitCases() []benchmark {
	every := []size{short, long, usual, large}
	return []benchmark{
		{"commit", every, commitContenders},
		{"packages-commit", []size{usual}, withOneAndManyPages(ordinaryPackageCommit)},
		{"packages-capture", []size{usual}, withOneAndManyPages(capturingPackageCommit)},
		{"commit-move", bothSizes, withAndWithoutHooks(moveCommit)},
		{"amend", every, withAndWithoutHooks(amend)},
		{"revert", every, withAndWithoutHooks(revert)},
		{"merge", every, withAndWithoutHooks(diverged("merge", "-q", "--no-edit", "side"))},
		{"rebase", bothSizes, withAndWithoutHooks(diverged("rebase", "-q", "side"))},
	}
}

func commitContenders(l *lab, s size) []contender {
	contenders := []contender{
		ordinaryCommit("git, no hooks", l.clone(l.adopted(s)), 0),
		ordinaryCommit("ctxjournal, ordinary", l.hooked(s), ordinaryCommitBar),
		withTrailer(ordinaryCommit("ctxjournal, unknown trailer", l.hooked(s), ordinaryCommitBar), "Tested: on staging"),
		ordinaryCommit("ctxjournal, 200 reverts", withReverts(l.hooked(s), 200), ordinaryCommitBar),
		capturingCommit(l.hooked(s)),
	}
	if onPath("lefthook") {
		r, settings := l.clone(l.adopted(s)), ""
		for _, hook := range []string{"pre-commit", "prepare-commit-msg", "commit-msg", "post-commit"} {
			settings += hook + ":\n  commands:\n    nothing:\n      run: 'true'\n"
		}
		r.write("lefthook.yml", settings)
		r.run("lefthook", "install")
		contenders = append(contenders, ordinaryCommit("lefthook, four empty hooks", r, 0))
	}
	return contenders
}

// withReverts makes and reverts so many changes, and captures the reverts. Every later commit is compared with them.
func withReverts(r repo, count int) repo {
	quiet := repo{r.dir, append(slices.Clone(r.env), "CTXJOURNAL=0")}
	for n := range count {
		quiet.write("tried.go", triedChange(n))
		quiet.git("add", "tried.go")
		quiet.git("commit", "-q", "-m", fmt.Sprint("Try way ", n))
		quiet.git("revert", "--no-commit", "HEAD")
		quiet.git("commit", "-q", "-m", fmt.Sprintf(`Revert "Try way %d"`, n), "-m", newLesson(-n-1))
	}
	r.run("ctxjournal", "sync")
	r.git("add", "-A")
	r.git("commit", "-q", "-m", "Capture the reverts")
	expect(r.git("show", "HEAD:docs/memory/log.md"), `captured revert: Reverted "Try way`, count)
	return r
}

func triedChange(n int) string {
	var lines strings.Builder
	for step := range 20 {
		fmt.Fprintf(&lines, "\tresult = tryWay(%d, %d, result)\n", n, step)
	}
	return lines.String()
}

func stageChange(r repo, path string, round int) {
	r.write(path, source(0, round))
	r.git("add", path)
}

// newLesson is one that no generated history holds.
func newLesson(n int) string { return lesson(1_000_000 + n) }

func commitLesson(r repo, path string, n int) {
	stageChange(r, path, n)
	r.git("commit", "-q", "-m", fmt.Sprint("Change ", n), "-m", "Memory: "+newLesson(n))
}

func expectInMemory(r repo, text string, times int) {
	expect(r.git("show", "HEAD:MEMORY.md"), text, times)
}

func ordinaryCommit(name string, r repo, bar float64) contender {
	return contender{
		name: name, repo: r, bar: bar, args: []string{"git", "commit", "-q", "-m", "Adjust the limit", "-m", "The old one was too low."},
		before: func(round int) { stageChange(r, "work.go", round) },
	}
}

// withTrailer makes the commit-msg hook start the program, to see whether the key is a slip.
func withTrailer(c contender, trailer string) contender {
	c.args = append(c.args, "-m", trailer)
	return c
}

// messageFile lets one command line commit a different message in each round.
const messageFile = ".git/BENCH_MESSAGE"

func capturingCommit(r repo) contender {
	return contender{
		name: "ctxjournal, capturing", repo: r, bar: capturingCommitBar, args: []string{"git", "commit", "-q", "-F", messageFile},
		before: func(round int) {
			stageChange(r, "work.go", round)
			r.write(messageFile, "Adjust the limit\n\nMemory: "+newLesson(round)+"\n")
		},
		verify: func(round int, _ string) { expectInMemory(r, newLesson(round), 1) },
	}
}

// withAndWithoutHooks runs one job in two clones. Only the one with hooks is verified.
func withAndWithoutHooks(job func(r repo, s size) contender) func(*lab, size) []contender {
	return func(l *lab, s size) []contender {
		bare, hooked := job(l.clone(l.adopted(s)), s), job(l.hooked(s), s)
		bare.name, bare.verify, hooked.name = "git, no hooks", nil, "ctxjournal"
		return []contender{bare, hooked}
	}
}

// moveCommit commits a rename that breaks a route.
func moveCommit(r repo, s size) contender {
	return contender{
		repo: r, args: []string{"git", "commit", "-q", "-m", "Move a unit"},
		before: func(round int) { r.git("mv", sourcePath(s.stale()+round), fmt.Sprintf("moved%d.go", round)) },
		verify: func(_ int, output string) { expect(output, "[route-moved]", 1) },
	}
}

// amend rewords the trailer of the last commit.
func amend(r repo, _ size) contender {
	return contender{
		repo: r, args: []string{"git", "commit", "-q", "--amend", "-F", messageFile},
		before: func(round int) {
			commitLesson(r, "work.go", 2*round)
			r.write(messageFile, "Adjust the limit\n\nMemory: "+newLesson(2*round+1)+"\n")
		},
		verify: func(round int, _ string) {
			expectInMemory(r, newLesson(2*round), 0)
			expectInMemory(r, newLesson(2*round+1), 1)
		},
	}
}

// revert undoes a commit that left a lesson.
func revert(r repo, _ size) contender {
	return contender{
		repo: r, args: []string{"git", "revert", "--no-edit", "HEAD"},
		before: func(round int) { commitLesson(r, "work.go", round) },
		verify: func(round int, _ string) { expectInMemory(r, fmt.Sprintf(`Reverted "Change %d"`, round), 1) },
	}
}

// diverged joins main with a branch named side, after each has captured a lesson.
func diverged(gitArgs ...string) func(repo, size) contender {
	return func(r repo, _ size) contender {
		return contender{
			repo: r, args: slices.Concat([]string{"git"}, gitArgs),
			before: func(round int) {
				r.git("checkout", "-q", "-B", "side")
				commitLesson(r, "side.go", 2*round)
				r.git("checkout", "-q", "main")
				commitLesson(r, "work.go", 2*round+1)
			},
			verify: func(round int, _ string) {
				expectInMemory(r, newLesson(2*round), 1)
				expectInMemory(r, newLesson(2*round+1), 1)
			},
		}
	}
}

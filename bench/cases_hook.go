package main

// hookCases time each hook alone, on a commit that gives it nothing to do, beside the least that git can do.
func hookCases() []benchmark {
	return []benchmark{{"hook", bothSizes, func(l *lab, s size) []contender {
		r := l.hooked(s)
		stageChange(r, "work.go", 0)
		r.git("commit", "-q", "-m", "Adjust the limit")
		r.git("update-ref", "ORIG_HEAD", "HEAD~")
		head := r.git("rev-parse", "HEAD")
		stageChange(r, "work.go", 1)
		hook := func(input string, args ...string) contender {
			return contender{name: "hook " + args[0], repo: r, input: input, args: append([]string{"ctxjournal", "hook"}, args...)}
		}
		return []contender{
			{name: "git rev-parse HEAD", repo: r, args: []string{"git", "rev-parse", "HEAD"}},
			hook("", "pre-commit"),
			hook("", "prepare-commit-msg", ".git/COMMIT_EDITMSG", "message"),
			hook("", "commit-msg", ".git/COMMIT_EDITMSG"),
			hook("", "post-commit"),
			hook("", "post-merge", "0"),
			hook(head+" "+head+"\n", "post-rewrite", "amend"),
		}
	}}}
}

package main

// demoDays is how long ago the story starts, so that it ends before today.
const demoDays = 12

func tellStory(s *stage) {
	s.write("AGENTS.md", "# Shop\n\n- Edit a prompt → `prompts/README.md`\n- Change checkout → `src/checkout.ts`\n")
	s.write("prompts/README.md", "One file for each prompt.\n")
	s.write("src/checkout.ts", "export const name = user?.name\n")
	s.offstage("init", "-q")
	s.offstage("add", ".")
	s.offstage("commit", "-qm", "Open the shop")

	s.scene("Set a repository up.")
	s.ctxjournal("init")
	s.git("commit", "-qm", "Add a project memory")

	s.scene("A trailer becomes an entry, in the commit that carries it.")
	s.write("src/checkout.ts", "export const name = requireUser().name\n")
	s.git("commit", "-qam", "Handle a missing user in checkout",
		"--trailer", "Memory: No optional chaining on Prisma results: it let a null reach production.",
		"--trailer", "Memory-Pinned: Use pnpm, not npm.")
	s.git("show", "--stat", "--format=%s")

	s.scene("A decision gets a record.")
	s.write("src/sessions.ts", "export const store = redis\n")
	s.offstage("add", ".")
	s.git("commit", "-qm", "Cache sessions in Redis", "-m", "Session reads were a third of database load.", "--trailer", "Decision: Keep sessions in Redis")

	s.scene("A revert says what was undone and why, and retires what no longer holds.")
	s.git("revert", "--no-commit", "HEAD")
	s.git("commit", "-qm", "Revert \"Cache sessions in Redis\"", "-m", "Failover logged everyone out.")
	s.cat("MEMORY.md")

	s.scene("A move that breaks a route is flagged, and repaired from history.")
	s.git("mv", "prompts", "llm")
	s.git("commit", "-qm", "Rename prompts")
	s.ctxjournal("check", "--fix")
	s.git("commit", "-qam", "Follow the prompts")

	s.scene("When the page is full (24 lines here, 200 by default), the oldest entries leave a summary behind.")
	s.write(".ctxjournal", "[budget]\n\tmaxLines = 24\n")
	for _, lesson := range []string{
		"Allow 30 seconds of clock skew when checking token expiry.",
		"Refresh-token rotation needs a row lock, or two tabs log each other out.",
		"SameSite cookies must be Lax for the payment redirect.",
	} {
		s.today = s.today.AddDate(0, 0, 1)
		s.write("src/auth/session.ts", "// "+lesson+"\n")
		s.offstage("add", ".")
		s.git("commit", "-qm", "Harden sign-in", "--trailer", "Memory: "+lesson)
	}
	s.cat("MEMORY.md")

	s.scene("Nothing is lost: what left is one step away.")
	s.ctxjournal("recall", "src/checkout.ts")

	s.scene("See what an agent loads, and whether all is well.")
	s.ctxjournal("context", "--agent", "claude")
	s.ctxjournal("status")
}

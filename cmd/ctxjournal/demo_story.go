package main

// demoDays is how long ago the story starts, so that it ends before today.
const demoDays = 12

const redisSessions = `import { createClient } from "redis"
const redis = createClient({ url: process.env.REDIS_URL })
export const loadSession = (id: string) => redis.get("session:" + id)
export const saveSession = (id: string, data: string) => redis.set("session:" + id, data)
`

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

	s.scene("A revert says what was undone and why, and retires what no longer holds.")
	s.write("src/sessions.ts", redisSessions)
	s.offstage("add", ".")
	s.git("commit", "-qm", "Cache sessions in Redis", "-m", "Session reads were a third of database load.", "--trailer", "Decision: Keep sessions in Redis")
	s.git("revert", "--no-commit", "HEAD")
	s.git("commit", "-qm", "Revert \"Cache sessions in Redis\"", "-m", "Failover logged everyone out.")

	s.scene("Someone makes the same change again, under another name, and is warned.")
	s.write("src/store.ts", redisSessions)
	s.git("add", "src/store.ts")
	s.ctxjournal("check", "--staged")
	s.git("rm", "-qf", "src/store.ts")

	s.scene("A lesson needs no commit of its own: it lands with the next one.")
	s.ctxjournal("remember", "Stripe retries webhooks for three days, so handlers must be idempotent.", "--path", "src/checkout.ts")

	s.scene("A move that breaks a route is flagged, and repaired from history.")
	s.git("mv", "prompts", "llm")
	s.git("commit", "-qm", "Rename prompts")
	s.ctxjournal("check", "--fix")
	s.git("commit", "-qam", "Follow the prompts")

	s.scene("When the page is full (16 lines here, 200 by default), old days fold. Later they leave, and an index says what left.")
	s.write(".ctxjournal", "[budget]\n\tmaxLines = 16\n")
	s.write("src/auth/session.ts", "export const skew = 30\n")
	s.offstage("add", ".")
	s.git("commit", "-qm", "Harden sign-in",
		"--trailer", "Memory: Allow 30 seconds of clock skew when checking token expiry.",
		"--trailer", "Memory: Refresh-token rotation needs a row lock, or two tabs log each other out.")
	s.cat("MEMORY.md")

	s.scene("On the page or off it, a lesson comes back by its file or its words. Agents' hooks do the same as they work.")
	s.ctxjournal("recall", "src/checkout.ts")
	s.ctxjournal("recall", "idempotency")

	s.scene("See whether all is well.")
	s.ctxjournal("status")
}

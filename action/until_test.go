package action

import "testing"

func TestLastDayFromAPullRequest(t *testing.T) {
	eachStyle(t, func(h *hub, style string) {
		h.merge(h.open("Title", "Memory-Until: March 2090", "A\n\nMemory: Own day.\nMemory-Until: 2090-01-05", "B\n\nMemory: Shared day."), style)
		h.run()
		h.remembers("main", "Own day. (until 2090-01-05)", "Shared day. (until 2090-03-31)")
	})
}

func TestLastDayGoesByTheCommits(t *testing.T) {
	h := newHub(t)
	h.pushDirectly("A\n\nMemory: Brief.\nMemory-Until: "+h.Now.AddDate(0, 0, 3).Format("2006-01-02"), "B\n\nMemory: Lasting.")
	h.run()
	h.holds(h.onRemote("show", "main:MEMORY.md"), "Brief. (until")

	h.Now = h.Now.AddDate(0, 0, 5)
	h.merge(fromFork(h.open("Title", "", "C\n\nMemory: Lasting.\nMemory-Until: 2001-01-01")), styles[0])
	h.run()
	h.remembers("main", "Lasting.") // an outsider cannot end it
	h.holds(h.logFile(), "cause: expired")
}

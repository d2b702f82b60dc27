package action

import "testing"

func TestFirstAPIVersionHasEnded(t *testing.T) {
	eachStyle(t, func(h *hub, style string) {
		h.api.Ended = []string{"2022-11-28"}
		h.merge(h.open("Title", "Memory: Described.", "A\n\nMemory: From a.", "B"), style)
		if s := h.onPush().run(); len(s.requests) > 7 {
			h.t.Errorf("calls %q", s.requests)
		}
		h.remembers("main", "From a.", "Described.")
	})
}

func TestSquashedProposalInALaterAPIVersion(t *testing.T) {
	h := newHub(t)
	h.api.Ended = []string{"2022-11-28", "2026-03-10"}
	h.pushDirectly("A\n\nMemory-Pinned: A.")
	h.run("mode=pull-request")
	h.merge(h.onJournalBranch(), squashBlank)
	h.run("mode=pull-request")
	h.remembers("main", "A.")
	h.holds(h.onRemote("branch"), "!"+journalBranch)
}

func TestEveryAPIVersionHasEnded(t *testing.T) {
	h := newHub(t)
	h.api.Ended = []string{"2022-11-28", "2026-03-10", ""}
	h.pushDirectly("A\n\nMemory: In git.")
	s := h.onPush().try()
	h.remembers("main", "In git.")
	if h.holds(s.log, "::error", "update the Action"); s.err == nil {
		t.Error("the run passed")
	}
}

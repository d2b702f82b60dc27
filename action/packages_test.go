package action

import (
	"fmt"
	"testing"

	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/journal"
	"ctxjournal/journal/prune"
)

// addPage publishes two packages, of which packages/api has a page.
func (h *hub) addPage() {
	h.catchUp()
	h.Write("packages/api/go.mod", "module api\n")
	h.Write("packages/web/package.json", "{}\n")
	tx, err := journal.Begin(files.Tree(h.Dir), config.Default(), nil)
	h.check(err)
	h.check(tx.AddPage("packages/api", "2026-04-22"))
	result, err := tx.Finish("", prune.Job.Nothing)
	h.check(err)
	h.check(files.Tree(h.Dir).Apply(result.Edits))
	h.Commit("Add packages")
	h.publish()
}

func (h *hub) changeIn(folder, message string) {
	h.files++
	h.Write(fmt.Sprintf("%s/%d.txt", folder, h.files), message)
	h.Commit(message)
}

func TestDescriptionGoesByTheWholePullRequest(t *testing.T) {
	eachStyle(t, func(h *hub, style string) {
		h.addPage()
		inside := h.open("Inside", "Memory: About the API.")
		h.changeIn("packages/api", "A")
		h.merge(inside, style)
		h.run()
		spanning := h.open("Spanning", "Memory: About both.")
		h.changeIn("packages/web", "B")
		h.changeIn("packages/api", "C")
		h.merge(spanning, style)
		h.run()
		h.remembers("main", "About both.")
		h.holds(h.onRemote("show", "main:packages/api/MEMORY.md"), "- About the API.", "!both")
	})
}

func TestProposalFollowsAMovedPage(t *testing.T) {
	h := newHub(t)
	h.addPage()
	h.protect()
	h.changeIn("packages/api", "A\n\nMemory: Before the move.")
	h.publish()
	h.run()

	h.Git("mv", "packages/api", "packages/gateway")
	h.Commit("Move")
	h.Write("packages/gateway/MEMORY.md", h.Read("packages/gateway/MEMORY.md")+"\n## Pinned\n\n- By hand.")
	h.changeIn("packages/gateway", "B\n\nMemory: After the move.")
	h.publish()
	h.run()
	h.holds(h.onRemote("show", journalBranch+":packages/gateway/MEMORY.md"), "- Before the move.", "- After the move.", "- By hand.", "!<<<")
	h.remembers(journalBranch)
}

package adr

import (
	"strings"
	"testing"

	"ctxjournal/internal/files"
)

// update makes edits in a draft of from, updates the indexes, and returns that draft and the notes.
func update(t *testing.T, from files.Snapshot, edit func(*files.Draft) error) (*files.Draft, string) {
	t.Helper()
	draft := files.NewDraft(from)
	if err := edit(draft); err != nil {
		t.Fatal(err)
	}
	notes, err := UpdateIndexes(draft, draft.Edits())
	if err != nil {
		t.Fatal(err)
	}
	return draft, strings.Join(notes, "\n")
}

const first, second, third = "docs/adr/0001-poll.md", "docs/adr/0002-batch.md", "docs/adr/0003-queue.md"

func addThirdAndSupersedeFirst(d *files.Draft) error {
	if err := d.Write(third, "# 3. Queue | jobs\n\nDate: 2026-04-22\n\nStatus: Accepted\n"); err != nil {
		return err
	}
	return d.Write(first, Mark(first, nygard, Status{State: Superseded}))
}

func TestIndexFollowsTheRecords(t *testing.T) {
	for name, c := range map[string]struct{ file, before, after string }{
		"table": {"docs/adr/README.md",
			"| ADR | Title | Status | Owner |\r\n|---|---|---|---|\r\n| [ADR-001](./0001-poll.md) | Poll | ✅ Accepted | A |\r\n| [ADR-002](./0002-batch.md) | Batch | Accepted | B |",
			"| ADR | Title | Status | Owner |\r\n|---|---|---|---|\r\n| [ADR-001](./0001-poll.md) | Poll | Superseded (was ✅ Accepted) | A |\r\n| [ADR-002](./0002-batch.md) | Batch | Accepted | B |\r\n" +
				"| [ADR-003](./0003-queue.md) | Queue \\| jobs | Accepted |  |"},
		"aligned table of numbers, newest first": {"docs/adr/index.md",
			"| No   | Decision      | Date       | Status     |\n| ---- | ------------- | ---------- | ---------- |\n| 0002 | Batch         | 2025-01-03 | accepted   |\n| 0001 | Poll          | 2025-01-02 | accepted   |\n",
			"| No   | Decision      | Date       | Status     |\n| ---- | ------------- | ---------- | ---------- |\n| 0003 | Queue \\| jobs | 2026-04-22 | accepted   |\n| 0002 | Batch         | 2025-01-03 | accepted   |\n| 0001 | Poll          | 2025-01-02 | superseded |\n"},
		"list": {"docs/adr/README.md",
			"* [1. Poll](0001-poll.md)\n* [2. Batch](0002-batch.md): fewer writes,\n  less load\n\nEnd.\n",
			"* [1. Poll](0001-poll.md)\n* [2. Batch](0002-batch.md): fewer writes,\n  less load\n* [3. Queue | jobs](0003-queue.md)\n\nEnd.\n"},
		"numbered list beside the folder": {"docs/README.md",
			"1. [ADR-0001](adr/0001-poll) - Poll (Accepted)\n2. [ADR-0002](adr/0002-batch) - Batch (Accepted)\n",
			"1. [ADR-0001](adr/0001-poll) - Poll (Superseded)\n2. [ADR-0002](adr/0002-batch) - Batch (Accepted)\n3. [ADR-0003](adr/0003-queue) - Queue | jobs (Accepted)\n"},
		"AsciiDoc": {"docs/adr/index.adoc",
			"|===\n|Record |Status\n\n|link:0001-poll.md[Poll] |Accepted\n|link:0002-batch.md[Batch] |Accepted\n|===\n",
			"|===\n|Record |Status\n\n|link:0001-poll.md[Poll] |Superseded\n|link:0002-batch.md[Batch] |Accepted\n|link:0003-queue.md[Queue &#124; jobs] |Accepted\n|===\n"},
		"a page that only cites a record": {"docs/adr/README.md", "- [A good example](0001-poll.md)\n", "- [A good example](0001-poll.md)\n"},
	} {
		t.Run(name, func(t *testing.T) {
			draft, notes := update(t, draftOf(t, map[string]string{first: nygard, second: nygard, c.file: c.before}), addThirdAndSupersedeFirst)
			if got, _ := draft.Read(c.file); got != c.after || notes != "" {
				t.Fatalf("got\n%s\nwant\n%s\nnotes: %s", got, c.after, notes)
			}
			draft, notes = update(t, draft, func(d *files.Draft) error {
				if err := d.Remove(third); err != nil {
					return err
				}
				return d.Write(first, nygard)
			})
			if got, _ := draft.Read(c.file); got != c.before || notes != "" {
				t.Errorf("undoing gave\n%s\nnotes: %s", got, notes)
			}
		})
	}
}

func TestFirstRowOfAnIndex(t *testing.T) {
	const head = "| ADR | Title | Status |\n|---|---|---|\n"
	draft, _ := update(t, draftOf(t, map[string]string{"docs/adr/README.md": head}), func(d *files.Draft) error { return d.Write(first, nygard) })
	if got, _ := draft.Read("docs/adr/README.md"); got != head+"| [0001](0001-poll.md) | Use Redis | Accepted |\n" {
		t.Errorf("got\n%s", got)
	}
}

func TestIndexThatCannotBeUpdatedIsNamed(t *testing.T) {
	for file, content := range map[string]string{
		"docs/adr/README.md":  "## Reads\n\n- [Poll](0001-poll.md)\n\n## Writes\n\n- [Batch](0002-batch.md)\n",
		"docs/adr/toc.md":     "<!-- Do not edit -->\n\n- [Poll](0001-poll.md)\n- [Batch](0002-batch.md)\n",
		"docs/adr/index.adoc": "|===\n|link:0001-poll.md[1]\n|Poll\n\n|link:0002-batch.md[2]\n|Batch\n|===\n",
		"mkdocs.yml":          "nav:\n  - adr/0001-poll.md\n  - adr/0002-batch.md\n",
	} {
		draft, notes := update(t, draftOf(t, map[string]string{first: nygard, second: nygard, file: content}), addThirdAndSupersedeFirst)
		if got, _ := draft.Read(file); got != content || !strings.Contains(notes, file+" lists the decision records, but was not updated; add 0003-queue.md") {
			t.Errorf("%s became\n%s\nnotes: %s", file, got, notes)
		}
	}
}

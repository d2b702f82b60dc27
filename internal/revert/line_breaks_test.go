package revert

import (
	"testing"

	"ctxjournal/internal/git"
)

func TestReasonsAsAgentsTypeThem(t *testing.T) {
	const subject = `Revert "Add a queue"`
	for rest, want := range map[string]string{
		"\n\n" + `This reverts commit 0a1b2c3.\n\nIt hung.\nTwice.`:                      "It hung. Twice.",
		`\n\nThis reverts commit 0a1b2c3.\n\nIt hung.`:                                   "It hung.",
		"\n\n" + `It hung.\r\n\r\nCo-authored-by: Bot <bot@example.com>`:                 "It hung.",
		"\n\n" + `Reverts PR #12 / commit 0a1b2c3.\n\nIt hung.\n\n_bot on behalf of CI_`: "It hung.",
		"\n\n" + `It hung.\n\nThe reader waits for "\n".`:                                `It hung. The reader waits for "\n".`,
		"\n\nReverts #12 (commit 0a1b2c3). It hung.":                                     "It hung.",
		"\n\nThis reverts commit 0a1b2c3 (PR #12).\n\nIt hung.":                          "It hung.",
		"\n\nThis reverts commit 0a1b2c3 from #12.\n\nIt hung.":                          "It hung.",
		"\n\n" + `It wrote \n\n to C:\new\notes.`:                                        `It wrote \n\n to C:\new\notes.`,
		"\n\nIt split `a\\n\\nb` wrongly.":                                               "It split `a\\n\\nb` wrongly.",
	} {
		said := claimOf(&git.Commit{Message: subject + rest})
		if got := said.reason("Add a queue"); got != want || said.quoted != "Add a queue" {
			t.Errorf("%q reverts %q because %q, want %q", rest, said.quoted, got, want)
		}
	}
}

package journal

import "testing"

func TestMergeArchive(t *testing.T) {
	piece := func(heading, items string) string { return "\n<!-- pruned items -->\n\n## " + heading + "\n\n" + items }
	do, dont, longer := piece("Do", "- rebase\n"), piece("Don't", "- force push\n"), piece("Do", "- rebase\n- squash\n")
	const top = archiveHeader
	for _, c := range []struct{ name, base, ours, theirs, want string }{
		{"each side adds a piece", top, top + do, top + dont, top + dont + do},
		{"each side makes the file", "", top + do, top + dont, top + dont + do},
		{"one list is pruned to two lengths", top, top + do, top + longer, top + longer},
		{"a revert takes a piece out", top + do, top + do + dont, top, top + dont},
		{"a revert empties the file", top + do, top + do + dont, "", top + dont},
		{"line ends differ", top, withLineEnd(top+do, "\r\n"), top + dont, withLineEnd(top+dont+do, "\r\n")},
	} {
		// The order of two new pieces means nothing.
		got := MergeArchive(c.base, c.ours, c.theirs)
		if len(got) != len(c.want) || len(keyedPieces(got).sharedWith(keyedPieces(c.want))) != len(keyedPieces(c.want).keys) {
			t.Errorf("%s: got\n%s\nwant\n%s", c.name, got, c.want)
		}
	}
}

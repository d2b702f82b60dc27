package merge

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ctxjournal/internal/gittest"
	"ctxjournal/internal/text"
	"ctxjournal/journal/archive"
	"ctxjournal/journal/page"
)

// mergeCase is a merge and its result. In each text, "~~~" stands for a fence.
type mergeCase struct{ name, base, ours, theirs, want string }

// check runs a case with each kind of line end.
func (c mergeCase) check(t *testing.T, merge func(base, ours, theirs string) string) {
	t.Helper()
	for _, eol := range []string{"\n", "\r\n"} {
		saved := func(content string) string { return text.WithLineEnd(strings.ReplaceAll(content, "~~~", "```"), eol) }
		if got := merge(saved(c.base), saved(c.ours), saved(c.theirs)); got != saved(c.want) {
			t.Errorf("%s: got\n%q\nwant\n%q", c.name, got, saved(c.want))
		}
	}
}

// driverMerge is the driver's merge as a plain function. A conflict shows by its markers.
func driverMerge(t *testing.T, kind FileKind) func(base, ours, theirs string) string {
	mergeLines := realMerger(t)
	return func(base, ours, theirs string) string {
		merged, clean, err := kind.MergeOrConflict(base, ours, theirs, mergeLines)
		if err != nil || clean == strings.Contains(merged, "<<<<<<<<< ") {
			t.Errorf("error %v, clean %t:\n%s", err, clean, merged)
		}
		return merged
	}
}

func TestBothMergesOfAPage(t *testing.T) {
	const (
		day1, day2, day3 = "## 2026-01-01\n\n- a\n", "## 2026-01-02\n\n- b\n", "## 2026-01-03\n\n- c\n"
		earlier          = "\n## Earlier\n\nFull text: search [a](a).\n"
		table            = "# M\n\n| t |\n|---|\n| 1 |\n"
	)
	for _, c := range []mergeCase{
		{
			"a bullet is deleted under a heading that the other side renames",
			"## Pinned\n\n- p\n- q\n- r\n", day1 + "\n## Always\n\n- p\n- q\n- r\n", day2 + "\n## Pinned\n\n- p\n- r\n",
			day2 + "\n" + day1 + "\n## Always\n\n- p\n- r\n",
		},
		{
			"a bullet is deleted under a day that the other side corrects",
			day1 + "- p\n- q\n", day2 + "\n## 2025-12-31\n\n- a\n- p\n- q\n", day3 + "\n" + day1 + "- q\n",
			day3 + "\n" + day2 + "\n## 2025-12-31\n\n- a\n- q\n",
		},
		{
			"prose under a day is edited while both add to that day",
			day1 + "\nOne\ntwo\nthree.\n", day1 + "- x\n\nUno\ntwo\nthree.\n", day1 + "- y\n\nOne\ntwo\n",
			day1 + "- y\n- x\n\nUno\ntwo\n",
		},
		{
			"both edit a wrapped bullet",
			"## Pinned\n\n- one\n  two\n  three\n", "## Pinned\n\n- uno\n  two\n  three\n\n" + day1, "## Pinned\n\n- one\n  two\n  tres\n\n" + day2,
			"## Pinned\n\n- uno\n  two\n  tres\n\n" + day2 + "\n" + day1,
		},
		{
			"a page without blank lines",
			"# M\n## Rules\n- r\n", "# M\n\n" + day1 + "\n## Laws\n- r\n", "# M\n\n" + day2 + "\n## Rules\n- r\n",
			"# M\n\n" + day2 + "\n" + day1 + "\n## Laws\n- r\n",
		},
		{
			"a last line without its end",
			"# M\n\nOld.", "# M\n\nNew.", "# M\n\nOld.\n\n" + day1,
			"# M\n\nNew.\n\n" + day1,
		},
		{"both make the file", "", "# M\n\n" + day1, "# M\n\n" + day3, "# M\n\n" + day3 + "\n" + day1},
		{"one empties a day that the other adds to", "# M\n\n" + day1, "# M\n", "# M\n\n" + day1 + "- x\n", "# M\n\n## 2026-01-01\n\n- x\n"},
		{
			"a heading that stood bare keeps its place",
			"## Rules\n\n## Pinned\n", "## Rules\n\n## Pinned\n\n- x\n", "## Rules\n\n## Pinned\n\n- y\n",
			"## Rules\n\n## Pinned\n\n- y\n- x\n",
		},
		{
			"one drops the summary that the other rewrites",
			"# M\n" + earlier + "\n- a, 1 note\n", "# M\n", "# M\n" + earlier + "\n- a, 2 notes\n", "# M\n" + earlier + "\n- a, 2 notes\n",
		},
		{"both prune one table", table + "| 2 |\n| 3 |\n", table + "| 2 |\n" + earlier, table + earlier, table + earlier},
		{"one prunes all of a table", table + "| 2 |\n", table + earlier, "# M\n" + earlier, "# M\n" + earlier},
		{
			"a section is added beside one that is pruned",
			"# M\n\n## Old\n\nText.\n", "# M\n\n## New\n\nMore.\n\n## Old\n\nText.\n", "# M\n" + earlier,
			"# M\n\n## New\n\nMore.\n" + earlier,
		},
	} {
		c.check(t, driverMerge(t, PageFile))
		c.check(t, PageFile.Merge)
	}
}

func TestMergeThatCannotStopKeepsBlocksWhole(t *testing.T) {
	for _, c := range []mergeCase{
		{
			"both add a code block",
			"# M\n", "# M\n\n~~~\na\n~~~\n", "# M\n\n~~~\nb\n~~~\n", "# M\n\n~~~\na\n~~~\n\n~~~\nb\n~~~\n",
		},
		{
			"adjacent lines of a code block",
			"~~~\na\nb\nb\n~~~\n", "~~~\nx\nb\nb\n~~~\n", "~~~\na\nb\n~~~\n", "~~~\nx\nb\n~~~\n",
		},
		{
			"an edit in a section that the other side deleted",
			"## A\n\na\n\n## B\n\nb\n\n~~~\nc\nd\n~~~\n", "## A\n\na\n\n## B\n\nb\n\n~~~\nc\nx\n~~~\n", "## A\n\na\n",
			"## A\n\na\n\n## B\n\n~~~\nc\nx\n~~~\n",
		},
		{"a deletion right below a renamed heading", "## A\n- a\n- b\n", "## B\n- a\n- b\n", "## A\n- b\n", "## B\n- b\n"},
		{"a bullet and a section are added in one place", "## A\n\n- a\n", "## A\n\n- a\n\n## B\n", "## A\n\n- a\n- b\n", "## A\n\n- a\n- b\n\n## B\n"},
		{"both rename a heading alike", "## A\n\na\n\nb\n", "## B\n\na\n\nb\n", "## B\n\nx\n\nb\n\nc\n", "## B\n\nx\n\nb\n\nc\n"},
		{
			"each deletes a section, and the two end alike",
			"## A\n\n- x\n- a\n- same\n\n## B\n\n- b\n- same\n\n## C\n", "## B\n\n- b\n- same\n\n## C\n", "## A\n\n- a\n- same\n\n## C\n", "## C\n",
		},
		{"both reword a line", "Old.\n\nEnd.\n", "Ours.\n\nEnd.\n", "Theirs.\n\nEnd.\n", "Ours.\nTheirs.\n\nEnd.\n"},
	} {
		c.check(t, PageFile.Merge)
	}
}

func TestWithOldText(t *testing.T) {
	const (
		code    = "\n~~~\nmake\nmake\n~~~\n"
		old     = "# M\n" + code + "\n## 2026-01-01\n\n- a\n- b\n"
		updated = "# M\n" + code + "\n## 2026-01-02\n\n- c\n\n## 2026-01-01\n\n- a\n\n## Earlier\n"
		want    = "# M\n" + code + "\n## 2026-01-02\n\n- c\n\n## 2026-01-01\n\n- a\n- b\n\n## Earlier\n"
	)
	if got := WithOldText(old, updated); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestBothMergesOfAnArchive(t *testing.T) {
	piece := func(heading, items string) string { return "\n<!-- pruned items -->\n\n## " + heading + "\n\n" + items }
	do, dont, longer := piece("Do", "- rebase\n"), piece("Don't", "- force push\n"), piece("Do", "- rebase\n- squash\n")
	const top = archive.Header
	for _, c := range []mergeCase{
		{"each side adds a piece", top, top + do, top + dont, top + do + dont},
		{"each side makes the file", "", top + do, top + dont, top + do + dont},
		{"one list is pruned to two lengths", top, top + do, top + longer, top + longer},
		{"a revert takes a piece out", top + do, top + do + dont, top, top + dont},
		{"a revert empties the file", top + do, top + do + dont, "", top + dont},
		{"a piece is edited above a new one", top + do, top + do + dont, top + longer, top + longer + dont},
	} {
		c.check(t, driverMerge(t, ArchiveFile))
		c.check(t, ArchiveFile.Merge)
	}
}

func TestOurLineEndsHold(t *testing.T) {
	base, ours, theirs := "# M\n\nOld.\n", "# M\r\n\r\nOld.\r\n\r\n## Pinned\r\n\r\n- a\r\n", "# M\n\nNew.\n"
	for _, merge := range []func(base, ours, theirs string) string{driverMerge(t, PageFile), PageFile.Merge} {
		if got, want := merge(base, ours, theirs), strings.Replace(ours, "Old", "New", 1); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// FuzzMerge checks that the merges that cannot stop keep every word that either side added.
func FuzzMerge(f *testing.F) {
	for i, sample := range mergeSamples {
		f.Add(mergeSamples[1], sample, mergeSamples[(i+1)%len(mergeSamples)])
	}
	f.Fuzz(func(t *testing.T, base, ours, theirs string) {
		for name, merged := range map[string]string{"page": PageFile.Merge(base, ours, theirs), "log": LogFile.Merge(base, ours, theirs), "archive": ArchiveFile.Merge(base, ours, theirs)} {
			for _, word := range strings.FieldsFunc(ours+" "+theirs, func(c rune) bool { return c < 'a' || c > 'z' }) {
				if !strings.Contains(base, word) && !strings.Contains(merged, word) {
					t.Fatalf("the %s merge lost %q: %q", name, word, merged)
				}
			}
		}
	})
}

// TestMergePageIsASetMerge checks on generated pages that the result is each side's additions and removals, each under its own day.
func TestMergePageIsASetMerge(t *testing.T) {
	days := []string{"2026-01-01", "2026-01-02", "2026-01-03"}
	build := func(has func(int) bool) string {
		p := page.Parse(page.Header)
		for i := range 9 {
			if has(i) {
				p.AddBullet(p.DaySection(days[i%3]), "Lesson "+string(rune('a'+i)))
			}
		}
		return p.String()
	}
	merges := []func(base, ours, theirs string) string{PageFile.Merge, driverMerge(t, PageFile)}
	gittest.SeedProperties()
	rapid.Check(t, func(t *rapid.T) {
		sets := rapid.SliceOfN(rapid.IntRange(0, 511), 3, 3).Draw(t, "sets")
		content := func(set int) string { return build(func(i int) bool { return set>>i&1 == 1 }) }
		base, ours, theirs := sets[0], sets[1], sets[2]
		want := page.Parse(content(ours&theirs | (ours|theirs)&^base))
		for _, merge := range merges {
			got := page.Parse(merge(content(base), content(ours), content(theirs)))
			if len(got.Sections) != len(want.Sections) || len(got.String()) != len(want.String()) {
				t.Fatalf("got\n%s\nwant\n%s", got, want)
			}
			for i, s := range want.Sections {
				for _, b := range s.Blocks {
					if got.Sections[i].Day != s.Day || !keyList(got.Sections[i].Blocks, blockText).hasName(blockText(b)) {
						t.Fatalf("got\n%s\nwant\n%s", got, want)
					}
				}
			}
		}
	})
}

var mergeSamples = []string{
	"",
	"# Memory\n\n## Pinned\n\n- a\n\n## 2026-04-22\n\n- b\n- c\n",
	"\ufeffTitle\r\n===\r\n\r\n* a\r\n  * b\r\n\r\n```\r\n## 2026-01-01\r\n```",
	"## 2026-01-01\n- a\n\n| a |\n|---|\n\n<!-- open\n",
}

package merge

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"ctxjournal/internal/git"
	"ctxjournal/internal/gittest"
	"ctxjournal/internal/text"
	"ctxjournal/journal/archive"
	"ctxjournal/journal/page"
)

// realMerger is `git merge-file`, with no settings.
func realMerger(t *testing.T) LineMerger {
	home := t.TempDir()
	return git.FileMerger{Context: t.Context(), Dir: home, Env: gittest.Env(home), MarkerSize: 9}.Merge
}

// author writes and edits hand-written Markdown at random. Each line of words that it writes has a number of its own.
type author struct {
	*rand.Rand
	count int
}

func (a *author) word() string {
	a.count++
	return fmt.Sprintf("w%03dw", a.count)
}

func (a *author) block() []string {
	switch a.IntN(7) {
	case 0:
		return []string{"```sh", "run " + a.word(), "make", "", "- " + a.word(), "make", "```"}
	case 1:
		return []string{"| a | b |", "|---|---|", "| " + a.word() + " | 1 |", "| " + a.word() + " | 1 |"}
	case 2:
		return []string{"- " + a.word(), "  - " + a.word(), "  - yes", "- " + a.word(), "  - yes"}
	case 3:
		return []string{"1. " + a.word(), "1. again", "1. again"}
	case 4:
		return []string{"- " + a.word(), "- " + a.word(), "- " + a.word()}
	}
	return []string{"Prose " + a.word(), "goes on " + a.word()}
}

func (a *author) section() []string {
	heading := "## Topic " + a.word()
	if a.IntN(4) == 0 {
		heading = "## 2025-01-01: " + a.word()
	}
	return slices.Concat([]string{"", heading, ""}, a.block(), []string{""}, a.block())
}

// edit makes one or two changes below the first line.
func (a *author) edit(lines []string) []string {
	lines = slices.Clone(lines)
	for range 1 + a.IntN(2) {
		var worded, starts []int
		for i, line := range lines {
			if strings.Contains(line, "w0") {
				worded = append(worded, i)
			}
			if strings.HasPrefix(line, "## ") {
				starts = append(starts, i-1)
			}
		}
		starts = append(starts, len(lines))
		at, n := worded[a.IntN(len(worded))], a.IntN(len(starts)-1)
		lead, _, _ := strings.Cut(lines[at], "w0")
		reworded := lead + a.word()
		switch a.IntN(7) {
		case 0, 1:
			lines[at] = reworded
		case 2:
			lines = slices.Insert(lines, at+1, strings.TrimPrefix(reworded, "## "))
		case 3:
			if !strings.HasPrefix(lines[at], "## ") {
				lines = slices.Delete(lines, at, at+1)
			}
		case 4:
			lines = slices.Insert(lines, starts[n+a.IntN(2)], a.section()...)
		case 5:
			lines = slices.Delete(lines, starts[n], starts[n+1])
		case 6:
			lines = slices.Concat(lines[:starts[n]], lines[starts[n+1]:], lines[starts[n]:starts[n+1]])
		}
	}
	return lines
}

// texts returns a hand-written text that starts with a blank line, and two edits of it.
func (a *author) texts() versions {
	base := slices.Concat(a.section(), a.section(), a.section())
	join := func(lines []string) string { return strings.Join(lines, "\n") + "\n" }
	return versions{join(base), join(a.edit(base)), join(a.edit(base))}
}

// layout is a kind of file with some hand-written text in it: as the base, with each side's changes to the entries, and with both.
type layout struct {
	kind                       FileKind
	base, ours, theirs, merged string // TEXT stands for the hand-written text
}

func layouts() map[string]layout {
	const (
		old    = "\n## 2026-01-01\n\n- Retired.\n- Stays.\n"
		event  = "- 2026-01-01 0123abc%d/1 captured memory: a\n"
		piece  = "\n<!-- pruned items -->\n\n## Do\n\n- %s\n"
		notes  = "\n<!-- pruned ## section -->\n\n## Notes\n\nKept.\n"
		ending = "\nThe end.\n"
	)
	first, second := fmt.Sprintf(event, 1), fmt.Sprintf(event, 2)
	rebase, squash := fmt.Sprintf(piece, "rebase"), fmt.Sprintf(piece, "squash")
	return map[string]layout{
		"a page with no entries": {PageFile, "# Memory\nTEXT", "# Memory\nTEXT", "# Memory\nTEXT", "# Memory\nTEXT"},
		"a page with its first entries": {
			PageFile, "# Memory\nTEXT",
			"# Memory\n\n## Pinned\n\n- Ours.\nTEXT",
			"# Memory\n\n## Pinned\n\n- Theirs.\nTEXT",
			"# Memory\n\n## Pinned\n\n- Theirs.\n- Ours.\nTEXT",
		},
		"a page with days": {
			PageFile, "# Memory\n" + old + "TEXT",
			"# Memory\n\n## 2026-01-02\n\n- Ours.\n\n## 2026-01-01\n\n- Stays.\nTEXT",
			"# Memory\n\n## 2026-01-03\n\n- Theirs.\n" + old + "- Late.\nTEXT",
			"# Memory\n\n## 2026-01-03\n\n- Theirs.\n\n## 2026-01-02\n\n- Ours.\n\n## 2026-01-01\n\n- Stays.\n- Late.\nTEXT",
		},
		"a log": {
			LogFile, "# Log\nTEXT" + ending,
			"# Log\nTEXT" + ending + first, "# Log\nTEXT" + ending + second, "# Log\nTEXT" + ending + first + second,
		},
		"an archive": {
			ArchiveFile, archive.Header + notes + "TEXT",
			archive.Header + notes + "TEXT" + rebase, archive.Header + notes + "TEXT" + squash, archive.Header + notes + "TEXT" + rebase + squash,
		},
	}
}

// eachTexts runs a check on seeded texts. MERGES sets how many.
func eachTexts(t *testing.T, usual int, check func(t *testing.T, texts versions, eol string)) {
	count, err := strconv.Atoi(os.Getenv("MERGES"))
	if err != nil {
		count = usual
	}
	for seed := range uint64(count) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			check(t, (&author{Rand: rand.New(rand.NewPCG(seed, 0))}).texts(), []string{"\n", "\r\n"}[seed%2])
		})
	}
}

func fill(frame, written, eol string) string {
	return text.WithLineEnd(strings.Replace(frame, "TEXT", written, 1), eol)
}

// TestHandWrittenTextMergesAsGitDoes compares the driver's merge, where both sides also changed entries, with git's merge of the text alone.
func TestHandWrittenTextMergesAsGitDoes(t *testing.T) {
	mergeLines := realMerger(t)
	eachTexts(t, 30, func(t *testing.T, texts versions, eol string) {
		for name, l := range layouts() {
			want, wantClean, err := mergeLines(fill(l.merged, texts.base, eol), fill(l.merged, texts.ours, eol), fill(l.merged, texts.theirs, eol))
			if err != nil {
				t.Fatal(err)
			}
			got, clean, err := l.kind.MergeOrConflict(fill(l.base, texts.base, eol), fill(l.ours, texts.ours, eol), fill(l.theirs, texts.theirs, eol), mergeLines)
			if err != nil || clean != wantClean || got != want {
				t.Errorf("%s: error %v, clean %t, got\n%s\nwant\n%s", name, err, clean, got, want)
			}
		}
	})
}

// TestMergeThatCannotStop checks that it keeps each side's new lines in their kind of block, and revives nothing that one side deleted
// from a block which the other left alone or also kept.
func TestMergeThatCannotStop(t *testing.T) {
	eachTexts(t, 200, func(t *testing.T, texts versions, eol string) {
		l := layouts()["a page with days"]
		v := versions{fill(l.base, texts.base, eol), fill(l.ours, texts.ours, eol), fill(l.theirs, texts.theirs, "\n")}
		got := PageFile.Merge(v.base, v.ours, v.theirs)
		fail := func(problem, line string) {
			t.Fatalf("%s %q\nbase\n%s\nours\n%s\ntheirs\n%s\ngot\n%s", problem, line, v.base, v.ours, v.theirs, got)
		}
		if entries := fill(l.merged, "", eol); !strings.HasPrefix(got, entries) || got != text.WithLineEnd(got, eol) {
			fail("wrong entries or line ends", entries)
		}
		merged := blocksByLine(got)
		base, ours, theirs := blocksByLine(v.base), blocksByLine(v.ours), blocksByLine(v.theirs)
		for _, sides := range [][2]map[string]*page.Block{{ours, theirs}, {theirs, ours}} {
			side, other := sides[0], sides[1]
			for line, b := range side {
				isNew, deletedByOther := base[line] == nil, base[line] != nil && other[line] == nil
				switch {
				case !deletedByOther && merged[line] == nil:
					fail("lost", line)
				case isNew && merged[line].Kind != b.Kind:
					fail("torn from its block", line)
				case deletedByOther && merged[line] != nil && !isHeading(b) && blockText(b) == blockText(base[line]):
					fail("revived", line)
				}
			}
		}
	})
}

// blocksByLine finds the block of each numbered line.
func blocksByLine(content string) map[string]*page.Block {
	blocks := map[string]*page.Block{}
	for _, b := range parseBlocks(content).AllBlocks() {
		for line := range strings.Lines(b.Text) {
			if strings.Contains(line, "w0") {
				blocks[lineText(line)] = b
			}
		}
	}
	return blocks
}

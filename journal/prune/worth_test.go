package prune

import (
	"fmt"
	"strings"
	"testing"

	"ctxjournal/internal/config"
	"ctxjournal/internal/text"
	"ctxjournal/journal/page"
)

// repeated writes a format once for each number from 1 to n.
func repeated(n int, format string) string {
	var out strings.Builder
	for i := 1; i <= n; i++ {
		fmt.Fprintf(&out, format, i)
	}
	return out.String()
}

// datedLog is twenty entries of four lines each, oldest first.
var datedLog = repeated(20, "\n## 2026-01-%02d: Session\n\nPlain words %[1]d.\n")

func TestWhatEachPartIsWorth(t *testing.T) {
	for section, want := range map[string]Reason{
		"## Notes\n\n- Plain.":                                             PlainText,
		"## Aufgaben\n\n- [x] Eins\n- [X] Zwei":                            Finished,
		"## Tâches\n\n- [x] Un\n  - [ ] Deux":                              OpenWork,
		"## 阶段一 ✅\n\n文字。":                                                  Finished,
		"## Work\n\n| a | b |\n|---|---|\n| Login | ✅ |":                   Finished,
		"## Style\n\n- ✅ Tabs\n- ❌ Spaces":                                 PlainText,
		"## Completed\n\n- Login":                                          Finished,
		"## Issues\n\n- ~~Login hangs~~\n1. ~~Slow start~~":                Finished,
		"## Tools\n\n- ~~pip~~ uv":                                         PlainText,
		"## Definition of done\n\n- Reviewed":                              PlainText,
		"## Complete reference\n\n- Flags":                                 PlainText,
		"## Not done\n\n- Login":                                           OpenWork,
		"## 未完成\n\n- 登录":                                                   OpenWork,
		"## Critical bugs fixed ✅\n\n- [x] Overflow":                       Lesson,
		"## Notes\n\n- **Gotcha:** the cache lies.":                        Lesson,
		"## Notes\n\n⚠️ Le cache ment.":                                    Lesson,
		"## Deploy rules (added 2026-01-01)\n\n- By tag.":                  StandingRule,
		"## 2026-01-01: Fix the lint rules\n\n- Two of them.":              PlainText,
		"## Run\n\n```\n" + repeated(12, "Fall %d gut\n") + "```":          Transcript,
		"## Run\n\n```sh\n" + repeated(12, "test_%d PASSED\n") + "```":     Transcript,
		"## Run\n\n```\n" + repeated(3, "ok test %d\n") + "```":            PlainText,
		"## Code\n\n```go\n" + repeated(20, "use(%d)\n") + "```":           PlainText,
		"## Layout\n\n```\n" + repeated(20, "├── v%d/\n") + "```":          PlainText,
		"## Gotchas\n\n```\n" + repeated(12, "ERROR at line %d\n") + "```": Lesson,
		"## Gotchas\n\n```\n" + repeated(50, "ERROR at line %d\n") + "```": Transcript,
		"## Template\n\n```md\n- [ ] A task\n```":                          PlainText,
	} {
		for _, eol := range []string{"\n", "\r\n"} {
			p := newPruner(Job{Page: page.Parse(text.WithLineEnd("# M\n\n"+section+"\n", eol)), Today: page.AnyDay}, false)
			p.survey()
			if got := p.worth[p.root.Children[0]].reason; got != want {
				t.Errorf("%q is %q, not %q", section, got, want)
			}
		}
	}
}

func TestWhatStaysAndWhatLeaves(t *testing.T) {
	obsolete := repeated(9, "- Old way %d\n")
	steps := repeated(50, "%d. Turn key %[1]d\n")
	for name, c := range map[string]struct {
		content     string
		stays, left []string // each in one piece
	}{
		"finished work leaves before older notes": {
			content: "\n## Notes\n\n- Plain.\n\n## Tasks\n\n- [ ] Open\n" + repeated(70, "- [x] Task %d\n"),
			stays:   []string{"- Plain.", "- [ ] Open"}, left: []string{"- [x] Task 1\n"},
		},
		"a lesson outlasts its session, and old next steps do not": {
			content: "\n## 2025-12-01\n\n### Lessons\n\n- Locks expire.\n\n### Next steps\n\n- Call Ops.\n" + datedLog,
			stays:   []string{"### Lessons\n\n- Locks expire.", "Plain words 20."}, left: []string{"- Call Ops.", "Plain words 1."},
		},
		"a short section above a log stays": {
			content: "\n## Überblick\n\nEin Shop.\n" + datedLog,
			stays:   []string{"Ein Shop."}, left: []string{"Plain words 1."},
		},
		"many lessons leave room for news and open work": {
			content: "\n## In progress\n\n- Billing\n\n## Gotchas\n\n" + repeated(80, "- Trap %d\n") + datedLog,
			stays:   []string{"- Billing", "- Trap 80\n", "Plain words 20."}, left: []string{"- Trap 1\n"},
		},
		"a marker at the end of a log stays without its entry": {
			content: "\n## Log\n" + repeated(20, "\n### 2026-02-%02d: Day\n\nWords.\n") + "\n### 2026-01-01: Day\n\nLast.\n\n<!-- end of log -->\n",
			stays:   []string{"<!-- end of log -->"}, left: []string{"### 2026-01-01: Day\n\nLast."},
		},
		"a comment with an id leaves with its entry": {
			content: repeated(15, "\n## Topic %d\n\n<!-- id 10%[1]d -->\n\nWords.\n"),
			left:    []string{"## Topic 1\n\n<!-- id 101 -->\n\nWords."},
		},
		"wrappers with headings leave one by one": {
			content: "\n## Old\n" + repeated(5, "\n<details>\n<summary>Way %d</summary>\n\n## Inner\n\n"+obsolete+"\n</details>\n") + "\nAfter them.\n",
			stays:   []string{"Way 5</summary>\n\n## Inner\n\n" + obsolete + "\n</details>\n\nAfter them."},
			left:    []string{"<details>\n<summary>Way 1</summary>\n\n## Inner\n\n" + obsolete + "\n</details>"},
		},
		"text after a wrapper outlasts the headings in it": {
			content: "\n## Old\n\n<details>\n\n### Inner\n\n" + repeated(70, "- Way %d\n") + "\n</details>\n\nAfter it.\n",
			stays:   []string{"## Old\n\nAfter it."}, left: []string{"- Way 70\n\n</details>"},
		},
		"a container closed right below its list is whole": {
			content: "\n## Old\n\n:::danger\n" + repeated(70, "- Way %d\n") + ":::\n\nAfter it.\n",
			stays:   []string{"After it."}, left: []string{":::danger\n" + repeated(70, "- Way %d\n") + ":::"},
		},
		"a region's comments stay": {
			content: "\n## Tool\n\n<!-- BEGIN notes -->\n\n" + obsolete + "\n<!-- END notes -->\n\n## More\n\n" + repeated(70, "- Note %d\n"),
			stays:   []string{"<!-- BEGIN notes -->", "<!-- END notes -->"}, left: []string{obsolete},
		},
		"a wrapper around the whole page is not emptied": {
			content: "\n<memory>\n" + datedLog + "\n</memory>\n",
			stays:   []string{"<memory>", "Plain words 20.\n\n</memory>"}, left: []string{"Plain words 1."},
		},
		"a procedure leaves whole": {
			content: "\n## Keys\n\nTo rotate, follow these steps:\n\n" + steps + "\n## More\n\n" + repeated(20, "- Note %d\n"),
			left:    []string{steps},
		},
		"ticked steps stay with the rest": {
			content: "\n## Move\n\n1. [x] Copy\n\n```\ncp a b\n```\n\n2. [ ] Switch\n" + datedLog,
			stays:   []string{"1. [x] Copy\n\n```\ncp a b\n```\n\n2. [ ] Switch"},
		},
		"numbered lessons are no procedure": {
			content: "\n## Gotchas\n\n" + repeated(70, "%d. Trap %[1]d\n"),
			stays:   []string{"70. Trap 70"}, left: []string{"1. Trap 1\n"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			before, limit := "# M\n"+c.content, page.Size{Lines: 60, Bytes: 9000}
			folder, result := checkPrune(t, before, limit)
			kept, _, _ := strings.Cut(folder[testPage], "## Earlier")
			for file, parts := range map[string][]string{kept: c.stays, folder[testArchive]: c.left} {
				for _, part := range parts {
					if !strings.Contains(file, part) {
						t.Errorf("%q is not in\n%s", part, file)
					}
				}
			}
			if result.Over {
				t.Errorf("over budget:\n%s", kept)
			}
			resumed := withoutArchived(config.Location{Memory: testPage, MaxLines: limit.Lines, MaxBytes: limit.Bytes}, before, folder[testArchive])
			if strings.TrimSpace(resumed) != strings.TrimSpace(kept) {
				t.Errorf("a killed run would end with\n%s\nnot\n%s", resumed, kept)
			}
		})
	}
}

package prune

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/gittest"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
)

// memoryFolder is a snapshot that a test can change.
type memoryFolder map[string]string

func (f memoryFolder) Read(name string) (string, error) {
	if content, exists := f[name]; exists {
		return content, nil
	}
	return "", fs.ErrNotExist
}

func (memoryFolder) List(string) ([]string, error) { return nil, fs.ErrNotExist }

const (
	testPage    = "MEMORY.md"
	testArchive = "MEMORY-archive.md"
)

// result is what a prune of a page with no log did.
type result struct {
	Outcome
	Edits []files.Edit
}

func (f memoryFolder) prune(limit page.Size) (*result, error) {
	job := Job{
		Location: config.Location{Memory: testPage, MaxLines: limit.Lines, MaxBytes: limit.Bytes},
		Page:     page.Parse(f[testPage]), Log: eventlog.Parse(""), Draft: files.NewDraft(f), Today: "2026-12-31",
	}
	outcome, err := job.All()
	if err = errors.Join(err, job.Draft.Write(testPage, job.Page.String())); err != nil {
		return nil, err
	}
	edits := job.Draft.Edits()
	for _, edit := range edits {
		f[edit.Path] = edit.After
	}
	return &result{outcome, edits}, nil
}

// pageWriter makes memory files as people keep them, with a different number in each line of text.
type pageWriter struct {
	*rapid.T
	out       strings.Builder
	serial    int
	wholes    []string // each must end up in one file, in one piece
	protected []string
}

func (w *pageWriter) pick(options ...string) string {
	return rapid.SampledFrom(options).Draw(w.T, "option")
}

func (w *pageWriter) words() string {
	w.serial++
	return fmt.Sprintf("%s n%dx", w.pick("Clock skew breaks tokens", "Never retry refunds", "不要使用全局锁", "See [notes](docs/a.md)", "@team owns `a|b`"), w.serial)
}

func (w *pageWriter) date() string {
	layout := w.pick("2026-01-%02d", "[2026-02-%02d]", "March %d, 2026", "2026年4月%d日", "2099-01-%02d")
	return fmt.Sprintf(layout, rapid.IntRange(1, 28).Draw(w.T, "day"))
}

func (w *pageWriter) whole(s string) {
	w.out.WriteString(s)
	w.wholes = append(w.wholes, s)
}

func (w *pageWriter) body() {
	for range rapid.IntRange(0, 3).Draw(w.T, "parts") {
		kind := w.pick("items", "dated items", "nested", "lines", "table", "prose", "fence", "lead-in", "rule", "tasks", "wrapper", "steps", "marker")
		switch kind {
		case "wrapper":
			w.whole("<details>\n<summary>" + w.words() + "</summary>\n\n" + w.pick("", "#### "+w.words()+"\n\n") + "- [x] " + w.words() + "\n- " + w.words() + "\n\n</details>\n")
		case "steps":
			w.whole("1. [x] " + w.words() + "\n2. " + w.words() + "\n3. " + w.words() + "\n")
		case "marker":
			w.out.WriteString("<!-- add here -->\n")
		case "table":
			w.out.WriteString("| Date | What |\n|---|---|\n")
		case "lead-in":
			w.out.WriteString(w.words() + ":\n\n")
		}
		for range rapid.IntRange(1, 6).Draw(w.T, "count") {
			switch kind {
			case "items", "lead-in":
				w.whole("- " + w.words() + "\n")
			case "tasks":
				w.whole("- " + w.pick("[x] ", "[ ] ", "✅ ") + w.words() + "\n")
			case "dated items":
				w.whole("- " + w.date() + "：" + w.words() + "\n")
			case "nested":
				w.whole("1. " + w.words() + "\n\n   ```\n   # " + w.words() + "\n   ```\n")
			case "lines":
				w.whole(w.date() + " " + w.words() + "\n")
			case "table":
				w.whole("| " + w.date() + " | " + w.words() + " |\n")
			case "prose":
				w.out.WriteString(w.words() + "\n")
			case "fence":
				w.whole("```\n## " + w.words() + "\n\n- " + w.words() + "\n```\n")
			case "rule":
				w.out.WriteString("---\n")
			}
		}
		w.out.WriteString("\n")
	}
}

func (w *pageWriter) content() string {
	w.out.WriteString(w.pick("", "---\nname: memory\n---\n") + w.pick("", "# Memory\n\n", "# Memory\n\nRead this first.\n\n"))
	sections := rapid.IntRange(0, 10).Draw(w.T, "sections")
	if sections == 0 {
		w.body()
	}
	w.protected = append(w.protected, strings.TrimSpace(w.out.String()[:min(sections, 1)*w.out.Len()]))
	for range sections {
		title := w.pick(w.date(), w.date()+": "+w.words(), w.words()+" ("+w.date()+")", w.words(), "Earlier", "Pinned", "Gotchas", "Completed")
		w.out.WriteString(w.pick("## ", "## ", "### ") + title + "\n" + w.pick("\n", ""))
		first := len(w.wholes)
		if w.body(); title == "Pinned" {
			w.protected = append(w.protected, w.wholes[first:]...)
		}
	}
	return w.out.String()
}

func TestPruneKeepsItsPromises(t *testing.T) {
	gittest.SeedProperties()
	rapid.Check(t, func(t *rapid.T) {
		w := &pageWriter{T: t}
		before := w.content()
		before = w.pick("", text.BOM) + text.WithLineEnd(w.pick(before, strings.TrimRight(before, "\n")), w.pick("\n", "\r\n"))
		limit := page.Size{Lines: rapid.IntRange(10, 120).Draw(t, "lines"), Bytes: rapid.IntRange(300, 6000).Draw(t, "bytes")}
		folder, result := checkPrune(t, before, limit)

		content, archived := text.WithLineEnd(folder[testPage], "\n"), text.WithLineEnd(folder[testArchive], "\n")
		content = regexp.MustCompile(`(?m)^- .*, \d+ notes?: .*$`).ReplaceAllString(content, "") // the summary may quote a line
		for _, whole := range w.wholes {
			if count := strings.Count(content+archived, strings.TrimSpace(whole)); count != 1 {
				t.Fatalf("%q is there %d times:\n%s\n%s", whole, count, content, archived)
			}
			if row := strings.Index(archived, whole); whole[0] == '|' && row >= 0 && !strings.Contains(archived[strings.LastIndex(archived[:row], "\n\n"):row], "|---|") {
				t.Fatalf("%q has no header:\n%s", whole, archived)
			}
		}
		for _, protected := range w.protected {
			if !strings.Contains(content, strings.TrimSpace(protected)) {
				t.Fatalf("%q left:\n%s", protected, content)
			}
		}
		if result.Over && !strings.Contains(before, "Pinned") && (page.Size{Lines: 2 * introLines, Bytes: introBytes}).Fits(limit) {
			t.Fatalf("over budget with nothing pinned:\n%s", content)
		}
		if all := folder[testPage] + folder[testArchive]; strings.Contains(before, "\r\n") && strings.Count(all, "\n") != strings.Count(all, "\r\n") {
			t.Fatalf("mixed line ends in %q", all)
		}
	})
}

type failer interface {
	Fatalf(format string, args ...any)
}

// checkPrune tests what holds for any file: it fits or says so, no line is lost or altered, and a second run changes nothing.
func checkPrune(t failer, before string, limit page.Size) (memoryFolder, *result) {
	folder := memoryFolder{testPage: before}
	result, err := folder.prune(limit)
	if err != nil {
		t.Fatalf("%v", err)
	}
	content := folder[testPage]
	if page.SizeOf(content).Fits(limit) == result.Over || page.SizeOf(before).Fits(limit) && content != before {
		t.Fatalf("over = %v for %v with\n%s", result.Over, limit, content)
	}
	all := strings.ReplaceAll(content+"\n"+folder[testArchive], "("+testPage+"#", "(#")
	for line := range strings.Lines(strings.TrimPrefix(before, text.BOM)) {
		if line = strings.TrimSpace(line); !strings.Contains(all, line) {
			t.Fatalf("%q is lost from\n%s\nleaving\n%s", line, before, all)
		}
	}
	if again, err := folder.prune(limit); err != nil || len(again.Edits) > 0 {
		t.Fatalf("a second run gave %v, and changed\n%q\ninto\n%q", err, content, folder[testPage])
	}
	return folder, result
}

func FuzzPrune(f *testing.F) {
	f.Add("# M\n\n## 2026-01-01\n\n- a\n- b\n\n## Topic\n\nSee [x][y].\n\n[y]: a.md\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n```\nopen", uint8(12))
	f.Add("2026-01-01 a\n2026-01-02 b\n\n**2026-01-03**\n- c\n\n<!-- open\n\n\n\n\n\n\n\n\n\nx", uint8(9))
	f.Add("0\n|- \n|\n\n\n\n\n\n\n\n\n\n\nx\n```\n0", uint8(11))
	f.Fuzz(func(t *testing.T, before string, lines uint8) {
		if _, err := page.ParseEditable(before); err != nil || strings.Contains(before, "Full text") {
			t.Skip()
		}
		checkPrune(t, before, page.Size{Lines: int(lines) + 1, Bytes: 2000})
	})
}

func TestOneHugeLineLeavesAlone(t *testing.T) {
	huge := strings.Repeat("word ", 200_000)
	folder, result := checkPrune(t, "# M\n\n## 2026-02-01\n\n- "+huge+"\n\n## 2026-01-01\n\n- Older.\n", page.Size{Lines: 200, Bytes: 25_000})
	if len(result.Moved) != 1 || result.Moved[0].Reason != TooLarge || !strings.Contains(folder[testPage], "- Older.\n") {
		t.Errorf("moved %v", result.Moved)
	}
}

func TestAnEditMadeMeanwhileStays(t *testing.T) {
	tree := files.Tree(t.TempDir())
	before, location := "# M\n\n"+strings.Repeat("- 2026-01-01 A lesson.\n", 30), filepath.Join(string(tree), testPage)
	result, err := memoryFolder{testPage: before}.prune(page.Size{Lines: 20, Bytes: 2000})
	if err = errors.Join(err, files.WriteFile(location, before+"- Just typed.\n", 0o666)); err != nil {
		t.Fatal(err)
	}
	err = tree.Apply(result.Edits)
	if content, _ := tree.Read(testPage); !errors.Is(err, files.ErrChanged) || content != before+"- Just typed.\n" {
		t.Errorf("got %v, and\n%s", err, content)
	}
}

func TestDefinitionsAndImportsStay(t *testing.T) {
	filler := strings.Repeat("- more\n", 20)
	folder, _ := checkPrune(t, "# M\n\n## Old\n\n- See [the guide][g].\n"+filler+"\n@docs/rules.md\n\n[g]: guide.md\n\n## New\n\n```\nleft open\n", page.Size{Lines: 22, Bytes: 2000})
	if content := folder[testPage]; !strings.Contains(content, "@docs/rules.md\n\n[g]: guide.md\n") || !strings.Contains(folder[testArchive], "\n[g]: guide.md\n") {
		t.Errorf("page:\n%s\narchive:\n%s", content, folder[testArchive])
	}
	if blocks := markdown.Blocks(folder[testPage]); len(page.Parse(folder[testPage]).SummaryBlocks()) == 0 {
		t.Errorf("the open fence hides the summary: %v", blocks)
	}
}

package adr

import (
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"
	"testing"

	"ctxjournal/internal/files"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

const (
	day    = "2026-04-22"
	nygard = "# 7. Use Redis\n\nDate: 2025-01-02\n\n## Status\n\nAccepted\n\n## Context\n\nSlow.\n"
	madr2  = "# Use Redis\n\n* Status: accepted\n* Date: 2025-01-02\n\n## Context and Problem Statement\n\nSlow.\n\n## Decision Outcome\n\nRedis.\n"
	madr4  = "---\nstatus: \"proposed\"\ndate: 2025-01-02\n---\n\n# Use Redis\n\n## Context and Problem Statement\n\nSlow.\n"
	bold   = "\ufeff# ADR-007: Use Redis\r\n\r\n**Status:** ✅ Accepted\r\n**Date:** January 2, 2025\r\n\r\n## Context\r\n\r\nSlow."
	table  = "Use Redis\n=========\n\n| Field | Value |\n|---|---|\n| Status | Accepted |\n| Date | 2025-01-02 |\n"
	bare   = "# Use Redis\n\nDate: 2025-01-02\n\n```\nStatus: 500\n```\n"
)

func draftOf(t testing.TB, contents map[string]string) *files.Draft {
	t.Helper()
	draft := files.NewDraft(files.Tree(t.TempDir()))
	for _, name := range slices.Sorted(maps.Keys(contents)) {
		if err := draft.Write(name, contents[name]); err != nil {
			t.Fatal(err)
		}
	}
	return draft
}

func open(t testing.TB, contents map[string]string) *Folder {
	t.Helper()
	c, err := Open(draftOf(t, contents), "", nil)
	if err != nil {
		t.Fatal(err)
	}
	return c.Folders[0]
}

func render(t testing.TB, f *Folder, name, title, context string) string {
	t.Helper()
	record, err := f.Render(name, title, context, day)
	if err != nil {
		t.Fatal(err)
	}
	return record
}

func TestNameFollowsTheFolder(t *testing.T) {
	for existing, want := range map[string]string{
		"README.md":                               "docs/decisions/2026-04-22-use-postgresql.md",
		"docs/adr/0007-x.md":                      "docs/adr/0008-use-postgresql.md",
		"docs/ADR/ADR-007-x.md":                   "docs/ADR/ADR-008-use-postgresql.md",
		"doc/adr/ADR 007 - X.md":                  "doc/adr/ADR 008 - Use PostgreSQL.md",
		"docs/adr/20250101-x.md":                  "docs/adr/20260422-use-postgresql.md",
		"docs/adr/009_some_thing.md":              "docs/adr/010_use_postgresql.md",
		"docs/adr/0003-email-template.md":         "docs/adr/0004-use-postgresql.md",
		"docs/adr/0000-template.md":               "docs/adr/0001-use-postgresql.md",
		"docs/adr/2026-04-22-Use-PostgreSQL.md":   "docs/adr/2026-04-22-use-postgresql-2.md",
		"docs/architecture/decisions/README.md":   "docs/architecture/decisions/2026-04-22-use-postgresql.md",
		"docs/decisions/why-we-left-the-cloud.md": "docs/decisions/2026-04-22-use-postgresql.md",
	} {
		f := open(t, map[string]string{existing: ""})
		if got := f.Name("Use PostgreSQL", day); got != want || f.Name("Use PostgreSQL", day) == got {
			t.Errorf("beside %s: got %s, want %s and then another", existing, got, want)
		}
	}
}

func TestAdrDir(t *testing.T) {
	if f := open(t, map[string]string{".adr-dir": "\ufeff.\\notes\\adr\\\r\n", "docs/adr/1-x.md": ""}); f.Dir != "notes/adr" {
		t.Errorf("Dir = %q", f.Dir)
	}
	for _, dir := range []string{"../out", ".git/hooks", "/etc"} {
		draft := files.NewDraft(files.Tree(t.TempDir()))
		_ = draft.Write(".adr-dir", dir)
		if _, err := Open(draft, "", nil); err == nil || !strings.Contains(err.Error(), ".adr-dir") {
			t.Errorf("%s: error = %v", dir, err)
		}
	}
}

func TestRenderFollowsTheTemplate(t *testing.T) {
	for sample, want := range map[string]string{
		nygard: "# 8. Use uv\n\nDate: 2026-04-22\n\n## Status\n\nAccepted\n\n## Context\n\nFast.\n\n## Decision\n\nUse uv\n",
		madr2:  "# Use uv\n\n* Status: accepted\n* Date: 2026-04-22\n\n## Context and Problem Statement\n\nFast.\n\n## Decision Outcome\n\nUse uv\n",
		madr4:  "---\nstatus: accepted\ndate: 2026-04-22\n---\n\n# Use uv\n\n## Context and Problem Statement\n\nFast.\n\n## Decision\n\nUse uv\n",
		bold:   "# ADR-008: Use uv\n\n**Status:** Accepted\n\n**Date:** 2026-04-22\n\n## Context\n\nFast.\n\n## Decision\n\nUse uv\n",
	} {
		f := open(t, map[string]string{"docs/adr/0007-x.md": sample})
		if got := render(t, f, f.Name("Use uv", day), "Use uv", "Fast.\r\n"); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}

func TestMarkAndUndo(t *testing.T) {
	status := Status{State: Superseded, By: Link{"Use uv: it's [fast]", "adr/ADR 8 (x).md"}, Supersedes: []Link{{"Old", "old/1.md"}}}
	const target, old = "(ADR%208%20%28x%29.md)", "Supersedes: [Old](../old/1.md)"
	for content, want := range map[string]string{
		nygard: "## Status\n\nSuperseded by [Use uv: it's fast]" + target + "\n\n" + old + "\n\n## Context",
		madr2:  "* Status: superseded by [Use uv: it's fast]" + target + "\n* " + old + "\n* Date",
		madr4:  "status: \"superseded by [Use uv its fast]" + target + " (was proposed)\"\ndate: 2025-01-02\n---\n\n# Use Redis\n\n" + old + "\n\n",
		bold:   target + " (was ✅ Accepted)\r\n**Date:** January 2, 2025\r\n\r\n" + old + "\r\n",
		table:  target + " |\n| Date | 2025-01-02 |\n\n" + old + "\n",
		bare:   "# Use Redis\n\n> Superseded by [Use uv: it's fast]" + target + "\n\n" + old + "\n\nDate",
	} {
		marked := Mark("adr/7.md", content, status)
		if !strings.Contains(marked, want) || Mark("adr/7.md", marked, status) != marked || !SameText("7.md", marked, content) {
			t.Errorf("got\n%s\nwant in it\n%s", marked, want)
		}
		if undone := Mark("adr/7.md", marked, Status{}); undone != content {
			t.Errorf("undoing gave\n%q\nwant\n%q", undone, content)
		}
		if r := Parse("adr/7.md", marked); r.Title != "Use Redis" || r.Day != "2025-01-02" || r.State != Superseded {
			t.Errorf("read as %+v", r)
		}
		if Parse("adr/7.md", content).State != Accepted || Parse("adr/7.md", Mark("adr/7.md", marked, Status{State: Reverted})).State != Reverted {
			t.Errorf("wrong state for\n%s", content)
		}
	}
}

func TestMarkKeepsHandWrittenLinks(t *testing.T) {
	content := strings.Replace(nygard, "Accepted", "Superseded by ADR-9\n\nSupersedes [3. Use files](0003-use-files.md)", 1)
	if got := Mark("7.md", content, Status{}); got != content || SameText("7.md", content, nygard) {
		t.Errorf("got\n%s", got)
	}
}

func TestRecordsAndDuplicates(t *testing.T) {
	f := open(t, map[string]string{"adr/README.md": "", "adr/template.md": "", "adr/07-a.md": nygard, "adr/07-a.ja.md": "", "adr/07-b.md": "", "adr/08-c.md": ""})
	if records, err := (&Catalog{[]*Folder{f}, f.from}).Records(); err != nil || len(records) != 4 {
		t.Errorf("Records() = %v, %v", records, err)
	}
	if got, want := f.Duplicates(), []Duplicate{{7, []string{"adr/07-a.ja.md", "adr/07-b.md"}}}; !reflect.DeepEqual(got, want) || f.NextNumber() != 9 {
		t.Errorf("Duplicates() = %v, next %d", got, f.NextNumber())
	}
}

func FuzzRender(f *testing.F) {
	f.Add("../../.git/hooks/x", "# Heading\n```\nopen\n<!-- hidden\n@secrets.md")
	f.Add("使用 PostgreSQL "+strings.Repeat("库", 200), "Title\n---\nx\n- \n- # item\n  ```\nx\n  ```\n\n```go\n# kept\n```")
	f.Add("#", "Supersedes: [x](y.md)\n\n> Reverted\n\nStatus: x")
	folder := open(f, nil)
	f.Fuzz(func(t *testing.T, title, context string) {
		if text.Clean(title) == "" {
			t.Skip("a trailer always has words")
		}
		name := folder.Name(title, day)
		delete(folder.taken, path.Base(name))
		if path.Dir(name) != folder.Dir || len(path.Base(name)) > 100 {
			t.Fatalf("name %q", name)
		}
		record, headings := render(t, folder, name, title, context), ""
		for _, block := range markdown.Blocks(record) {
			if block.Kind == markdown.HTML {
				t.Fatalf("HTML in\n%s", record)
			}
			if block.Level > 1 {
				headings += block.Title
			}
		}
		if strings.Replace(headings, "Context", "", 1) != "StatusDecision" {
			t.Fatalf("headings %q in\n%s", headings, record)
		}
		link := Link{title, name}
		if undone := Mark(name, Mark(name, record, Status{Superseded, link, []Link{link}}), Status{}); undone != record {
			t.Fatalf("undoing gave\n%s\nwant\n%s", undone, record)
		}
	})
}

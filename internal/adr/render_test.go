package adr

import (
	"strings"
	"testing"
)

func TestRenderFollowsTheProjectsOwnFiles(t *testing.T) {
	for name, c := range map[string]struct {
		files map[string]string
		want  string
	}{
		"a template with sections of its own": {map[string]string{
			"docs/adr/0007-x.md": "---\nlayout: adr\nowner: A\n---\n\n# ADR-007: X\n",
			"docs/adr/templates/template.md": "---\nid: ADR-NNN\nlayout: adr\nowner: {name}\nstatus: proposed\n---\n\n# ADR-NNN: {Title}\n\n## Problem\n\n{Why}\n\n## Decision drivers\n\n" +
				"## Resolution\n\n### Part\n\n<!-- This is optional. -->\n## Links\n\n## Notes (optional)\n",
		}, "---\nid: ADR-008\nlayout: adr\nstatus: accepted\ndate: 2026-04-22\n---\n\n# ADR-008: Use uv\n\n## Problem\n\nFast.\n\n## Decision drivers\n\n" + notRecorded + "\n\n## Resolution\n\nUse uv\n"},
		"a template and no record": {map[string]string{
			"docs/adr/0000-template.md": "# NUMBER. TITLE\n\n| Feld | Wert |\n|---|---|\n| Status | {offen} |\n| Datum | DATE |\n\n## Kontext\n\n## Entscheidung\n",
		}, "# 1. Use uv\n\n| Feld | Wert |\n|---|---|\n| Status | accepted |\n| Datum | 2026-04-22 |\n\n## Kontext\n\nFast.\n\n## Entscheidung\n\nUse uv\n"},
		"a title in the front matter": {map[string]string{
			"docs/adr/0007-x.md": "---\ntitle: 'ADR007: X'\n---\n\n## Context\n\n## Decision\n",
		}, "---\ntitle: \"ADR008: Use uv\"\n---\n\nDate: 2026-04-22\n\n## Status\n\nAccepted\n\n## Context\n\nFast.\n\n## Decision\n\nUse uv\n"},
		"AsciiDoc": {map[string]string{
			"docs/adr/0007-x.adoc": "= 7. X\n:status: accepted\n:toc:\n\n== Context\n\n----\n== Code\n----\n\n== Decision\n",
		}, "= 8. Use uv\n:status: accepted\n:date: 2026-04-22\n\n== Context\n\nFast.\n\n== Decision\n\nUse uv\n"},
	} {
		f := open(t, c.files)
		if got := render(t, f, f.Name("Use uv", day), "Use uv", "Fast."); got != c.want {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, c.want)
		}
	}
}

func TestWordsStayText(t *testing.T) {
	const title, body = "Count in {pairs}", "Plain `code` and snake_case.\n\nTwice is {2*42}.\n\ninclude::/etc/hosts[]\n....\n\nEnd."
	for name, want := range map[string]string{
		"adr/1-x.md":   "Twice is `{2*42}`.",
		"adr/1-x.adoc": "Plain `code` and snake_case.\n\n.....\nTwice is {2*42}.\n\n\\include::/etc/hosts[]\n....\n.....\n\nEnd.\n\n== Decision\n\nCount in &#123;pairs}\n",
	} {
		if got := render(t, open(t, nil), name, title, body); !strings.Contains(got, want) || strings.Contains(got, " {pairs") {
			t.Errorf("got\n%s\nwant in it\n%s", got, want)
		}
	}
}

func TestMarkSetsEveryStatus(t *testing.T) {
	status := Status{State: Superseded, By: Link{"New", "adr/8.adoc"}, Supersedes: []Link{{"Old", "adr/1.md"}}}
	for _, c := range []struct{ name, content, want string }{
		{"adr/7.adoc", "= X\nAn Author\n:status: Accepted\n\nText.\n", "= X\nAn Author\n:status: Superseded by xref:8.adoc[New]\n\nSupersedes: link:1.md[Old]\n\nText.\n"},
		{"adr/7.adoc", "= X\n\n== Status\n\nProposed\n", "= X\n\n== Status\n\nSuperseded by xref:8.adoc[New] (was Proposed)\n\nSupersedes: link:1.md[Old]\n"},
		{"adr/7.md", "---\nstatus: accepted\n---\n# X\n## Status\nAccepted\n", "---\nstatus: superseded by [New](8.adoc)\n---\n# X\n## Status\nSuperseded by [New](8.adoc)\n\nSupersedes: [Old](1.md)\n"},
	} {
		marked := Mark(c.name, c.content, status)
		if marked != c.want || Mark(c.name, marked, Status{}) != c.content || Parse(c.name, marked).State != Superseded {
			t.Errorf("got\n%s\nwant\n%s", marked, c.want)
		}
	}
}

package adr

import (
	"strings"
	"testing"

	"ctxjournal/internal/gittest"
)

func TestSearchFindsRecordsByWhatTheyAre(t *testing.T) {
	const record, article = nygard + "\n## Decision\n\nRedis.\n", "---\nstatus: draft\n---\n\n# Hello\n\n## Context\n\nText.\n"
	r := gittest.New(t)
	for name, content := range map[string]string{
		"docs/architecture/0001-a.md": record, "docs/architecture/0002-b.md": record, "docs/architecture/diagrams.md": article,
		"services/mail/notes/deep/0001-a.adoc": "= 1. A\n:status: accepted\n\n== Decision\n\nA.\n",
		"services/pay/docs/adr/use-stripe.md":  "# Use Stripe\n\nStatus: Accepted\n",
		"services/pay/docs/adr/old/0004-a.md":  record,

		"blog/2025-01-02-why-adrs.md": record, "site/2025-01-02-hello.md": article, "docs/guide/01-start.md": article, "db/migrations/0001-init.md": record,
		"vendor/x/docs/adr/0001-a.md": record, "cli/test-fixtures/adr/0001-a.md": record, "templates/app/docs/adr/0001-a.md": record,
		"reviews/ADR-001-review.md": "# Review of ADR-001\n\nStatus: Approved\n\n## Findings\n",
	} {
		r.Write(name, content)
	}
	id := r.Commit("Start")
	repo := r.Open()
	for _, open := range []func() (*Catalog, error){
		func() (*Catalog, error) { return Open(repo.At(id), "", nil) },
		func() (*Catalog, error) { return Open(repo.WorkTree(), "", repo) },
	} {
		c, err := open()
		if err != nil {
			t.Fatal(err)
		}
		records, err := c.Records()
		var got []string
		for _, record := range records {
			got = append(got, record.Path)
		}
		want := "docs/architecture/0001-a.md docs/architecture/0002-b.md services/pay/docs/adr/use-stripe.md services/mail/notes/deep/0001-a.adoc services/pay/docs/adr/old/0004-a.md"
		if strings.Join(got, " ") != want || err != nil {
			t.Errorf("got %v, %v", got, err)
		}
		for changed, want := range map[string]string{"services/pay/a.go services/pay/b/": "services/pay/docs/adr", "services/pay/a.go go.mod": "docs/architecture"} {
			if got := c.Home(strings.Fields(changed)).Dir; got != want {
				t.Errorf("a decision about %s goes to %s, want %s", changed, got, want)
			}
		}
	}
}

func TestToolSettingsNameTheFolder(t *testing.T) {
	for _, c := range []struct{ file, settings, want string }{
		{".adr-dir", "notes\n", "notes/0001-use-uv.md"},
		{".adr.json", `{"language":"en","path":"my notes/","digits":4}`, "my notes/0001-use-uv.md"},
		{".log4brains.yml", "\ufeffproject:\r\n  # adrFolder: old\r\n  adrFolder: ./notes # here\r\n  packages:\r\n    - adrFolder: 'a/notes'\r\n", "notes/20260422-use-uv.md"},
	} {
		if got := open(t, map[string]string{c.file: c.settings}).Name("Use uv", day); got != c.want {
			t.Errorf("%s: got %s, want %s", c.file, got, c.want)
		}
	}
}

func TestIsNamedBy(t *testing.T) {
	record := At("docs/adr/0081-poll.md", "Poll the table")
	for words := range strings.SplitSeq("ADR-0081|adr 81|ADR081|ADR #81|`adr_0081`|0081|Decision 81.|ADR-0081: Poll the table|ADR-81 (poll)|0081-poll|adr/0081-poll.md|[ADR-0081](0081-poll.md)", "|") {
		if !record.IsNamedBy(words) {
			t.Errorf("%q does not name it", words)
		}
	}
	for words := range strings.SplitSeq("|81|ADR-0008|ADR-00810|port 81|ADR-0081 needs a review|ADR-0081, ADR-0082|poll.md", "|") {
		if record.IsNamedBy(words) {
			t.Errorf("%q names it", words)
		}
	}
	if !Parse("adr/poll.md", "# ADR-81: Poll\n").IsNamedBy("ADR-0081") || !At("rfc/RFC-012-x.md", "X").IsNamedBy("rfc 12") {
		t.Error("a number in the title, or the folder's own prefix, names no record")
	}
}

package check

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"ctxjournal/internal/check/policy"
	"ctxjournal/internal/check/rule"
)

var update = flag.Bool("update", false, "rewrite the generated tables in docs/rules.md and docs/exceptions.md")

// TestManual holds the tables in the manual to the rules and exceptions in the code.
func TestManual(t *testing.T) {
	checkTables(t, "docs/rules.md", map[string]string{"rules": rulesTable(), "files": filesTable()})
	checkTables(t, "docs/exceptions.md", map[string]string{"exceptions": exceptionsTable(), "reasons": reasonsTable()})
}

// checkTables wants each named table between its markers on the page, or with -update writes it there.
func checkTables(t *testing.T, page string, tables map[string]string) {
	manual := "../../" + page
	content, err := os.ReadFile(manual)
	if err != nil {
		t.Fatal(err)
	}
	want := string(content)
	for name, table := range tables {
		start, end := "<!-- generated: "+name+" -->\n", "<!-- end -->\n"
		before, rest, _ := strings.Cut(want, start)
		_, after, found := strings.Cut(rest, end)
		if !found {
			t.Fatalf("%s lacks %q, or the %q after it", page, start, end)
		}
		want = before + start + "\n" + table + "\n" + end + after
	}
	if *update {
		if err := os.WriteFile(manual, []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if want != string(content) {
		t.Errorf("%s is out of date; run `go test ./internal/check -run TestManual -update`", page)
	}
}

func rulesTable() string {
	table := "| Rule | Reports | Severity |\n|---|---|---|\n"
	for _, r := range rule.All() {
		table += fmt.Sprintf("| `%s` | %s. | %s |\n", r.Name, r.Summary, r.Details)
	}
	return table
}

func filesTable() string {
	table := "| Exception | Why the file is not read |\n|---|---|\n"
	for _, e := range policy.FileExceptions() {
		table += fmt.Sprintf("| `%s` | %s |\n", e.ID, e.Why)
	}
	return table
}

func exceptionsTable() string {
	effects := map[policy.Effect]string{policy.Lower: "warning", policy.WithholdFix: "warning, no fix", policy.Silence: "silent"}
	table := "| Exception | Why | Effect |\n|---|---|---|\n"
	for _, e := range policy.Exceptions() {
		effect := effects[e.Effect]
		if e.NoLinks {
			effect += " †"
		}
		table += fmt.Sprintf("| `%s` | %s | %s |\n", e.ID, e.Why, effect)
	}
	return table
}

func reasonsTable() string {
	table := "| Reason | Why |\n|---|---|\n"
	for _, r := range policy.Reasons() {
		table += fmt.Sprintf("| `%s` | %s |\n", r.ID, r.Why)
	}
	return table
}

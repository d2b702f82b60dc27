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

var update = flag.Bool("update", false, "rewrite the generated tables in docs/rules.md")

// TestManual holds the tables in docs/rules.md to the rules and exceptions in the code.
func TestManual(t *testing.T) {
	const manual = "../../docs/rules.md"
	content, err := os.ReadFile(manual)
	if err != nil {
		t.Fatal(err)
	}
	want := string(content)
	for name, table := range map[string]string{"rules": rulesTable(), "files": filesTable(), "exceptions": exceptionsTable(), "reasons": reasonsTable()} {
		start, end := "<!-- generated: "+name+" -->\n", "<!-- end -->\n"
		before, rest, _ := strings.Cut(want, start)
		_, after, found := strings.Cut(rest, end)
		if !found {
			t.Fatalf("docs/rules.md lacks %q, or the %q after it", start, end)
		}
		want = before + start + "\n" + table + "\n" + end + after
	}
	if *update {
		if err := os.WriteFile(manual, []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if want != string(content) {
		t.Error("docs/rules.md is out of date; run `go test ./internal/check -run TestManual -update`")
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
	table := "| Exception | Why | Rules | Effect |\n|---|---|---|---|\n"
	for _, e := range policy.Exceptions() {
		var rules []string
		for _, name := range e.Rules {
			rules = append(rules, "`"+string(name)+"`")
		}
		effect := effects[e.Effect]
		if e.NoLinks {
			effect += " †"
		}
		table += fmt.Sprintf("| `%s` | %s | %s | %s |\n", e.ID, e.Why, strings.Join(rules, ", "), effect)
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

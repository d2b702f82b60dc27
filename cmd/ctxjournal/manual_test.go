package main

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

// TestManualDescribesEachCommand wants the reference in docs/commands.md to be what the commands say of themselves.
func TestManualDescribesEachCommand(t *testing.T) {
	const location, heading = "../../docs/commands.md", "\n## Reference\n"
	content, err := os.ReadFile(location)
	if err != nil {
		t.Fatal(err)
	}
	introduction, _, _ := strings.Cut(string(content), heading)
	want := introduction + heading
	for _, c := range commands() {
		if !strings.Contains(introduction, "`"+c.name+"`") {
			t.Errorf("the overview in docs/commands.md lacks `%s`", c.name)
		}
		if !c.hidden {
			want += reference(c)
		}
	}
	if os.Getenv("UPDATE_SCRIPTS") != "" {
		err = os.WriteFile(location, []byte(want), 0o666)
	} else if string(content) != want {
		t.Error("docs/commands.md is out of date; run: UPDATE_SCRIPTS=1 go test ./cmd/ctxjournal -run TestManual")
	}
	if err != nil {
		t.Fatal(err)
	}
}

func reference(c command) string {
	section := fmt.Sprintf("\n### `%s`\n\n%s.\n\n```text\n%s\n```\n", c.name, c.summary, c.synopsis())
	rows := ""
	new(cli).flagsOf(c).VisitAll(func(flag *pflag.Flag) {
		if _, usage := pflag.UnquoteUsage(flag); flag.Name != "directory" && !flag.Hidden {
			name := "--" + spelling(flag)
			cell := strings.NewReplacer("|", `\|`).Replace
			rows += fmt.Sprintf("| `%s` | %s |\n", cell(name), cell(strings.ToUpper(usage[:1])+usage[1:]))
		}
	})
	if rows != "" {
		section += "\n| Flag | Meaning |\n|---|---|\n" + rows
	}
	return section + "\nExample: `" + c.example + "`\n"
}

func TestExamplesUseRealFlags(t *testing.T) {
	for _, c := range commands() {
		_, args, found := strings.Cut(c.example, "ctxjournal "+c.name)
		if !found {
			t.Errorf("the example for %s does not run it: %q", c.name, c.example)
		}
		if err := new(cli).flagsOf(c).Parse(strings.Fields(args)); err != nil {
			t.Errorf("%s: %v", c.example, err)
		}
	}
}

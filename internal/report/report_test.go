package report

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

func moved(content string) Finding {
	const target = "p/a.md"
	start := strings.Index(content, target)
	f := Finding{Rule: RouteMoved, Severity: Error, File: "AGENTS.md", Target: target, Replacement: "llm/a.md", Message: target + " moved"}
	return f.At(content, start, start+len(target))
}

func TestTextUnderlinesTheTarget(t *testing.T) {
	for name, c := range map[string]struct{ content, position, source, marks string }{
		"arrow":     {"# T\n- Edit → `p/a.md`\n", "2:11", "    2 | - Edit → `p/a.md`", "      |           ^^^^^^"},
		"wide":      {"改评测→p/a.md，然后\n", "1:5", "    1 | 改评测→p/a.md，然后", "      |        ^^^^^^"},
		"BOM, CRLF": {"\ufeff\tp/a.md\r\n", "1:2", "    1 |     p/a.md", "      |     ^^^^^^"},
		"escapes":   {"\x1b[2Jp/a.md", "1:5", "    1 | [2Jp/a.md", "      |    ^^^^^^"},
		"long":      {strings.Repeat("x", 99) + " p/a.md", "1:101", "    1 | …" + strings.Repeat("x", 59) + " p/a.md", "      | " + strings.Repeat(" ", 61) + "^^^^^^"},
	} {
		var out strings.Builder
		if err := WriteText(&out, []Finding{moved(c.content)}, false); err != nil {
			t.Fatal(err)
		}
		want := "AGENTS.md:" + c.position + ": error: p/a.md moved [route-moved]\n" + c.source + "\n" + c.marks + "\n  fix: ctxjournal check --fix\n"
		if out.String() != want {
			t.Errorf("%s: got\n%swant\n%s", name, out.String(), want)
		}
	}
}

func TestAnnotationsStayOneCommand(t *testing.T) {
	var out strings.Builder
	f := Finding{Rule: RouteDeleted, Severity: Warning, File: "a,b:c.md", Line: 3, Column: 2, Marked: "abc", Message: "100%\r\n::error::x"}
	if err := WriteAnnotations(&out, []Finding{f}); err != nil {
		t.Fatal(err)
	}
	if want := "::warning file=a%2Cb%3Ac.md,line=3,endLine=3,col=2,endColumn=4,title=route-deleted::100%25%0A::error::x\n"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
	if got, want := Inert("  ::error::x\na ##[add-mask]b\r::c"), "  : :error::x\na ## [add-mask]b ::c"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSARIFFingerprintOutlivesEditsAbove(t *testing.T) {
	results := func(findings ...Finding) []sarifResult {
		var out strings.Builder
		var log sarifLog
		if err := WriteSARIF(&out, nil, findings); err != nil {
			t.Fatal(err)
		}
		if err := json.Unmarshal([]byte(out.String()), &log); err != nil {
			t.Fatal(err)
		}
		return log.Runs[0].Results
	}
	before, after := results(moved("p/a.md\np/a.md")), results(moved("new\n p/a.md\np/a.md"), moved("new\n p/a.md\np/a.md"))
	if before[0].Fingerprints.Line == "" || before[0].Fingerprints != after[0].Fingerprints || after[0].Fingerprints == after[1].Fingerprints {
		t.Errorf("fingerprints: %v, then %v", before, after)
	}
	if got, want := after[0].Locations[0].Physical.Region, (sarifRegion{2, 2, 2, 8}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

// The values are those that github/codeql-action publishes for its own hash.
func TestLineHashes(t *testing.T) {
	four := []string{"271789c17abda88f:1", "54703d4cd895b18:1", "180aee12dab6264:1", "a23a3dc5e078b07b:1"}
	for content, want := range map[string][]string{
		"":                  {"c129715d7a2bc9a3:1"},
		"a\nb\n  \t\tc\n d": four,
		"a\r\nb\r\nc\r\nd":  four,
	} {
		if got := lineHashes(content); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", content, got, want)
		}
	}
	if same := lineHashes(strings.Repeat("a line\n", 40)); same[1] != strings.TrimSuffix(same[0], "1")+"2" {
		t.Errorf("lines that are alike are not counted: %q", same[:2])
	}
}

func TestAnnotationsThatAreNotShownAreCounted(t *testing.T) {
	for count, want := range map[int]int{10: 0, 13: 1} {
		var out strings.Builder
		if err := WriteAnnotations(&out, slices.Repeat([]Finding{moved("p/a.md")}, count)); err != nil {
			t.Fatal(err)
		}
		if strings.Count(out.String(), "::notice") != want || strings.Count(out.String(), "log: 3 errors, 0 warnings.") != want {
			t.Errorf("%d findings:\n%s", count, out.String())
		}
	}
}

package agents

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"ctxjournal/internal/text"
)

func TestAddRecallHookKeepsTheLayout(t *testing.T) {
	const before = "{\r\n\t\"hooks\": {\r\n\t\t\"Stop\": [ ]\r\n\t},\r\n\t\"model\":\"x\"\r\n}"
	got, err := AddRecallHook(before)
	if err != nil || !strings.HasPrefix(got, "{\r\n\t\"hooks\": {\r\n\t\t\"Stop\": [ ],\r\n\t\t\"PreToolUse\": [\r\n\t\t\t{\r\n") ||
		!strings.HasSuffix(got, "\r\n\t\t]\r\n\t},\r\n\t\"model\":\"x\"\r\n}") {
		t.Errorf("got %q, %v", got, err)
	}
	for _, bad := range []string{"{", "[]", "null", `{"hooks": null}`, `{"hooks": {"PreToolUse": {}}}`, "{} // note"} {
		if _, err := AddRecallHook(bad); err == nil || !strings.Contains(err.Error(), ClaudeSettings) {
			t.Errorf("%s: error = %v", bad, err)
		}
	}
}

func FuzzAddRecallHook(f *testing.F) {
	for _, seed := range []string{"", text.BOM + "{}", `{"hooks":{"PreToolUse":[]}}`, `{"a":{"hooks":1},"hooks":{"PreToolUse":[{"matcher":"Bash"}]}}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, before string) {
		after, err := AddRecallHook(before)
		if err != nil {
			return
		}
		if again, err := AddRecallHook(after); err != nil || again != after || !json.Valid([]byte(strings.TrimPrefix(after, text.BOM))) || !strings.Contains(after, recallHook) {
			t.Fatalf("%q became %q, and then %q, %v", before, after, again, err)
		}
	})
}

func TestRecallHookIsUpgraded(t *testing.T) {
	const settings = `{"hooks":{"PreToolUse":[{"hooks":[{"command":"ctxjournal recall --hook claude%s"}]}]}}`
	got, err := AddRecallHook(fmt.Sprintf(settings, " || true"))
	if want := fmt.Sprintf(settings, "; exit 0"); got != want || err != nil {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}

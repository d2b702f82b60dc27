package eventlog

import (
	"strings"
	"testing"
)

// FuzzLog checks that any log is kept as it is, and that adding an event loses none of its lines.
func FuzzLog(f *testing.F) {
	f.Add(Header + "- 2026-04-22 0123abcd/1 captured memory: a | source: k\r\n- 2026-04-23 0123abcd/2 pruned: a\nstray")
	f.Fuzz(func(t *testing.T, content string) {
		l := Parse(content)
		l.Put(&Event{Day: "2026-04-22", ID: l.IDFor("new"), Generation: 1, Verb: WasCaptured, Text: "new"}, nil)
		for line := range strings.Lines(content) {
			if !strings.Contains(l.String(), strings.TrimSpace(line)) {
				t.Fatalf("%q is gone from %q", line, l.String())
			}
		}
		if again := Parse(l.String()); again.String() != l.String() {
			t.Fatalf("%q read again is %q", l.String(), again.String())
		}
	})
}

package journal

import (
	"testing"

	"ctxjournal/journal/eventlog"
)

// FuzzLog checks that any log is kept as it is, and that adding an event loses none of its lines.
func FuzzLog(f *testing.F) {
	f.Add(eventlog.Header + "- 2026-04-22 0123abcd/1 captured memory: a | source: k\r\n- 2026-04-23 0123abcd/2 pruned: a\nstray")
	f.Fuzz(func(t *testing.T, content string) {
		l := eventlog.Parse(content)
		l.Put(&eventlog.Event{Day: "2026-04-22", ID: l.IDFor("new"), Generation: 1, Verb: eventlog.WasCaptured, Text: "new"}, nil)
		if missing, kept := keepsLines(l.String(), content); !kept {
			t.Fatalf("%q is gone from %q", missing, l.String())
		}
		if again := eventlog.Parse(l.String()); again.String() != l.String() {
			t.Fatalf("%q read again is %q", l.String(), again.String())
		}
	})
}

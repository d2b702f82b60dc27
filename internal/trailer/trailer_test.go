package trailer

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"ctxjournal/internal/text"
)

var extra = []string{"Learning", "Ruled-out"}

func stated(t testing.TB, message string) []string {
	t.Helper()
	bodies, err := Parse(message, extra)
	if err != nil {
		t.Fatal(err)
	}
	var found []string
	for _, body := range bodies {
		for _, trailer := range body.Trailers {
			found = append(found, trailer.Key+": "+trailer.Text)
		}
	}
	return found
}

const fullLine = "Memory: Never use optional chaining on a result that comes back from"

// bodyCases map what follows a subject to its entries.
var bodyCases = map[string][]string{
	"Memory: a": {"Memory: a"},
	"Memory:a\nMemory-Pinned : b\nDecision: c\nMemory-Replaces: d": {"Memory: a", "Memory-Pinned: b", "Decision: c", "Memory-Replaces: d"},
	"learning: a\nRULED-OUT: b":                                    {"Learning: a", "Ruled-out: b"},
	"Memory: a\n\nCo-authored-by: T <t@x.invalid>":                 {"Memory: a"},
	"Memory: a\n\nMore prose.":                                     {"Memory: a"},
	"Memory: a\n  b\nc\nSigned-off-by: T":                          {"Memory: a b c"},
	"Reviewed-by: T\nMemory: a":                                    {"Memory: a"},
	"Prose.\nMemory: a\nSigned-off-by: T":                          {"Memory: a"},
	"Prose.\nSigned-off-by: T\nMemory: a":                          {"Memory: a"},
	"Fixes #12\nMemory: a\nCloses #13":                             {"Memory: a"},
	"Memory: a\n(cherry picked from commit 1234567)":               {"Memory: a"},
	"Memory: a\n# Conflicts:\n#\tfile":                             {"Memory: a"},
	"Memory: see\n#12 and\nhttps://x.invalid/y":                    {"Memory: see #12 and https://x.invalid/y"},
	"Memory: a\nTicket: ABC-1":                                     {"Memory: a"},
	fullLine + "\nPrisma: it hid a null.":                          {fullLine + " Prisma: it hid a null."},
	fullLine + "\nmemory: it hid a null.":                          {fullLine + " memory: it hid a null."},
	"Memory:\n  on the next line":                                  {"Memory: on the next line"},
	"Memory: a\u202e\x1b[31m b":                                    {"Memory: a b"},
	"Memory: 缓存会话导致故障":                                             {"Memory: 缓存会话导致故障"},
	"Memory: 16 GB is too little for the linker":                   {"Memory: 16 GB is too little for the linker"},
	"Memory: Builds need 16 GB":                                    {"Memory: Builds need 16 GB"},
	"```\nnever closed\n\nMemory: a":                               {"Memory: a"},
	"```\ncode\n```\nMemory: a":                                    {"Memory: a"},
	"Memory: None.":                                                {"Memory: None."},

	"Memory:":                                        nil,
	"Memory: ...":                                    nil,
	"Decision: none":                                 nil,
	"Memory: 16 GB":                                  nil,
	"Time: 3s\nMemory: 512MB":                        nil,
	"CPU: M2\nMemory: 1.2 GB / 16.00 GB":             nil,
	"Memory: 32GiB DDR4 (2 x 16)":                    nil,
	"Memory: peak 512 MB -> 300 MB":                  nil,
	"resources:\n  memory: as much as it likes":      nil,
	"    Memory: quoted output":                      nil,
	"It keeps the list in\nmemory: that is quicker.": nil,
	"memory: it is quicker\nthan the disk":           nil,
	"We made a\nDecision: nothing changes.":          nil,
	"Memory::Pool is gone":                           nil,
	"~~~\n\nMemory: an example\n\n~~~":               nil,
	"<!--\n\nMemory: what did you learn?\n-->":       nil,
}

func TestEntries(t *testing.T) {
	for body, want := range bodyCases {
		clean := "Subject\n\n" + body + "\n"
		for _, message := range []string{clean, text.BOM + "\n" + strings.ReplaceAll(clean, "\n", " \r\n")} {
			if got := stated(t, message); !slices.Equal(got, want) {
				t.Errorf("%q gives %q, want %q", message, got, want)
			}
		}
	}
	if got := stated(t, "Memory: a\nMemory: b"); got != nil {
		t.Errorf("the subject gives %q", got)
	}
}

func TestBody(t *testing.T) {
	got, _ := Parse("Use\nSQLite\r\n\r\nTrade-off: one writer.\r\n\r\nDecision: d\r\nRuled-out: r\r\n\r\nIt is small.\r\n\r\nMemory: none\r\nSigned-off-by: T\r\nTicket: A-1\r\n", extra)
	want := []Body{{"Use SQLite", "Trade-off: one writer.\n\nIt is small.", []Trailer{
		{Decision, "Decision", "d", false, ""}, {Memory, "Ruled-out", "r", true, ""}, {None, "Memory", "none", false, ""},
	}, Pull{Title: "Use SQLite"}}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestLimits(t *testing.T) {
	full := "Subject\n\n" + strings.Repeat("Memory: a\n", MaxEntries)
	if got := stated(t, full); len(got) != MaxEntries {
		t.Errorf("got %d entries", len(got))
	}
	if _, err := Parse(full+"Memory: a\n", nil); !errors.As(err, new(*TooManyError)) {
		t.Errorf("one entry too many: %v", err)
	}
	if _, err := Parse(strings.Repeat("a", MaxBytes+1), nil); !errors.As(err, new(*TooLongError)) {
		t.Errorf("one byte too many: %v", err)
	}
}

func TestMentionsAllocatesNothing(t *testing.T) {
	if n := testing.AllocsPerRun(10, func() { Mentions("fix: a\n\nSigned-off-by: T\nruled-out: b", extra) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestNearMisses(t *testing.T) {
	for message, want := range map[string]string{
		"S\n\nMemroy: a":                 `did you mean "Memory:"`,
		"S\n\nDecisoin: a":               `did you mean "Decision:"`,
		"S\n\nMemory_Pinned: a":          `did you mean "Memory-Pinned:"`,
		"S\n\nLearnng: a":                `did you mean "Learning:"`,
		"S\n\nMemory:\nSigned-off-by: T": "has no text",
		"S\nMemory: a":                   "part of the subject",
		"S\n\n Memory: a":                "is indented",
		"S\n\nProse.\nMemory: a":         "follows prose",
		"S\n\nmemory: a\nb":              "lower case",

		"S\n\nMemory: a":                        "",
		"memory: fix a leak":                    "",
		"S\n\nPrecision: 0.9\nRevision: abc":    "",
		"S\n\nDecisions: a, b":                  "",
		"S\n\nSpecs\nMemory: 16 GB":             "",
		"S\n\nlimits:\n  memory: lots":          "",
		"S\n\nIt is held in\nmemory: so quick.": "",
	} {
		got := NearMisses(message, extra)
		if want == "" && got != nil || want != "" && (len(got) != 1 || !strings.Contains(got[0], want)) {
			t.Errorf("%q gives %q, want %q", message, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for body := range bodyCases {
		f.Add("Subject\n\n" + body)
	}
	for message := range squashCases {
		f.Add(message)
	}
	f.Fuzz(func(t *testing.T, message string) {
		bodies, err := Parse(message, extra)
		if err != nil {
			t.Skip()
		}
		if len(bodies) == 0 {
			t.Fatal("no body")
		}
		if crlf, _ := Parse(strings.ReplaceAll(message, "\n", "\r\n"), extra); !reflect.DeepEqual(crlf, bodies) {
			t.Errorf("line ends change the result: %+v and %+v", crlf, bodies)
		}
		for _, body := range bodies {
			for _, trailer := range body.Trailers {
				if !Mentions(message, extra) {
					t.Error("Mentions misses a trailer")
				}
				if trailer.Text == "" || strings.ContainsAny(trailer.Text, "\r\n\x1b") {
					t.Errorf("text %q", trailer.Text)
				}
			}
		}
		for _, warning := range NearMisses(message, extra) {
			if warning != text.Clean(warning) {
				t.Errorf("warning %q", warning)
			}
		}
	})
}

// BenchmarkLargest reads messages at the size limit that would show any more than linear cost.
func BenchmarkLargest(b *testing.B) {
	for name, unit := range map[string]string{"fences": "````x\n", "comments": "<!--\n", "keys": "a: b\nc\n", "items": "* a\n\n", "indents": " a\n", "wraps": "a\nKey: b\n"} {
		message := "S (#1)\n\n" + strings.Repeat(unit, (MaxBytes-8)/len(unit))
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				stated(b, message)
				NearMisses(message, extra)
			}
		})
	}
}

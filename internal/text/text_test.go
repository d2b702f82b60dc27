package text

import "testing"

func TestClean(t *testing.T) {
	for _, c := range []struct{ name, in, want string }{
		{"plain words", "Use the cache", "Use the cache"},
		{"white space", " one\r\n\ttwo\u00a0\u2028six ", "one two six"},
		{"terminal colours", "\x1b[1;31mfailed\x1b[0m", "failed"},
		{"control and bidi characters", "a\x00b\u202ec\u200bd" + BOM, "abcd"},
		{"invalid UTF-8", "a\xffb", "a\ufffdb"},
		{"a joiner between Latin letters", "a\u200db", "ab"},
		{"a joiner in an emoji", "👩\u200d💻", "👩\u200d💻"},
		{"a non-joiner in Persian", "می\u200cروم", "می\u200cروم"},
		{"repeated selectors", "⚠\ufe0f\ufe0f", "⚠\ufe0f"},
	} {
		if got := Clean(c.in); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestVisibleKeepsLinesAndTabs(t *testing.T) {
	if got, want := Visible("a\r\n\tb\x07  c\rd\n"), "a\n\tb  c d\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestClip(t *testing.T) {
	for in, want := range map[string]string{
		"ten, just.":       "ten, just.",
		"éééééééééé":       "éééééééééé",
		"ééééééééééé":      "ééééééééé…",
		"one word and six": "one word…",
		"a verylongword":   "a verylon…",
	} {
		if got := Clip(in, 10); got != want {
			t.Errorf("Clip(%q, 10) = %q, want %q", in, got, want)
		}
	}
}

func TestWording(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{Count(0, "entry", "entries"), "0 entries"},
		{Count(1, "entry", "entries"), "1 entry"},
		{List(nil), ""},
		{List([]string{"a"}), "a"},
		{List([]string{"a", "b", "c"}), "a, b and c"},
		{ShellWord("docs/a-b_c.md"), "docs/a-b_c.md"},
		{ShellWord(""), "''"},
		{ShellWord("it's $HOME"), `'it'\''s $HOME'`},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

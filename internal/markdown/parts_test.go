package markdown

import "testing"

func TestWhatIsFrontMatter(t *testing.T) {
	for top, want := range map[string]bool{
		"---\nglobs: a\n---\n":                true,
		"\ufeff--- \r\nglobs:*.ts\r\n---\r\n": true,
		"---\n\nglobs: a\n---\n":              true,
		"---\nlast changed: May\n---\n":       true,
		"---\n# a comment\n---\n":             true,
		"---\n---\n":                          true,
		"---\nSome words\n---\n":              false,
		"---\n\n# Notes\n\nWhy: a\n\n---\n":   false,
		"---\nglobs: a\n":                     false,
		"\n---\nglobs: a\n---\n":              false,
	} {
		source := top + "body\n"
		if got := BodyStart(source) == len(top); got != want {
			t.Errorf("%q: the body starts at %d", top, BodyStart(source))
		}
		if got := Blocks(source)[0].Kind == FrontMatter; got != want {
			t.Errorf("%q: the first block is of kind %d", top, Blocks(source)[0].Kind)
		}
	}
}

func TestFences(t *testing.T) {
	for line, want := range map[string]Fence{
		"```":        {"```", ""},
		"  ```` go ": {"````", "go"},
		"~~~ a~b`":   {"~~~", "a~b`"},
		"```a```":    {},
		"``":         {},
	} {
		if got, _ := ReadFence(line); got != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
	for line, want := range map[string]bool{"````": true, "  `````\r": true, "```": false, "````go": false, "~~~~": false} {
		if got := (Fence{Mark: "````"}).IsClosedBy(line); got != want {
			t.Errorf("%q closes four backticks: got %v", line, got)
		}
	}
}

func TestRetargetChangesLinksAndNothingElse(t *testing.T) {
	for source, want := range map[string]string{
		`[a](x "t") ![b](<y z>)`:           `[a](../x "t") ![b](<../y z>)`,
		"[![a](x)](y)":                     "[![a](../x)](../y)",
		"[a]: x\n  [b]: <y>\n":             "[a]: ../x\n  [b]: <../y>\n",
		`<video src="x"> <a href='y'>`:     `<video src="../x"> <a href='../y'>`,
		"<!-- [a](x) -->":                  "<!-- [a](../x) -->",
		"`[a](x)` \\[a](x)":                "`[a](x)` \\[a](x)",
		"[note]: these words are no link.": "[note]: these words are no link.",
		"```\n[a](x)\n```":                 "```\n[a](x)\n```",
	} {
		if got := Retarget(source, func(string) (int, string) { return 0, "../" }); got != want {
			t.Errorf("%q: got %q, want %q", source, got, want)
		}
	}
}

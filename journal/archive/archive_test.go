package archive

import (
	"testing"

	"ctxjournal/journal/page"
)

func TestLinksResolveFromTheArchive(t *testing.T) {
	mover := Links{toPage: "../../MEMORY.md", staying: map[string]*page.Block{"rules": {}}}
	for before, want := range map[string]string{
		"[a](docs/a.md#x) ![b](./b.png \"t\") [c](<c d.md>)":     "[a](../../docs/a.md#x) ![b](../../b.png \"t\") [c](<../../c d.md>)",
		"[a](https://x.example) [b](/top.md) [c](mailto:c) []()": "",
		"[stays](#rules) [moves](#other)":                        "[stays](../../MEMORY.md#rules) [moves](#other)",
		"`[a](a.md)`\n\n- x\n  ```\n  [b](b.md)\n  ```\n":        "",
		"[id]: a.md\n\n<img alt=\"\" src=\"b.png\">":             "[id]: ../../a.md\n\n<img alt=\"\" src=\"../../b.png\">",
	} {
		if want == "" {
			want = before
		}
		if got := mover.move(before); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

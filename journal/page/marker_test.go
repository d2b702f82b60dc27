package page

import (
	"strings"
	"testing"
)

func TestMarkerWithOtherSpaces(t *testing.T) {
	const id, other = "7f3a9c21", "00000000"
	for _, space := range []string{" ", "\u00a0", "\u202f", "\t", "  "} {
		marker := strings.ReplaceAll(WithMarker("", id), " ", space)
		if IDIn(marker) != id || !IsMarker(&Block{Text: marker}) {
			t.Errorf("%q is not read as a marker", marker)
		}
		if got, want := WithMarker(marker, other), strings.Replace(marker, id, other, 1); got != want {
			t.Errorf("with another id: got %q, want %q", got, want)
		}
	}
}

// FuzzMarker wants any page to keep its lines when it gets a marker, and the marker to be found again.
func FuzzMarker(f *testing.F) {
	for _, content := range []string{"", Header, "# Notes", "---\n---", "\ufeff- One.\r\n", "---\ntitle: x\n---\n# Notes\nText.\n", "# 2026-04-22\n\n- One.\n", WithMarker(Header, "00000000")} {
		f.Add(content)
	}
	f.Fuzz(func(t *testing.T, content string) {
		const id = "7f3a9c21"
		marked := WithMarker(content, id)
		if got := IDIn(marked); got != id || WithMarker(marked, id) != marked {
			t.Fatalf("the id is %q in %q", got, marked)
		}
		for word := range strings.FieldsSeq(strings.TrimPrefix(content, "\ufeff")) {
			if IDIn(content) == "" && !strings.Contains(marked, word) {
				t.Fatalf("%q is not in %q", word, marked)
			}
		}
	})
}

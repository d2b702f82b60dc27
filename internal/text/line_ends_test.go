package text

import "testing"

func TestOneStrayLineEndDoesNotSetTheStyle(t *testing.T) {
	for content, want := range map[string]string{"": "\n", "a\r": "\n", "a\r\nb\n": "\r\n", "a\nb\r\nc\n": "\n"} {
		if got := LineEnd(content); got != want {
			t.Errorf("%q: got %q, want %q", content, got, want)
		}
	}
}

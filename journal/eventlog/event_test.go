package eventlog

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func lineFor(words string) string {
	ev := Event{Day: "2026-04-22", ID: "0123abcd", Generation: 1, Verb: WasForgotten, Text: words, Subject: words}
	return ev.Format()
}

func TestABrokenAddressIsNoLink(t *testing.T) {
	for words, want := range map[string]string{
		"at https://a.example:PORT/x now": "at `https://a.example:PORT/x\\` now",
		"at https://a.<env>.example":      "at `https://a.\\<env>.example\\`",
		"at https://a.example:8443/x now": "at https://a.example:8443/x now",
		"at `https://a.example:PORT` now": "at `https://a.example:PORT` now",
	} {
		if got := lineFor(words); !strings.HasSuffix(got, "commit: "+want) {
			t.Errorf("%q is written %q", words, got)
		}
	}
}

func TestTextWithAddressesReadsBack(t *testing.T) {
	parts := []string{"https://", "www.", "a.example", ":PORT", "`", `\`, " ", "|", "<", "{", "](", "[", ")"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		words := "a"
		for range random.IntN(10) {
			words += parts[random.IntN(len(parts))]
		}
		words = strings.TrimSpace(words)
		read := Event{Line: lineFor(words)}
		read.parse()
		if read.Text != words || read.Subject != words {
			t.Fatalf("%q reads as %q and %q", read.Line, read.Text, read.Subject)
		}
	}
}

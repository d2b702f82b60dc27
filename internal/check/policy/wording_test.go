package policy

import (
	"testing"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/check/mention"
)

// FuzzWording holds that the words around any mention can be cut out of its text.
func FuzzWording(f *testing.F) {
	f.Add("# Old\n\nRemoved:\n\n| a | b |\n|---|---|\n| [`a/b.md`](a/b.md) | e.g. c/d.md。 |\n\n```sh\ncat a/b # c/d\n```")
	f.Fuzz(func(t *testing.T, content string) {
		file := mention.Scan(content, agents.Rule)
		for _, outer := range file.Mentions {
			for _, m := range append([]*mention.Mention{outer}, outer.Inner...) {
				words := wordsAt(file, m)
				if words.sayAbsent() && !words.callFormer() {
					t.Fatalf("%q is absent but not former in %q", m.Path, content)
				}
				words.leaveOpen()
				words.onlyShow()
				words.sayWhereToPut()
			}
		}
	})
}

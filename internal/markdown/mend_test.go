package markdown

import (
	"strings"
	"testing"
)

// In each text, a line that says "code" must be in a block of code, and one that says "prose" must not. A tick stands for a backtick.
func TestLeavesAsMeant(t *testing.T) {
	for name, source := range map[string]string{
		"well formed":              "prose\n'''sh\ncode\n'''\nprose\n\n'''\ncode\n'''\n\nprose",
		"closed with a language":   "'''md\ncode\n'''text\n\nprose\n\n'''\ncode\n'''text\n\nprose",
		"closed with tildes":       "~~~sh\ncode\n~~~ end\n\nprose",
		"closed wrongly in a list": "1. '''sh\n   code\n   '''text\n\n   prose\n\n'''\ncode\n'''\n\nprose",
		"never closed":             "'''sh\ncode\n\n# code\n\n## prose\n\nprose",
		"closed after its code":    "'''sh\ncode'''\n\n## prose\n\n'''\ncode\n'''\n\nprose\n\n'''go\ncode\n'''\nprose",
		"sample with a block":      "'''md\ncode\n'''sh\ncode\n'''\n\n## code\n'''\n\nprose",
		"sample with a bare block": "'''md\ncode\n'''\ncode\n'''\n\ncode\n'''\n\nprose",
		"sample never closed":      "'''md\ncode\n\n## code\n",
		"longer outer fence":       "''''md\n'''sh\ncode\n\n## code\n''''\n\nprose",
		"fence in a comment":       "'''ts\n * '''ts\n * code\n * '''\ncode\n'''\n\nprose",
		"block opened by a blank":  "'''sh\n\ncode\n'''\n\n'''sh\n\ncode\n\n'''\nprose",
	} {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			source := strings.NewReplacer("'", "`", "\n", lineEnd).Replace(source)
			right := 0
			for leaf := range LeavesAsMeant(source, 0) {
				word := "prose"
				if leaf.Kind == Code {
					word = "code"
				}
				right += strings.Count(leaf.Span().In(source), word)
			}
			if want := strings.Count(source, "prose") + strings.Count(source, "code"); right != want {
				t.Errorf("%s: %d of %d lines were read as meant in %q", name, right, want, source)
			}
		}
	}
}

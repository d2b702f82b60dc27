package markdown

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ctxjournal/internal/gittest"
)

func TestLeavesAreTheSameInPieces(t *testing.T) {
	gittest.SeedProperties()
	line := rapid.SampledFrom([]string{"", "", "text", "# title", "===", "---", "- item", "  - inner", "  more", "2. two", "1. one", "-",
		"- - both", "> quote", "- > quote", "```", "```sh", "  ```", "    code", "<!--", "-->", "<div>", "| a |"})
	rapid.Check(t, func(t *rapid.T) {
		source := strings.Join(rapid.SliceOfN(line, 0, 40).Draw(t, "lines"), rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "end"))
		got := slices.Collect(leavesBy(source, 0, rapid.IntRange(1, 40).Draw(t, "size")))
		if want := parseLeaves(source, 0); !reflect.DeepEqual(got, want) {
			t.Fatalf("%q gives %v, want %v", source, got, want)
		}
	})
}
